"""Map words and contexts to rows of the network's embedding tables."""

import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Self

import numpy as np
import regex
from msgspec import Struct
from numpy.typing import NDArray

from mondegreen.inference.subwords import Subwords, SubwordTokenizer
from mondegreen.text.tokenization import split_words

IDS_PER_WORD = 20
START = "<start>"
"""Opens every sequence, so that none is empty. No text can spell it."""
START_ID = 1

_MAX_TOKEN_COUNT = 40_000
_MAX_CONTEXT_NGRAMS = 2_000
_WORD_IDS_DTYPE = np.dtype((np.int32, IDS_PER_WORD))
_LETTERS, _DIGITS = regex.compile(r"\D+"), regex.compile(r"\d")


class Vocabulary(Struct, frozen=True):
    """Hashes of the features that have an embedding. Row 0 is for padding and for everything unknown."""

    pieces: list[int]
    context: list[int]
    subwords: Subwords | None = None
    """With these, the encoder reads subword tokens and not words."""

    @classmethod
    def from_counts(cls, words: Counter[str], contexts: Sequence[str], *, with_parts: bool = True) -> Self:
        """Return the vocabulary of the counted `words` and of `contexts`; `with_parts` adds character n-grams."""
        word_hashes = [_hash_word(word) for word, _ in words.most_common(_MAX_TOKEN_COUNT // 2)]
        # An n-gram that occurs in only one word would duplicate that word's embedding.
        parts = Counter(token for word in words if with_parts for token in dict.fromkeys(_hash_word_parts(word)))
        shared = [token for token, count in parts.most_common(_MAX_TOKEN_COUNT - len(word_hashes)) if count > 1]
        # A rare n-gram among many prompts is usually an inserted name, and causes overfitting.
        ngrams = Counter(ngram for context in contexts for ngram in _hash_context_ngrams(context))
        common = [ngram for ngram, count in ngrams.most_common(_MAX_CONTEXT_NGRAMS) if count * 600 > len(contexts)]
        return cls(list(dict.fromkeys([_hash_word(START), *word_hashes, *shared])), common)


class Tokenizer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._token_ids = {token: row for row, token in enumerate(vocabulary.pieces, 1)}
        self._context_ids = {ngram: row for row, ngram in enumerate(vocabulary.context, 1)}
        self.subword_tokenizer = SubwordTokenizer(vocabulary.subwords) if vocabulary.subwords else None
        self._encode_word_cached = lru_cache(maxsize=1 << 14)(self._encode_word)
        self.encode_context = lru_cache(maxsize=1 << 9)(self._encode_context)

    def encode_words(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Return, for each of `words`, its word id followed by the ids of its character n-grams."""
        return np.frombuffer(b"".join(map(self._encode_word_cached, words)), _WORD_IDS_DTYPE)

    def get_word_id(self, word: str) -> int:
        return self._token_ids.get(_hash_word(word), 0)

    def _encode_word(self, word: str) -> bytes:
        rows = array("i", [self.get_word_id(word), *filter(None, map(self._token_ids.get, _hash_word_parts(word)))])
        return rows[:IDS_PER_WORD].tobytes().ljust(_WORD_IDS_DTYPE.itemsize, b"\0")

    def _encode_context(self, context: str) -> NDArray[np.int32]:
        rows = filter(None, map(self._context_ids.get, _hash_context_ngrams(context))) if self._context_ids else ()
        return np.array([*rows] or [0], np.int32)


def _hash_word(word: str) -> int:
    return zlib.crc32(f"word {word}".encode())


def _hash_word_parts(word: str) -> Iterator[int]:
    """Return the hashes of the letter and digit pattern of `word`, and of its character n-grams."""
    shape = "a" if word.isalpha() else _DIGITS.sub("0", _LETTERS.sub("a", word))[:6]
    return _hash_features(_build_ngram_slicer(len(word) + 2)(f"<{word}>shape {shape}"))


@lru_cache(maxsize=64)
def _build_ngram_slicer(length: int) -> Callable[[str], tuple[str, ...]]:
    """Return a function that slices a string into the suffix after `length`, then the n-grams before it."""
    return itemgetter(slice(length, None), *[slice(i, i + n) for i in range(length) for n in (3, 4) if i + n <= length])


def _hash_context_ngrams(context: str) -> Iterator[int]:
    words = split_words(context)
    return _hash_features(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


def _hash_features(features: Iterable[str]) -> Iterator[int]:
    return map(zlib.crc32, map(str.encode, features))
