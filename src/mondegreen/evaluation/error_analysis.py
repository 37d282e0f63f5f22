"""The accuracy that ASR errors cost a model, and its errors grouped by cause."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import msgspec
from msgspec import UNSET, Struct

from mondegreen.evaluation.breakdown import compute_bin_ranges
from mondegreen.evaluation.differences import Difference, iter_differences
from mondegreen.evaluation.outcomes import Outcome, compare_result, get_first_hypothesis, measure_recognition
from mondegreen.evaluation.verdicts import get_slot_key
from mondegreen.inference.model import Model
from mondegreen.records import Record, SlotLabel
from mondegreen.results import Result
from mondegreen.text.tokenization import Words


class AsrAnalysis(Struct, frozen=True):
    """The ASR errors of a record that has both a transcript and hypotheses, and their effect."""

    transcript: str
    first_hypothesis: str
    distance: int
    differences: tuple[Difference, ...]
    is_right_on_transcript: bool
    is_right_on_first: bool


class RecordAnalysis(Struct, frozen=True):
    record: Record
    result: Result
    outcome: Outcome
    asr: AsrAnalysis | None
    unknown_values: tuple[SlotLabel, ...]
    """The labeled values that the model does not have."""

    @property
    def is_error(self) -> bool:
        return not _is_correct(self.outcome)

    @property
    def is_caused_by_asr(self) -> bool:
        """The result is right from the transcript, and neither from the 1-best, which differs, nor from the list."""
        asr = self.asr
        return bool(asr and asr.distance and asr.is_right_on_transcript and not asr.is_right_on_first and self.is_error)

    @property
    def missed_unknown_values(self) -> list[SlotLabel]:
        predicted = set(map(get_slot_key, self.result.slots))
        return [slot for slot in self.unknown_values if get_slot_key(slot) not in predicted]


class Accuracies(Struct, frozen=True):
    """The percentage of `n` utterances that are right, by the model's input."""

    n: int
    transcript: float
    first: float
    nbest: float


class ErrorPattern(Struct, frozen=True):
    """A pair of names or phrases, and how many of the utterances that have it are wrong."""

    left: str
    right: str
    error_count: int
    occurrence_count: int


def analyze_records(model: Model, records: Sequence[Record], results: Sequence[Result]) -> list[RecordAnalysis]:
    """Return an analysis of each of `records`, given `model`'s `results` for them.

    A record with a transcript and hypotheses is parsed twice more: from the transcript, and from the 1-best.
    """
    spoken = {i: (record, errors) for i, record in enumerate(records) if (errors := measure_recognition(record))}
    from_transcript = model.parse_many(msgspec.structs.replace(r, hypotheses=None) for r, _ in spoken.values())
    from_first = model.parse_many((record for record, _ in spoken.values()), top=1)
    asr = {}
    for (index, (record, recognition)), *reparsed in zip(spoken.items(), from_transcript, from_first, strict=True):
        transcript, first = record.text or "", get_first_hypothesis(record)
        on_transcript, on_first = (_is_correct(compare_result(record, result)) for result in reparsed)
        differences = tuple(iter_differences(transcript, first))
        asr[index] = AsrAnalysis(transcript, first, recognition.distance, differences, on_transcript, on_first)
    return [
        RecordAnalysis(record, result, compare_result(record, result), asr.get(i), _find_unknown_values(model, record))
        for i, (record, result) in enumerate(zip(records, results, strict=True))
    ]


def _is_correct(outcome: Outcome) -> bool:
    return outcome.decision.verdict == "right" and outcome.has_right_domain


def _find_unknown_values(model: Model, record: Record) -> tuple[SlotLabel, ...]:
    # A slot with a per-call catalog entry never reads the model's, so adding to that would not help.
    call_catalog = record.catalog or {}
    return tuple(s for s in record.slots or () if s.name not in call_catalog and not model.knows(s.name, s.value))


def compute_accuracies(analyses: Iterable[RecordAnalysis]) -> Accuracies | None:
    """Return the accuracies on those `analyses` that have a transcript and hypotheses, if any do."""
    rows = [(a.asr.is_right_on_transcript, a.asr.is_right_on_first, not a.is_error) for a in analyses if a.asr]
    if not rows:
        return None
    return Accuracies(len(rows), *(100 * sum(column) / len(rows) for column in zip(*rows, strict=True)))


