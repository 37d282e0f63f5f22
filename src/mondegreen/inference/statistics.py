"""Statistics of the carrier words, those outside slots, in each intent's examples.

They tell which words of an utterance an intent explains. Words are stored as hashes of their stems.
"""

import zlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from operator import countOf, itemgetter
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from mondegreen.normalization import find_number_spans
from mondegreen.text.cues import NEGATION_KINDS, get_cues
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.synonyms import get_verb_synonyms
from mondegreen.text.tokenization import Words

POOLED = ""
"""The profile of all examples, for readings without exactly one intent."""
KEYWORD_RATE = 0.25
"""A keyword occurs in at least this fraction of some intent's examples."""
QUANTITY, DECLARATIVE = "quantity", "declarative"
"""The kinds under which numbers outside slots, and sentences that start with a subject, are counted among the cues."""
_STEM_LENGTH = 6
_PHONEMES_PER_EDIT = 3
_CACHE_SIZE = 1 << 14


class IntentProfile(Struct, frozen=True, omit_defaults=True):
    """Counts of examples, for one intent."""

    example_count: int = 0
    words: dict[int, int] = {}
    """By the `hash_word` of a content word."""
    cues: dict[str, int] = {}
    """By the `get_cue_group` of a cue."""
    patterns: frozenset[int] = frozenset()
    """The `hash_pattern` of each example's carrier words, of each negated word, and of each word before a slot."""


class ExampleStatistics(Struct, frozen=True, omit_defaults=True):
    profiles: dict[str, IntentProfile] = {}
    openers: dict[int, float] = {}
    """For each word that starts an example, the fraction of its occurrences that do."""
    keywords: list[str] = []
    """In plain text, so that a misrecognized one can be restored."""
    units: dict[str, str] = {}
    """The unit that each numeric slot's examples use."""
    digit_counts: dict[str, list[int]] = {}
    """For each numeric slot, the number of examples by the length of their value."""


class WordInfo(NamedTuple):
    key: int
    is_content: bool
    is_number: bool
    max_rate: float
    """The largest fraction of any intent's examples that contain the word."""
    is_inflected: bool = False
    """No example has the word, and `key` is that of another form of it."""


def hash_word(word: str) -> int:
    """Return the hash of the stem of `word`. It is part of the model format."""
    return zlib.crc32((word[:_STEM_LENGTH].removesuffix("s") if len(word) > 2 else word).encode())


def hash_pattern(*words: str) -> int:
    """Return the hash of the sequence `words`. It is part of the model format."""
    return zlib.crc32(" ".join(words).encode())


def get_cue_group(kind: str) -> str:
    """Return the key under which cues of `kind` are counted. All negations share one, and all statements."""
    return "negation" if kind in NEGATION_KINDS else "statement" if kind == "report" else kind


