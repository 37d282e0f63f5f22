"""Grapheme-to-phoneme conversion by dictionary lookup and letter-to-sound rules."""

import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import accumulate

import numpy as np
import regex
from anyascii import anyascii

from mondegreen.text.letter_to_sound import apply_letter_to_sound_rules
from mondegreen.text.phonemes import encode_phonemes
from mondegreen.text.tokenization import Words

_HAN = regex.compile(r"\p{Han}")
_LATIN = regex.compile(r"\p{Latin}")
_MIN_COMPOUND_PART_LENGTH = 4
_MAX_COMPOUND_LENGTH = 30


class GraphemeToPhoneme:
    """`dictionary` is the output of `pack_dictionary`; `verbalize_number` expands digit strings into words."""

    def __init__(
        self, language: str, dictionary: bytes = b"", verbalize_number: Callable[[str], Words] | None = None
    ) -> None:
        self.language = language
        self._rule_set = language.partition("-")[0]
        self._verbalize_number = verbalize_number
        word_count = int.from_bytes(dictionary[:4], "little")
        if len(dictionary) < 8 * word_count:
            raise ValueError("the pronunciation dictionary is truncated")
        table = memoryview(dictionary)[4 : 4 + 8 * word_count].cast("I")
        self._hashes, self._end_offsets, self._phonemes = (
            table[:word_count],
            table[word_count:],
            dictionary[4 + 8 * word_count :],
        )
        self.encode_word = lru_cache(maxsize=1 << 16)(self._encode_word_uncached)

    def encode_words(self, words: Iterable[str]) -> str:
        """Return the phonetic key of `words`, without word boundaries."""
        return "".join(map(self.encode_word, words))

    def to_phonemes(self, word: str) -> str:
        """Return the pronunciation of `word`, one character per phoneme."""
        letters = anyascii(word).lower()
        if not _LATIN.match(word):
            return apply_letter_to_sound_rules(letters, "pinyin" if _HAN.match(word) else "und")
        return (
            self._look_up_word(letters)
            or self._look_up_compound(letters)
            or apply_letter_to_sound_rules(letters, self._rule_set)
        )

    def is_out_of_vocabulary(self, word: str) -> bool:
        """Return whether the language has a dictionary and `word` is an ASCII word that is missing from it."""
        return bool(self._phonemes) and word.isascii() and word.isalpha() and not self._look_up_word(word)

    def _encode_word_uncached(self, word: str) -> str:
        spoken_words = self._verbalize_number(word) if self._verbalize_number and word.isdecimal() else (word,)
        return "".join([encode_phonemes(self.to_phonemes(part)) for part in spoken_words])

    def _look_up_compound(self, letters: str) -> str | None:
        """Return the pronunciation of `letters` as two dictionary words, which covers many names, or None."""
        if self._phonemes and len(letters) <= _MAX_COMPOUND_LENGTH:
            for split_index in range(len(letters) - _MIN_COMPOUND_PART_LENGTH, _MIN_COMPOUND_PART_LENGTH - 2, -1):
                if (tail := self._look_up_word(letters[split_index:])) and (
                    head := self._look_up_word(letters[:split_index])
                ):
                    return head + tail
        return None

    def _look_up_word(self, letters: str) -> str | None:
        word_hash = zlib.crc32(letters.encode())
        row = bisect_left(self._hashes, word_hash)
        if row == len(self._hashes) or self._hashes[row] != word_hash:
            return None
        return self._phonemes[self._end_offsets[row - 1] if row else 0 : self._end_offsets[row]].decode("latin-1")


def pack_dictionary(pronunciations: Mapping[str, str]) -> bytes:
    """Return `pronunciations` as a table that needs no parsing: word count, sorted hashes, end offsets, phonemes."""
    hashes, phoneme_strings = zip(
        *sorted((zlib.crc32(word.encode()), phonemes) for word, phonemes in pronunciations.items()), strict=True
    )
    table = np.array([len(hashes), *hashes, *accumulate(map(len, phoneme_strings))], "<u4")
    return table.tobytes() + "".join(phoneme_strings).encode("latin-1")
