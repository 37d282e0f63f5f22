"""Span marginals of a semi-Markov CRF, by the forward-backward algorithm.

A labeling is a set of non-overlapping spans. Its score is the sum of theirs, and a word outside every span scores 0.
"""

import numpy as np
from numpy.typing import NDArray


def compute_span_marginals(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return `scores` [..., word, 2, slot] normalized, so that start score + end score is a span's log probability."""
    rows = scores.reshape(-1, *scores.shape[-3:])
    row_count, length = rows.shape[:2]
    # The backward pass is the forward pass over reversed words, with the start and end scores exchanged.
    steps = np.concatenate([rows, rows[:, ::-1, ::-1]], dtype=np.float64).transpose(1, 2, 3, 0)
    log_totals = np.zeros((length + 1, 2 * row_count))
    open_spans = np.full(steps.shape[2:], -np.inf)
    for index, (start, end) in enumerate(steps):
        open_spans = np.logaddexp(open_spans, start + log_totals[index])
        log_totals[index + 1] = np.logaddexp(log_totals[index], np.logaddexp.reduce(open_spans + end))
    before, after = log_totals[:-1, :row_count], log_totals[-2::-1, row_count:] - log_totals[-1, :row_count]
    offsets = np.stack([before.T, after.T], 2, dtype=np.float32)
    return (rows + offsets[..., None]).reshape(scores.shape)
