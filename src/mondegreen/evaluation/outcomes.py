"""Compare one result with its record. Only the labels that the record has are compared."""

from collections.abc import Callable, Set

from msgspec import UNSET, Struct
from rapidfuzz.distance import Levenshtein

from mondegreen.evaluation.verdicts import Decision, SlotKey, classify_result, get_slot_key
from mondegreen.records import Record
from mondegreen.results import Result
from mondegreen.text.alignment import compute_edit_distance
from mondegreen.text.tokenization import split_words


class MatchCounts(Struct, frozen=True):
    """The terms of an F1 score."""

    true_positives: float
    errors: float
    """False positives and false negatives."""


class Recognition(Struct, frozen=True):
    """The ASR word errors of one record."""

    words: int
    first_errors: int
    best_errors: int
    has_asr_error: bool
    """The 1-best differs from the transcript beyond case, spacing and punctuation."""

    @property
    def distance(self) -> int:
        """Word edits from the transcript to the 1-best; 0 unless `has_asr_error`."""
        return self.first_errors if self.has_asr_error else 0


class Outcome(Struct, frozen=True):
    """How a result compares with its record. A field is `None` where the record has no such label."""

    domains: tuple[str | None, str | None] | None
    """(expected, predicted)"""
    intents: MatchCounts | None
    slots: MatchCounts | None
    partial_slots: MatchCounts | None
    """With SLU-F1's partial credit."""
    confidence: float
    decision: Decision

    @property
    def items(self) -> MatchCounts | None:
        return _sum_counts(self.intents, self.slots) if self.intents and self.slots else self.intents or self.slots

    @property
    def is_exact(self) -> bool:
        """Every intent and slot is right; or the domain is, where nothing else is labeled."""
        items = self.items
        return not items.errors if items else self.has_right_domain

    @property
    def is_right(self) -> bool:
        return self.is_exact and self.has_right_domain

    @property
    def has_right_domain(self) -> bool:
        return self.domains is None or self.domains[0] == self.domains[1]


def compare_result(record: Record, result: Result) -> Outcome:
    """Return the match counts of `result` against the labels of `record`."""
    domains = None if record.domain is UNSET else (record.domain or None, result.domain)
    intents = None if record.intent is UNSET else count_matches(set(record.intents), {i.name for i in result.intents})
    decision = classify_result(record, result)
    if record.slots is UNSET:
        return Outcome(domains, intents, None, None, result.confidence, decision)
    expected, predicted = (
        [get_slot_key(slot) for slot in slots if slot.value is not None] for slots in (record.slots or (), result.slots)
    )
    by_word = _count_partial_matches(expected, predicted, _compute_word_distance)
    by_character = _count_partial_matches(expected, predicted, Levenshtein.normalized_distance)
    slot_counts = count_matches(set(expected), set(predicted))
    return Outcome(domains, intents, slot_counts, _sum_counts(by_word, by_character), result.confidence, decision)


def measure_recognition(record: Record) -> Recognition | None:
    """Return the ASR errors of `record`, or `None` unless it has both a transcript and hypotheses."""
    if record.text is None or record.hypotheses is None:
        return None
    transcript = split_words(record.text)
    nbest = [split_words(hypothesis.text) for hypothesis in record.nbest] or [()]
    errors = [compute_edit_distance(transcript, words) for words in nbest]
    return Recognition(len(transcript), errors[0], min(errors), "".join(transcript) != "".join(nbest[0]))


def get_first_hypothesis(record: Record) -> str:
    """Return the text of the 1-best of `record`, which is empty for silence."""
    return record.nbest[0].text if record.nbest else ""


def count_matches(expected: Set[object], predicted: Set[object]) -> MatchCounts:
    return MatchCounts(len(expected & predicted), len(expected ^ predicted))


def _sum_counts(first: MatchCounts, second: MatchCounts) -> MatchCounts:
    return MatchCounts(first.true_positives + second.true_positives, first.errors + second.errors)


def _count_partial_matches(
    expected: list[SlotKey], predicted: list[SlotKey], distance: Callable[[str, str], float]
) -> MatchCounts:
    """Return SLURP's counts: a prediction takes its slot's nearest unmatched value, and their distance counts twice."""
    unmatched = list(expected)
    costs = []
    for name, prediction in predicted:
        if options := [(distance(value, prediction), i) for i, (slot, value) in enumerate(unmatched) if slot == name]:
            cost, index = min(options)
            costs.append(cost)
            unmatched.pop(index)
    return MatchCounts(len(costs), 2 * sum(costs) + len(unmatched) + len(predicted) - len(costs))


def _compute_word_distance(expected: str, predicted: str) -> float:
    words = tuple(expected.split())
    return compute_edit_distance(words, tuple(predicted.split())) / max(len(words), 1)
