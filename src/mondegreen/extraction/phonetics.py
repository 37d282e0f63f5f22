"""Compare spoken phrases with listed ones, by sound and by letters."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist

from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.extraction.decoder import Array, Form
from mondegreen.normalization import verbalize_number_words
from mondegreen.normalization.name_model import fold_letters
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.tokenization import Words, split_words

_MAX_UNPRUNED_FORM_COUNT = 48
_LETTER_SHORTLIST_SIZE = 24
_MAX_QUERY_COUNT = 6
# Without a dictionary, these spellings would be read far from their sound. The letter-to-sound rules cannot take them,
# since stored models depend on those.
_ENGLISH_RESPELLINGS = {
    r"(?<![aeo])ughe": "ew",
    r"(?<![aeo])ugh": "ue",
    r"(?<=^[rk])h": "",
    r"all(?=s?$)": "awl",
    r"alk": "awk",
    r"^wal(?=[^aeiou])": "wawl",
    r"^war(?=[^aeiou])": "wor",
    r"(?<=ell)e$": "",
    r"(?<=[mn]i)ch(?=[ao])": "k",
    r"^use": "yuse",
    r"oui": "ooee",
    r"oe(?=[a-z])": "oa",
    r"xx": "x",
    r"^geo(?=[fr])": "je",
    r"^sean": "shawn",
    r"ae(?=me|l)": "a",
    r"^th(?=om)": "t",
    r"^g(?=e[mnor]|ill)": "j",
    r"(?<=n)ces$": "cis",
    r"leigh$": "ly",
    r"^iai": "ia",
    r"(?<=.)aham": "ame",
    r"(?<=p)h(?=[ae]rd)": "",
}


class PhoneticEncoder:
    """Pronounces by rule alone, so that the base install and every model give the same result."""

    def __init__(self, language: str) -> None:
        self._g2p = GraphemeToPhoneme(language, b"", partial(verbalize_number_words, language=language))
        self._respellings = _ENGLISH_RESPELLINGS if language.partition("-")[0] == "en" else {}
        self._needs_respelling = re.compile("|".join(self._respellings)).search
        self._encode_word = lru_cache(maxsize=1 << 16)(self._compute_key)
        self._fold_word = lru_cache(maxsize=1 << 16)(fold_letters)

    def encode_words(self, words: Words) -> str:
        return "".join(map(self._encode_word, words))

    def fold_words(self, words: Words) -> str:
        return "".join(map(self._fold_word, words))

    def compare_phrases(self, expected: Sequence[Words], heard: Sequence[Words]) -> dict[str, Array]:
        """Return the distance features of each of `expected` (rows) against each of `heard` (columns)."""
        phonemes, letters = (
            cdist(list(map(encode, expected)), list(map(encode, heard)), scorer=Levenshtein.distance, dtype=np.int32)
            for encode in (self.encode_words, self.fold_words)
        )
        # A wrong letter is at most one wrong sound, whatever the rules make of it.
        phoneme_distances = np.minimum(phonemes / PHONEME_EDIT_COST, letters)
        return {
            "phoneme_distance": phoneme_distances,
            "sqrt_phoneme_distance": np.sqrt(phoneme_distances),
            "letter_distance": letters,
            "is_respelled": np.array([[one != other for other in heard] for one in expected], float),
        }

    def _compute_key(self, word: str) -> str:
        if self._needs_respelling(word):
            for pattern, replacement in self._respellings.items():
                word = re.sub(pattern, replacement, word)
        return self._g2p.encode_word(word)


class PhraseIndex:
    """The listed forms of an entry. A form is identified by its index."""

    def __init__(self, forms: Sequence[Form], encoder: PhoneticEncoder) -> None:
        self._encoder = encoder
        forms = [(text, value) for text, value in forms if split_words(text)]
        self.words = [split_words(text) for text, _ in forms]
        self.values = [value for _, value in forms]
        self.is_synonym = [text != value for text, value in forms]
        self._letters = list(map(encoder.fold_words, self.words))
        texts, keys = list(map(" ".join, self.words)), list(map(encoder.encode_words, self.words))
        self._index = PhoneticIndex(SurfaceForms(self.values, texts, keys, len(texts)))

    def find_form(self, words: Words) -> int | None:
        return self._index.find_form(words)

    def search_forms(self, spoken: Sequence[Words], spelled: Sequence[str] = ()) -> list[int]:
        """Return the forms that sound like one of `spoken` or are written like one of `spelled`."""
        if len(self.words) <= _MAX_UNPRUNED_FORM_COUNT:
            return list(range(len(self.words)))
        neighbors = self._index.search_neighbors(list(map(self._encoder.encode_words, spoken)))
        forms = [form for _, form, _ in sorted(neighbors, key=lambda neighbor: neighbor[2])]
        forms = list(dict.fromkeys(forms))[:_MAX_UNPRUNED_FORM_COUNT]
        if spelled:
            scores = cdist(spelled[:_MAX_QUERY_COUNT], self._letters, scorer=Indel.normalized_similarity).max(axis=0)
            forms += np.argpartition(-scores, _LETTER_SHORTLIST_SIZE)[:_LETTER_SHORTLIST_SIZE].tolist()
        return list(dict.fromkeys(forms))
