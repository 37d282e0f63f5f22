"""Aggregate outcomes into metrics."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from mondegreen.evaluation.calibration import compute_calibration_error
from mondegreen.evaluation.outcomes import MatchCounts, Outcome, Recognition
from mondegreen.evaluation.verdicts import VERDICTS


class Metrics(Struct, frozen=True):
    """In percent, except `calibration_error`. A metric is `None` when no record has the labels for it."""

    n: int
    right: float | None
    """The expected commands, or no action where none is expected."""
    refused: float | None
    """An action is expected, and the result has none or has a slot without a value."""
    wrong: float | None
    """An action that was not requested."""
    intent: float | None
    domain_error: float | None
    domain_macro_f1: float | None
    slot_f1: float | None
    item_f1: float | None
    exact: float | None
    slu_f1: float | None
    wer_first: float | None
    wer_best: float | None
    calibration_error: float | None
    """The expected calibration error of the top confidence, as a fraction."""

    def to_dict(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)


def summarize_outcomes(outcomes: Sequence[Outcome], recognitions: Sequence[Recognition] = ()) -> Metrics:
    """Return the metrics of `outcomes`, with the word error rates of `recognitions`."""
    intents = [outcome.intents for outcome in outcomes if outcome.intents]
    domains = [outcome.domains for outcome in outcomes if outcome.domains]
    word_count = sum(recognition.words for recognition in recognitions)
    verdicts = Counter(outcome.decision.verdict for outcome in outcomes)
    return Metrics(
        n=len(outcomes),
        **{verdict: compute_percentage(verdicts[verdict], len(outcomes)) for verdict in VERDICTS},
        intent=compute_percentage(sum(not counts.errors for counts in intents), len(intents)),
        domain_error=compute_percentage(sum(expected != predicted for expected, predicted in domains), len(domains)),
        domain_macro_f1=compute_macro_f1(domains),
        slot_f1=compute_micro_f1(outcome.slots for outcome in outcomes),
        item_f1=compute_micro_f1(outcome.items for outcome in outcomes),
        exact=compute_percentage(sum(outcome.is_exact for outcome in outcomes), len(outcomes)),
        slu_f1=compute_micro_f1(outcome.partial_slots for outcome in outcomes),
        wer_first=compute_percentage(sum(recognition.first_errors for recognition in recognitions), word_count),
        wer_best=compute_percentage(sum(recognition.best_errors for recognition in recognitions), word_count),
        calibration_error=compute_calibration_error(outcomes),
    )


def compute_percentage(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def compute_micro_f1(match_counts: Iterable[MatchCounts | None]) -> float | None:
    labeled_counts = [counts for counts in match_counts if counts]
    true_positives = 2 * sum(counts.true_positives for counts in labeled_counts)
    return compute_percentage(true_positives, true_positives + sum(counts.errors for counts in labeled_counts))


def compute_macro_f1(pairs: Sequence[tuple[str | None, str | None]]) -> float | None:
    """Return the mean F1 of the classes in the (expected, predicted) `pairs`, in percent."""
    occurrences = Counter(name for pair in pairs for name in pair)
    true_positives = Counter(expected for expected, predicted in pairs if expected == predicted)
    return compute_percentage(
        sum(2 * true_positives[name] / count for name, count in occurrences.items()), len(occurrences)
    )
