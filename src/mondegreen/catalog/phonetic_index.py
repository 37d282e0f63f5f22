"""Nearest-neighbor search over a catalog's values by phoneme edit distance."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.phonemes import PHONEME_EDIT_COST, encode_phoneme_classes
from mondegreen.text.tokenization import Words, collapse_spaces, split_words

_MAX_RELATIVE_DISTANCE = 0.42
_MAX_DISTANCE = 6 * PHONEME_EDIT_COST
# Next to an exact match, a form that differs by a whole phoneme gets a posterior below 0.01.
_MAX_HOMOPHONE_DISTANCE = PHONEME_EDIT_COST - 1
# A longer list is first pruned to the forms that share the most phoneme n-grams with the queries.
_MAX_EXHAUSTIVE_FORM_COUNT = 200
# The longer a list is, the more of its forms share a few n-grams with a query by chance.
_MIN_SHORTLIST_SIZE, _MAX_SHORTLIST_SIZE, _FORMS_PER_SHORTLIST_ENTRY = 48, 1_200, 60
# A list may change with each call, so comparing all of its pairs must cost about as much as one search.
_MAX_ALL_PAIRS_FORM_COUNT = 64

type _Neighbor = tuple[int, int, int]


class SurfaceForms(Struct, frozen=True):
    """The surface forms of a list's values, in the columns that a model file stores."""

    values: list[str]
    texts: list[str]
    """Normalized words, joined by spaces."""
    keys: list[str]
    """Phonetic keys."""
    first_synonym: int
    """The index at which the canonical forms end and the synonyms start."""

    def __post_init__(self) -> None:
        if not len(self.values) == len(self.texts) == len(self.keys):
            raise ValueError("the columns values, texts and keys differ in length")

    @classmethod
    def from_values(cls, values: Iterable[str], synonyms: Iterable[tuple[str, str]], g2p: GraphemeToPhoneme) -> Self:
        """Return the forms of `values` and of the (synonym, value) pairs in `synonyms`, with keys from `g2p`."""
        canonical = [(split_words(value), value) for value in values]
        forms = canonical + [(split_words(synonym), value) for synonym, value in synonyms]
        texts, keys = [" ".join(words) for words, _ in forms], [g2p.encode_words(words) for words, _ in forms]
        return cls([value for _, value in forms], texts, keys, len(canonical))


class PhoneticIndex:
    """Finds surface forms by text or by phonetic key. A form is identified by its index in `forms`."""

    def __init__(self, forms: SurfaceForms) -> None:
        self.forms = forms
        lengths = np.fromiter(map(len, forms.keys), np.int32, len(forms.keys))
        limits = np.minimum(_MAX_RELATIVE_DISTANCE * lengths, _MAX_DISTANCE)
        self._max_distances = np.where(lengths, limits, -1).astype(np.int32)
        self._form_by_text = dict(zip(reversed(forms.texts), range(len(forms.texts) - 1, -1, -1), strict=True))
        self._ngrams = _NgramIndex(forms.keys) if len(forms.keys) > _MAX_EXHAUSTIVE_FORM_COUNT else None

    def find_form(self, words: Words) -> int | None:
        """Return the form whose text is `words`, with or without their spaces, or `None`."""
        form = self._form_by_text.get(" ".join(words))
        return self._form_by_text.get(collapse_spaces(words)) if form is None else form

    def has_form(self, words: Words) -> bool:
        return " ".join(words) in self._form_by_text

    def get_phonetic_key(self, words: Words, g2p: GraphemeToPhoneme) -> str:
        """Return the stored key if `words` are a form's text, and otherwise the key that `g2p` computes."""
        form = self._form_by_text.get(" ".join(words))
        return g2p.encode_words(words) if form is None else self.forms.keys[form]

    def search_neighbors(self, keys: list[str]) -> list[_Neighbor]:
        """Return (index in `keys`, form, edit distance) for each form that is near one of `keys`."""
        neighbors = [(row, *match) for row, key in enumerate(keys) for match in self._homophones.get(key, ())]
        if rows := [row for row, key in enumerate(keys) if key not in self._homophones]:
            neighbors += [(rows[i], form, cost) for i, form, cost in self._search_keys([keys[row] for row in rows])]
        return neighbors

    def is_part_of_another(self, key: str) -> bool:
        """Return whether a longer form may contain `key`. For a pruned list this is assumed."""
        return self._ngrams is not None or self._joined_keys.count(key) > self.forms.keys.count(key)

    @cached_property
    def _joined_keys(self) -> str:
        return "\n".join(self.forms.keys)

    @cached_property
    def _homophones(self) -> dict[str, list[tuple[int, int]]]:
        """For each key of a short list, the (form, distance) pairs that still compete with an exact match."""
        homophones: dict[str, list[tuple[int, int]]] = {}
        keys = [] if len(self.forms.keys) > _MAX_ALL_PAIRS_FORM_COUNT else list(dict.fromkeys(self.forms.keys))
        for row, form, distance in self._search_keys(keys):
            if distance <= _MAX_HOMOPHONE_DISTANCE:
                homophones.setdefault(keys[row], []).append((form, distance))
        return homophones

    def _search_keys(self, keys: list[str]) -> list[_Neighbor]:
        if not keys or not self.forms.keys:
            return []
        forms = self._ngrams.build_shortlist(keys) if self._ngrams else None
        choices = self.forms.keys if forms is None else [self.forms.keys[form] for form in forms]
        # The first argument is packed into SIMD lanes, which the longer list fills better.
        distances = cdist(choices, keys, scorer=Levenshtein.distance, dtype=np.int32).T
        rows, columns = (distances <= (self._max_distances if forms is None else self._max_distances[forms])).nonzero()
        matches = columns.tolist() if forms is None else [forms[column] for column in columns.tolist()]
        return list(zip(rows.tolist(), matches, distances[rows, columns].tolist(), strict=True))