def compute_accuracies_by_distance(analyses: Sequence[RecordAnalysis]) -> dict[range, Accuracies]:
    spoken = [(analysis.asr.distance, analysis) for analysis in analyses if analysis.asr]
    return {
        distances: accuracies
        for distances in compute_bin_ranges([distance for distance, _ in spoken])
        if (accuracies := compute_accuracies(analysis for distance, analysis in spoken if distance in distances))
    }


def find_intent_confusions(analyses: Sequence[RecordAnalysis]) -> list[ErrorPattern]:
    """Return (expected, predicted) intents, without those in both, out of the utterances with the expected ones."""
    labels: Counter[frozenset[str]] = Counter()
    confusions: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
    for analysis in analyses:
        if analysis.record.intent is not UNSET:
            expected = frozenset(analysis.record.intents)
            predicted = frozenset(intent.name for intent in analysis.result.intents)
            labels[expected] += 1
            if expected != predicted:
                confusions[expected - predicted, predicted - expected] += 1
    return _sort_patterns(
        ErrorPattern(
            ", ".join(sorted(missed)),
            ", ".join(sorted(added)),
            error_count,
            sum(count for expected, count in labels.items() if missed <= expected and not added & expected),
        )
        for (missed, added), error_count in confusions.items()
    )


def find_slot_errors(analyses: Sequence[RecordAnalysis]) -> list[ErrorPattern]:
    """Return (slot, type of error), out of the utterances in which that slot is expected or predicted."""
    occurrences: Counter[str] = Counter()
    errors: Counter[tuple[str, str]] = Counter()
    for analysis in analyses:
        if analysis.record.slots is UNSET:
            continue
        expected = set(map(get_slot_key, analysis.record.slots or ()))
        predicted = set(map(get_slot_key, analysis.result.slots))
        occurrences.update({name for name, _ in expected | predicted})
        missed, added = {name for name, _ in expected - predicted}, {name for name, v in predicted - expected if v}
        errors.update((name, "wrong value" if name in added else "missed") for name in missed)
        errors.update((name, "spurious") for name in added - missed)
    return _sort_patterns(ErrorPattern(*key, count, occurrences[key[0]]) for key, count in errors.items())


def find_asr_confusions(analyses: Sequence[RecordAnalysis]) -> list[ErrorPattern]:
    """Return (transcript words, hypothesis words), counting the errors that `is_caused_by_asr`."""
    return _count_patterns(
        (key, texts, analysis.is_caused_by_asr)
        for analysis in analyses
        if analysis.asr
        for key, texts in _get_confused_texts(analysis.asr).items()
    )


def _get_confused_texts(asr: AsrAnalysis) -> dict[tuple[Words, Words], tuple[str, str]]:
    return {(left.words, right.words): (left.text, right.text) for left, right in asr.differences}


def find_missing_values(analyses: Sequence[RecordAnalysis]) -> list[ErrorPattern]:
    """Return the (slot, value) pairs that the model does not have, counting the results that miss them."""
    return _count_patterns(
        (key, (slot.name, slot.value), slot in analysis.missed_unknown_values)
        for analysis in analyses
        for key, slot in {get_slot_key(slot): slot for slot in analysis.unknown_values}.items()
    )


def _count_patterns(occurrences: Iterable[tuple[Hashable, tuple[str, str], bool]]) -> list[ErrorPattern]:
    """Return the patterns with an error. Each of `occurrences` is (key, display texts, whether it is an error)."""
    texts_by_key: dict[Hashable, tuple[str, str]] = {}
    errors_by_key: defaultdict[Hashable, list[bool]] = defaultdict(list)
    for key, texts, is_error in occurrences:
        texts_by_key.setdefault(key, texts)
        errors_by_key[key].append(is_error)
    patterns = (ErrorPattern(*texts_by_key[key], sum(errors), len(errors)) for key, errors in errors_by_key.items())
    return _sort_patterns(pattern for pattern in patterns if pattern.error_count)


def _sort_patterns(patterns: Iterable[ErrorPattern]) -> list[ErrorPattern]:
    return sorted(patterns, key=lambda p: (-p.error_count, p.occurrence_count, p.left, p.right))