class CarrierModel:
    """Lookups in `ExampleStatistics`, cached by word."""

    def __init__(self, statistics: ExampleStatistics, g2p: GraphemeToPhoneme) -> None:
        self.statistics, self.cues, self._g2p = statistics, get_cues(g2p.language), g2p
        self.language = g2p.language
        self.pooled = statistics.profiles.get(POOLED, IntentProfile())
        self.get_word_info = lru_cache(_CACHE_SIZE)(self._build_word_info)
        self.find_similar_keywords = lru_cache(_CACHE_SIZE)(self._find_similar_keywords)
        self.get_word_rates = lru_cache(None)(self._compute_word_rates)
        self.get_imperative_rate = lru_cache(None)(self._compute_imperative_rate)
        self.get_keyword_rates = lru_cache(None)(self._compute_keyword_rates)
        self.find_intents = lru_cache(_CACHE_SIZE)(self._find_intents)
        self.find_known_synonyms = lru_cache(_CACHE_SIZE)(self._find_known_synonyms)

    def get_profile(self, intent: str) -> IntentProfile:
        return self.statistics.profiles.get(intent, self.pooled)

    def get_opener_rate(self, words: Iterable[str]) -> float:
        """Return how typical the first of `words` that is no lead-in is, or its synonym, for an example's start."""
        first = next((word for word in words if word not in self.cues.lead_ins), "")
        info, openers = self.get_word_info(first), self.statistics.openers
        if info.max_rate or not info.is_content:
            return openers.get(info.key, 0.0)
        synonyms = chain.from_iterable(get_verb_synonyms(self.language).get(first, {}).values())
        return max([openers.get(self.get_word_info(synonym[0]).key, 0.0) for synonym in synonyms], default=0.0)

    def find_content_word(self, words: Words) -> str:
        """Return the first content word of `words`, or "" if there is none."""
        return next((word for word in words if self.get_word_info(word).is_content), "")

    def _find_intents(self, key: int) -> frozenset[str]:
        """Return the intents whose examples have the word `key`."""
        return frozenset(name for name, profile in self.statistics.profiles.items() if name and key in profile.words)

    @cached_property
    def novel_word_rate(self) -> float:
        """The mean number of content words in an example that no other example of its intent has, up to 1."""
        profiles = [profile for intent, profile in self.statistics.profiles.items() if intent]
        novel_count = sum(countOf(profile.words.values(), 1) for profile in profiles)
        return min(novel_count / (self.pooled.example_count + 1), 1.0)

    @cached_property
    def _max_rates(self) -> dict[int, float]:
        rates: dict[int, float] = {}
        for intent in self.statistics.profiles:
            for key, rate in self.get_word_rates(intent).items():
                rates[key] = max(rates.get(key, 0.0), rate)
        return rates

    def _build_word_info(self, word: str) -> WordInfo:
        key, is_content = hash_word(word), word not in self.cues.function_words or word in self.cues.particles
        is_number = is_content and (word[:1].isdigit() or bool(find_number_spans((word,), self._g2p.language)))
        if is_content and not is_number and key not in self._max_rates:
            for other_key in map(hash_word, self.cues.find_inflections(word)):
                if other_key in self._max_rates:
                    return WordInfo(other_key, True, False, self._max_rates[other_key], is_inflected=True)
        return WordInfo(key, is_content and not is_number, is_number, self._max_rates.get(key, 0.0))

    def _compute_word_rates(self, intent: str) -> dict[int, float]:
        """Return, by key, the fraction of the examples of `intent` that have each content word."""
        profile = self.get_profile(intent)
        return {key: count / (profile.example_count + 1) for key, count in profile.words.items()}

    def _compute_keyword_rates(self, intent: str) -> list[tuple[float, int]]:
        """Return the (rate, key) of the keywords of `intent`."""
        return [(rate, key) for key, rate in self.get_word_rates(intent).items() if rate >= KEYWORD_RATE]

    def _compute_imperative_rate(self, intent: str) -> float:
        """Return about what fraction of the examples of `intent` have a command's verb, or 1 if none is listed."""
        keys, rates = set(map(hash_word, get_verb_synonyms(self.language))), self.get_word_rates(intent)
        return min(sum([rate for key, rate in rates.items() if key in keys]), 1.0) if keys else 1.0

    def _find_known_synonyms(self, phrase: Words, intents: tuple[str, ...]) -> list[tuple[float, Words, str]]:
        """Return, for each of `intents` with a synonym of the verb `phrase`: its rate, that synonym and the intent.

        The list is empty if the examples of one of `intents` have `phrase` itself.
        """
        if any(self._compute_phrase_rate(phrase, intent) for intent in intents):
            return []
        synonyms = get_verb_synonyms(self.language)[phrase[0]][phrase]
        options = [max([(self._compute_phrase_rate(s, i), s, i) for s in synonyms], key=itemgetter(0)) for i in intents]
        return [option for option in options if option[0]]

    def _compute_phrase_rate(self, phrase: Words, intent: str) -> float:
        """Return the rate in `intent` of the rarest content word of `phrase`, or 0 if its verb is not counted."""
        if phrase[-1] in self.cues.determiners:  # the particle of "schalte ein"
            return 0.0
        rates, keys = self.get_word_rates(intent), [hash_word(w) for w in phrase if self.get_word_info(w).is_content]
        return min([rates.get(key, 0.0) for key in keys]) if keys[:1] == [hash_word(phrase[0])] else 0.0

    @cached_property
    def _keyword_pronunciations(self) -> dict[str, str]:
        """The phonetic key of each keyword, and of each particle that any example has."""
        particles = [word for word in sorted(self.cues.particles) if self.get_word_info(word).max_rate]
        return {word: self._g2p.encode_word(word) for word in (*self.statistics.keywords, *particles) if len(word) > 1}

    def _find_similar_keywords(self, word: str) -> list[tuple[str, float]]:
        """Return the keywords nearest to `word`, if within one letter or a few phonemes, each with its distance."""
        key, distances = self._g2p.encode_word(word), {}
        for keyword, keyword_key in self._keyword_pronunciations.items():
            letters = Levenshtein.distance(word, keyword)
            phonemes = Levenshtein.distance(key, keyword_key) / PHONEME_EDIT_COST
            is_near = letters <= 1 or phonemes <= max(len(keyword_key) / PHONEME_EDIT_COST / _PHONEMES_PER_EDIT, 1)
            if is_near and hash_word(keyword) != hash_word(word):
                distances[keyword] = phonemes + letters / len(keyword)
        return sorted(distances.items(), key=lambda pair: pair[1])[:2]