class _NgramIndex:
    """An inverted index from n-grams of phoneme classes to the forms that contain them."""

    def __init__(self, keys: list[str]) -> None:
        ngrams, forms = _extract_ngrams("\n".join(keys))
        order = np.argsort(ngrams, kind="stable")
        self._postings = forms[order]
        self._offsets = np.searchsorted(ngrams[order], np.arange((1 << 15) + 1)).tolist()
        self._ngram_counts = np.bincount(forms, minlength=len(keys))
        # A form of one phoneme has no n-gram, and many longer forms could displace even an exact match.
        self._form_by_key = dict(zip(keys, range(len(keys)), strict=True))

    def build_shortlist(self, keys: Sequence[str]) -> list[int]:
        """Return the forms that share the most n-grams with `keys`, and the exact matches, in ascending order."""
        offsets, ngrams = self._offsets, set(_extract_ngrams("\n".join(keys))[0].tolist())
        forms: list[int] = []
        if ngrams:
            hits = np.bincount(np.concatenate([self._postings[offsets[t] : offsets[t + 1]] for t in ngrams]))
            candidates = (hits > hits.max(initial=0) // 3).nonzero()[0]
            size = min(
                max(len(self._ngram_counts) // _FORMS_PER_SHORTLIST_ENTRY, _MIN_SHORTLIST_SIZE), _MAX_SHORTLIST_SIZE
            )
            if len(candidates) > size:
                scores = 2 * hits[candidates] - self._ngram_counts[candidates]
                candidates = candidates[np.argpartition(scores, -size)[-size:]]
            forms = candidates.tolist()
        return sorted({*forms, *(self._form_by_key[key] for key in self._form_by_key.keys() & keys)})


def _extract_ngrams(lines: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return each bigram and trigram of phoneme classes in `lines` as a 15-bit integer, and its line's index."""
    codes = np.frombuffer(encode_phoneme_classes(lines), np.uint8).astype(np.uint16)
    line_indices, bigrams = np.cumsum(codes == 0), codes[:-1] << 5 | codes[1:]
    is_bigram = (codes[:-1] > 0) & (codes[1:] > 0)
    is_trigram = is_bigram[:-1] & is_bigram[1:]
    # One wrong phoneme in a short name breaks most of its trigrams, but few of its bigrams.
    ngrams = np.concatenate([bigrams[is_bigram], (bigrams[:-1] << 5 | codes[2:])[is_trigram]])
    return ngrams, np.concatenate([line_indices[:-1][is_bigram], line_indices[:-2][is_trigram]])
