"""A character n-gram language model of given names and family names. `benchmarks/fit_name_model.py` fits it."""

import gzip
import math
from functools import cache, lru_cache
from importlib import resources
from random import Random
from typing import Literal

import msgspec
from anyascii import anyascii

type NamePart = Literal["given", "family"]
type NgramCounts = dict[str, dict[str, int]]
"""For each context of `CONTEXT_LENGTH` characters or fewer, the counts of the characters that follow it."""

CONTEXT_LENGTH = 3
START, END = "^", "$"
_ALPHABET_SIZE = 27


def fold_letters(text: str) -> str:
    """Return `text` in lower-case ASCII, without spaces and punctuation."""
    return "".join(filter(str.isalnum, anyascii(text).lower()))


class NameModel:
    def __init__(self, counts: dict[NamePart, NgramCounts]) -> None:
        self._counts = counts
        self._get_probability = lru_cache(maxsize=1 << 16)(self._compute_probability)
        self.score_word = lru_cache(maxsize=1 << 15)(self._score_word)

    def score_name(self, words: tuple[str, ...]) -> float:
        """Return the log probability of `words`: a given name and family names, or one name of either kind."""
        if len(words) == 1:
            return max(self.score_word("given", words[0]), self.score_word("family", words[0]))
        return sum(self.score_word("family" if index else "given", word) for index, word in enumerate(words))

    def sample_word(self, part: NamePart, rng: Random) -> str:
        """Return a random name of the kind `part`, in lower case."""
        text = START * CONTEXT_LENGTH
        while not text.endswith(END):
            counts = self._counts[part][text[-CONTEXT_LENGTH:]]
            text += rng.choices(list(counts), list(counts.values()))[0]
        return text.strip(START + END)

    def _score_word(self, part: NamePart, word: str) -> float:
        text = START * CONTEXT_LENGTH + fold_letters(word) + END
        return sum(
            math.log(self._get_probability(part, text[index - CONTEXT_LENGTH : index], text[index]))
            for index in range(CONTEXT_LENGTH, len(text))
        )

    def _compute_probability(self, part: NamePart, context: str, character: str) -> float:
        """Return the probability of `character` after `context`, with Witten-Bell interpolation."""
        backoff = self._get_probability(part, context[1:], character) if context else 1 / _ALPHABET_SIZE
        if not (counts := self._counts[part].get(context)):
            return backoff
        return (counts.get(character, 0) + len(counts) * backoff) / (sum(counts.values()) + len(counts))


@cache
def load_name_model(language: str) -> NameModel:
    """Return the model of `language`, a primary language subtag, or the English one if it has none."""
    path = resources.files(__package__) / "name_models" / f"{language}.json.gz"
    if not path.is_file():
        return load_name_model("en")
    return NameModel(msgspec.json.decode(gzip.decompress(path.read_bytes())))
