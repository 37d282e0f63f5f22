"""Simulate an ASR n-best list for a transcript.

The hypotheses of a real list differ in only a few spans. The simulator samples such spans, each with ranked
alternatives, and returns their lowest-cost combinations.
"""

import random
from typing import NamedTuple

from mondegreen.augmentation.confusion_model import ConfusionModel
from mondegreen.augmentation.homophones import HomophoneSampler
from mondegreen.records import Hypothesis
from mondegreen.text.language import get_script
from mondegreen.text.tokenization import Words, join_words

DEFAULT_WORD_ERROR_RATE = 0.12
# Errors cluster in a few utterances. Each utterance scales the error rate by one of these, whose mean is 1.
ERROR_RATE_SCALES = (0.2, 0.4, 0.6, 1.0, 1.3, 2.5)
UNCERTAIN_SPAN_COUNT = 2
REFERENCE_IN_NBEST_PROBABILITY = 0.55
DEFAULT_NBEST_SIZE = 5


class _ConfusionSet(NamedTuple):
    word_count: int
    alternatives: list[Words]
    """In rank order."""


class AsrErrorSimulator:
    def __init__(self, homophones: HomophoneSampler, confusion_model: ConfusionModel | None = None) -> None:
        self.homophones = homophones
        self._confusion_model = confusion_model

    def sample_nbest(self, transcript: Words, rng: random.Random, size: int | None = None) -> list[Hypothesis]:
        """Return at most `size` distinct hypotheses for `transcript`, with log scores, in rank order."""
        if size is None:
            size = rng.choice(self._confusion_model.nbest_sizes) if self._confusion_model else DEFAULT_NBEST_SIZE
        confusion_sets = self._sample_confusion_sets(transcript, rng, size)
        beam: list[tuple[float, dict[int, int]]] = [(0.0, {})]
        for start, (word_count, alternatives) in confusion_sets.items():
            # Score gaps are smaller where the first hypothesis is wrong.
            mean_gap = 1.5 if alternatives[0] != transcript[start : start + word_count] else 4.0
            costs = list(enumerate(sorted(rng.expovariate(1 / mean_gap) for _ in alternatives[1:]), 1))
            beam += [(total + cost, path | {start: rank}) for total, path in beam for rank, cost in costs]
            beam = sorted(beam, key=lambda entry: entry[0])[: size + 1]
        scores: dict[str, float] = {}
        for cost, path in beam:
            scores.setdefault(join_words(_apply_path(transcript, confusion_sets, path)), round(-1 - cost, 3))
        return [Hypothesis(text, score) for text, score in scores.items()][:size]

    def _sample_confusion_sets(self, transcript: Words, rng: random.Random, size: int) -> dict[int, _ConfusionSet]:
        """Return non-overlapping confusion sets by the index of their first word."""
        scale, length = rng.choice(ERROR_RATE_SCALES), len(transcript)
        uncertain_indices = rng.sample(range(length), min(length, UNCERTAIN_SPAN_COUNT)) if size > 1 else []
        alternative_count = min(size - 1, max(2, size // 2))
        confusion_sets: dict[int, _ConfusionSet] = {}
        end = 0
        for start, word in enumerate(transcript):
            rate = self._get_error_rate(word)
            is_error = rng.random() < rate * (1 + (scale - 1) * (1 - rate))
            if start >= end and (is_error or start in uncertain_indices):
                reference = transcript[start : start + 1 + (not self._confusion_model and rng.random() < 0.15)]
                others = [self._sample_error(reference, rng, is_first=False) for _ in range(alternative_count)]
                if is_error and others and rng.random() < REFERENCE_IN_NBEST_PROBABILITY:
                    others[rng.randrange(len(others))] = reference
                first = self._sample_error(reference, rng, is_first=True) if is_error else reference
                confusion_sets[start] = _ConfusionSet(len(reference), list(dict.fromkeys([first, *others])))
                end = start + len(reference)
        return confusion_sets

    def _get_error_rate(self, word: str) -> float:
        if not self._confusion_model:
            return DEFAULT_WORD_ERROR_RATE
        observed_rate = self._confusion_model.get_error_rate(word)
        return observed_rate + (1 - observed_rate) * DEFAULT_WORD_ERROR_RATE * self._confusion_model.is_estimated

    def _sample_error(self, reference: Words, rng: random.Random, *, is_first: bool) -> Words:
        """Return an observed confusion for `reference`, or else an insertion, a deletion or a homophone."""
        if model := self._confusion_model:
            observed = model.sample_substitution(reference[0], rng, is_first=is_first and not model.is_estimated)
            if observed is not None:
                return observed
        draw = rng.random()
        if draw < 0.1:
            inserted = rng.choice(self.homophones.function_words)
            if get_script(inserted) == get_script(reference[0]):
                return (inserted, *reference) if draw < 0.05 else (*reference, inserted)
        if draw < 0.3 and len(reference[0]) <= 3 and not reference[0].isdigit():
            return reference[1:]
        return self.homophones.sample_homophone(reference, rng)


def _apply_path(transcript: Words, confusion_sets: dict[int, _ConfusionSet], path: dict[int, int]) -> Words:
    """Return `transcript` with each confusion set's alternative of the rank in `path`, by default the first."""
    words: Words = ()
    end = 0
    for start, (word_count, alternatives) in confusion_sets.items():
        words, end = words + transcript[end:start] + alternatives[path.get(start, 0)], start + word_count
    return words + transcript[end:]
