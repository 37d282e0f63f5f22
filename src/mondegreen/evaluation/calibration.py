"""Calibration of the confidence, and accuracy against coverage."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from mondegreen.evaluation.outcomes import Outcome
from mondegreen.evaluation.verdicts import Verdict

_BIN_COUNT = 15
_THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class ConfidenceBin(Struct, frozen=True):
    """Results of similar confidence: their mean confidence and their accuracy, as fractions."""

    n: int
    confidence: float
    accuracy: float


class Coverage(Struct, frozen=True):
    """The percentage of results whose confidence reaches `threshold`, and their accuracy."""

    threshold: float
    coverage: float
    accuracy: float


def compute_confidence_bins(outcomes: Sequence[Outcome]) -> list[ConfidenceBin]:
    """Return the nonempty ones of 15 equal-width confidence bins over `outcomes`."""
    confidences, is_right = _to_arrays(outcomes)
    bin_indices = np.minimum((confidences * _BIN_COUNT).astype(int), _BIN_COUNT - 1)
    masks = [bin_indices == index for index in np.unique(bin_indices)]
    return [
        ConfidenceBin(int(mask.sum()), float(confidences[mask].mean()), float(is_right[mask].mean())) for mask in masks
    ]


def compute_calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    if not outcomes:
        return None
    return round(
        sum(b.n * abs(b.confidence - b.accuracy) for b in compute_confidence_bins(outcomes)) / len(outcomes), 4
    )


def compute_coverage_curve(outcomes: Sequence[Outcome]) -> tuple[Coverage, ...]:
    """Return a point for each threshold that one of `outcomes` reaches."""
    confidences, is_right = _to_arrays(outcomes)
    return tuple(
        Coverage(threshold, round(100 * float(mask.mean()), 2), round(100 * float(is_right[mask].mean()), 2))
        for threshold in _THRESHOLDS
        if (mask := confidences >= threshold).any()
    )


def count_verdicts_by_threshold(outcomes: Sequence[Outcome], current: float) -> dict[float, Counter[Verdict]]:
    """Return the verdicts at `current` and at each standard threshold, for `outcomes` that no threshold rejected."""
    return {
        threshold: Counter(
            outcome.decision.verdict if outcome.confidence >= threshold else outcome.decision.verdict_if_rejected
            for outcome in outcomes
        )
        for threshold in sorted({*_THRESHOLDS[1:], current})
    }


def _to_arrays(outcomes: Sequence[Outcome]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    return np.array([outcome.confidence for outcome in outcomes], float), np.array(
        [outcome.is_right for outcome in outcomes], bool
    )
