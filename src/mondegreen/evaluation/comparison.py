"""Compare two models on the same records."""

from collections.abc import Sequence

from msgspec import Struct

from mondegreen.evaluation.bootstrap import PairedDifference, compute_paired_difference
from mondegreen.evaluation.breakdown import Breakdown, OutcomePair, build_breakdown
from mondegreen.evaluation.metrics import compute_percentage
from mondegreen.evaluation.outcomes import MatchCounts


class Comparison(Struct, frozen=True):
    recognition_errors: int
    """Utterances with ASR errors that the other model gets wrong."""
    repaired: int
    """Those of them that this model gets exactly right."""
    recovered: float | None
    """The same, in percent."""
    introduced: int
    """Utterances, with or without ASR errors, that the other model gets right and this one wrong."""
    exact_gain: PairedDifference
    item_f1_gain: PairedDifference
    breakdown: Breakdown


def compare_models(pairs: Sequence[OutcomePair]) -> Comparison:
    repairs = [pair.model.is_exact for pair in pairs if pair.distance and not pair.baseline.is_exact]
    return Comparison(
        recognition_errors=len(repairs),
        repaired=sum(repairs),
        recovered=compute_percentage(sum(repairs), len(repairs)),
        introduced=sum(pair.baseline.is_exact and not pair.model.is_exact for pair in pairs),
        exact_gain=compute_paired_difference([(pair.model.is_exact, 1, pair.baseline.is_exact, 1) for pair in pairs]),
        item_f1_gain=compute_paired_difference(
            [(*_get_f1_terms(pair.model.items), *_get_f1_terms(pair.baseline.items)) for pair in pairs]
        ),
        breakdown=build_breakdown(pairs),
    )


def _get_f1_terms(counts: MatchCounts | None) -> tuple[float, float]:
    return (2 * counts.true_positives, 2 * counts.true_positives + counts.errors) if counts else (0, 0)
