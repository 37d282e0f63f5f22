"""Hypothesis weights from a recognizer's scores, which may be on any scale."""

import math
import sys
from collections.abc import Sequence

# Recognizers are overconfident, so their log scores are divided by this.
TEMPERATURE = 3.0
# In nats. Without these caps, scores on a wide scale would leave only the first hypothesis any weight.
_MAX_STEP, _MAX_GAP = 9.0, 27.0
# Keeps tied neighbors in rank order.
_RANK_PENALTY = 0.02


def compute_hypothesis_weights(scores: Sequence[float | None]) -> list[float]:
    """Return non-increasing weights that sum to 1, for `scores` in rank order. Uninformative scores give 1 / rank."""
    if (gaps := _compute_score_gaps(scores) if len(scores) > 1 else None) is None:
        weights = [1 / rank for rank in range(1, len(scores) + 1)]
    else:
        weights = [math.exp(-gap / TEMPERATURE - _RANK_PENALTY * rank) for rank, gap in enumerate(gaps)]
    total = sum(weights)
    return [weight / total for weight in weights]


def _compute_score_gaps(scores: Sequence[float | None]) -> list[float] | None:
    """Return each hypothesis's distance from the first in nats, or `None` if `scores` are uninformative."""
    values = [score for score in scores if score is not None and math.isfinite(score)]
    if len(values) < len(scores) or (ordered := sorted(values))[0] == ordered[-1]:
        return None
    if ordered[0] >= 0 and ordered[-1] <= 1:
        if values[0] > 0 == ordered[-2]:  # only the first was scored, and the rest filled with zeros
            return None
        values = [math.log(score or sys.float_info.min) for score in values]
    # The order is the ranking: scores that only rise are costs, and no hypothesis outweighs an earlier one.
    if values == sorted(values):
        values = [-score for score in values]
    gaps, gap, minimum = [], 0.0, values[0]
    for score in values:
        if score < minimum:
            gap, minimum = gap + (minimum - score if minimum - score < _MAX_STEP else _MAX_STEP), score
        gaps.append(gap if gap < _MAX_GAP else _MAX_GAP)
    return gaps
