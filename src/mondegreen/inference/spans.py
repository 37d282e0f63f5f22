"""Span probabilities from the tagger's logits.

That output is [hypothesis, word, 2, slot]: a span's logit for a slot is its first word's opening score plus its last
word's closing score. The slots compete for a span with each other and with "no slot", whose logit is 0.
A CRF's scores are instead normalized over all sets of non-overlapping spans.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from mondegreen.inference.crf import compute_span_marginals
from mondegreen.inference.probability import LIKELY

POSSIBLE = 0.0003
"""The minimum probability at which a span is compared with a catalog. Below it, even an exact match loses."""
# A catalog's values may be longer than any value in the examples.
_MAX_CATALOG_SPAN_LENGTH = 24
# For each hypothesis. On long gibberish nearly every word range passes the thresholds.
MAX_SPAN_COUNT = 512
_LOGITS_PER_CHUNK = 1 << 18
_MAX_LOGIT = np.array(60, np.float32)


class Span(Struct, gc=False):
    hypothesis: int
    first: int
    last: int
    slot: int
    probability: float


class Tags(Struct, gc=False):
    """The tagger's spans for one utterance, in rank order."""

    likely: list[Span] = []
    possible: dict[int, list[Span]] = {}
    """For each slot with a catalog, the spans above `POSSIBLE`."""


def find_spans(
    logits: NDArray[np.float32], max_length: int, catalog_slots: frozenset[int] = frozenset(), is_crf: bool = False
) -> list[Tags]:
    """Return each record's spans from a batch of tagger `logits`.

    Spans have at most `max_length` words, except for `catalog_slots`, which have a catalog in some record.
    """
    if is_crf:
        logits = compute_span_marginals(logits)
    record_count, hypothesis_count, length, _, slot_count = logits.shape
    all_tags, rows = [Tags() for _ in range(record_count)], logits.reshape(-1, 2 * length, slot_count)
    openings, closings = _get_boundary_indices(
        length, max(max_length, _MAX_CATALOG_SPAN_LENGTH) if catalog_slots else max_length
    )
    opening_indices, closing_indices, span_count = openings.data, closings.data, len(openings)
    min_probabilities, min_logits = _get_thresholds(slot_count, catalog_slots)
    step = _LOGITS_PER_CHUNK // (span_count * slot_count) or 1
    for start in range(0, len(rows), step):
        chunk, end = rows[start : start + step], 0
        for index, probability in _compute_probabilities(
            chunk.take(openings, 1) + chunk.take(closings, 1), min_logits, is_crf
        ):
            if probability > min_probabilities[slot := index % slot_count]:
                if index >= end:
                    row = index // (span_count * slot_count)
                    end, hypothesis = (row + 1) * span_count * slot_count, (start + row) % hypothesis_count
                    tags = all_tags[(start + row) // hypothesis_count]
                span_index = index // slot_count % span_count
                first, last = opening_indices[span_index] // 2, closing_indices[span_index] // 2
                span = Span(hypothesis, first, last, slot, probability)
                if probability > LIKELY and last - first < max_length:
                    tags.likely.append(span)
                if slot in catalog_slots:
                    tags.possible.setdefault(slot, []).append(span)
    return all_tags


def _compute_probabilities(
    logits: NDArray[np.float32], min_logits: NDArray[np.float32], is_normalized: bool
) -> Iterable[tuple[int, float]]:
    """Return the flat index and probability of each of `logits` [hypothesis, span, slot] above `min_logits`."""
    indices, slot_count = (logits > min_logits).ravel().nonzero()[0], logits.shape[2]
    if not len(indices):
        return ()
    if len(indices) > MAX_SPAN_COUNT and np.bincount(row_indices := indices // logits[0].size).max() > MAX_SPAN_COUNT:
        cutoffs = np.partition(logits.reshape(len(logits), -1), -MAX_SPAN_COUNT - 1)[:, -MAX_SPAN_COUNT - 1]
        indices = indices[logits.take(indices) > cutoffs[row_indices]]
    if is_normalized:
        return zip(indices.tolist(), np.exp(logits.take(indices).clip(max=0)).tolist(), strict=True)
    np.minimum(logits, _MAX_LOGIT, out=logits)
    slot_odds = np.exp(logits.reshape(-1, slot_count).take(indices // slot_count, 0))
    probabilities = np.exp(logits.take(indices)) / np.add.reduce(slot_odds, 1, initial=1)
    return zip(indices.tolist(), probabilities.tolist(), strict=True)


@lru_cache(maxsize=64)
def _get_thresholds(slot_count: int, catalog_slots: frozenset[int]) -> tuple[list[float], NDArray[np.float32]]:
    probabilities = [POSSIBLE if slot in catalog_slots else LIKELY for slot in range(slot_count)]
    return probabilities, np.log(probabilities, dtype=np.float32)


@lru_cache(maxsize=64)
def _get_boundary_indices(length: int, max_length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices of each span's opening and closing score, for a hypothesis of `length` words."""
    lasts, before = (np.arange(min(max_length, length)) <= np.arange(length)[:, None]).nonzero()
    return 2 * (lasts - before), 2 * lasts + 1
