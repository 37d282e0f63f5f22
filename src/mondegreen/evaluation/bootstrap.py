"""The difference between two models' scores, with its confidence interval."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

_RESAMPLE_COUNT = 2_000


class PairedDifference(Struct, frozen=True):
    """This model's score minus the other's, in points, with a 95% paired bootstrap interval."""

    points: float
    low: float
    high: float


def compute_paired_difference(rows: Sequence[tuple[float, ...]]) -> PairedDifference:
    """Return the difference of two ratios. Each of `rows` holds both models' numerator and denominator for a record."""
    # Few rows are distinct, so sampling their counts is the same resampling at a fraction of the cost.
    row_counts = Counter(rows)
    counts = np.array(list(row_counts.values()))
    resampled_counts = np.random.default_rng(0).multinomial(len(rows), counts / len(rows), _RESAMPLE_COUNT)
    sums = np.vstack([counts, resampled_counts]) @ np.array(list(row_counts), float)
    scores = 100 * sums[:, 0::2] / np.maximum(sums[:, 1::2], 1)
    gains = scores[:, 0] - scores[:, 1]
    return PairedDifference(*(round(float(gain), 2) for gain in (gains[0], *np.percentile(gains[1:], (2.5, 97.5)))))
