"""The English resources that PocketSphinx ships: the CMU pronouncing dictionary and a trigram language model."""

import heapq
import math
import random
from functools import cache
from itertools import accumulate
from pathlib import Path

import pocketsphinx

from mondegreen.text.g2p import pack_dictionary
from mondegreen.text.phonemes import FROM_ARPABET
from mondegreen.text.tokenization import Words

COMMON_WORD_COUNT = 12_000
PROPOSAL_COUNT = 30


def _get_resource_path(name: str) -> str:
    return pocketsphinx.get_model_path(f"en-us/{name}")


@cache
def load_pronunciations() -> dict[str, str]:
    """Return the first pronunciation of each dictionary word. The words keep their apostrophes."""
    lines = map(str.split, Path(_get_resource_path("cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines())
    return {
        word: "".join(map(FROM_ARPABET.__getitem__, phonemes))
        for word, *phonemes in lines
        if word.replace("'", "").isalpha()
    }


@cache
def _pack_pronunciations() -> bytes:
    # Words without an apostrophe come last, so that "we're" does not overwrite "were".
    entries = sorted(load_pronunciations().items(), key=lambda entry: "'" not in entry[0])
    return pack_dictionary({word.replace("'", ""): phonemes for word, phonemes in entries})


def load_dictionary(language: str) -> bytes:
    """Return the packed dictionary for a `GraphemeToPhoneme` of `language`: empty except for English."""
    return _pack_pronunciations() if language.partition("-")[0] == "en" else b""


@cache
def _load_language_model() -> pocketsphinx.NGramModel:
    return pocketsphinx.NGramModel.readfile(_get_resource_path("en-us.lm.bin"))


def _compute_probability(*reversed_ngram: str) -> float:
    return math.exp(_load_language_model().prob(list(reversed_ngram)) * math.log(1.0001))  # PocketSphinx's log base


@cache
def _load_unigrams() -> dict[str, float]:
    unigrams = {word: _compute_probability(word) for word in load_pronunciations()}
    return {word: unigrams[word] for word in heapq.nlargest(COMMON_WORD_COUNT, unigrams, key=unigrams.__getitem__)}


def get_common_words() -> dict[str, float]:
    """Return the unigram probability of each common word, without apostrophes."""
    return {word.replace("'", ""): probability for word, probability in reversed(_load_unigrams().items())}


@cache
def _build_cumulative_unigrams() -> tuple[list[str], list[float]]:
    return list(_load_unigrams()), list(accumulate(_load_unigrams().values()))


def sample_sentence(length: int, rng: random.Random, phrase: Words = ()) -> Words:
    """Return `length` words sampled from the trigram model, with `phrase` inserted at a random index."""
    vocabulary, cumulative_weights = _build_cumulative_unigrams()
    words, phrase_index = ["<s>"], rng.randrange(length)
    for index in range(length):
        if index == phrase_index:
            words += phrase
        # Sampling-importance-resampling, with the unigram distribution as the proposal.
        proposals = rng.choices(vocabulary, cum_weights=cumulative_weights, k=PROPOSAL_COUNT)
        weights = [_compute_probability(word, *words[:-3:-1]) / _load_unigrams()[word] + 1e-9 for word in proposals]
        words += rng.choices(proposals, weights)
    return tuple(word.replace("'", "") for word in words[1:])


@cache
def get_rare_words() -> list[str]:
    """Return the dictionary words that are not common. Most are proper names."""
    return [word for word in load_pronunciations() if word.isalpha() and word not in _load_unigrams()]
