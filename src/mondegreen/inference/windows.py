"""Run a transformer's graph over a long input in overlapping windows, so that time and memory are linear in its length.

Self-attention is quadratic in the token count. The windows are cut from the graph's inputs, and the outputs joined, so
this works for the graph of any model format. `features` describes the arrays.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mondegreen.inference.features import POSITION, Arrays, collate_batch, pad_arrays

MAX_UNWINDOWED_TOKENS = 256
_WINDOW_TOKENS = 160
_CONTEXT_TOKENS = 16
"""Added on each side of a window. Their outputs come from the neighboring window."""
_WORD_OUTPUTS = ("span", "proof")
_MASKED_BELOW = -1e5
_NO_CROSSING_OFFSET = -1e4


def run_in_windows(run: Callable[[Arrays], Arrays], inputs: Arrays) -> Arrays:
    """Return the outputs of the graph `run` for the batch `inputs`, whose tokens are subwords."""
    if inputs["pieces"].shape[2] <= MAX_UNWINDOWED_TOKENS:
        return run(inputs)
    records = (dict(zip(inputs, arrays, strict=True)) for arrays in zip(*inputs.values(), strict=True))
    return collate_batch([_run_record(run, record) for record in records])


def _run_record(run: Callable[[Arrays], Arrays], record: Arrays) -> Arrays:
    word_tokens = record["index"]
    end_tokens = np.count_nonzero(record["evidence"][..., 0], axis=1) - 1
    token_count = max(int(end_tokens.max()) - 1, 1)
    window_count = 1 if token_count + 2 <= MAX_UNWINDOWED_TOKENS else -(-token_count // _WINDOW_TOKENS)
    window_outputs: list[Arrays] = []
    joined: Arrays = {}
    for start, stop in pairwise(np.linspace(1, token_count + 1, window_count + 1).astype(int).tolist()):
        first_token, stop_token = max(start - _CONTEXT_TOKENS, 1), stop + _CONTEXT_TOKENS
        words = [np.flatnonzero((first_token <= tokens) & (tokens < stop_token)) for tokens in word_tokens]
        window = _slice_record(record, end_tokens, words, first_token, stop_token)
        outputs = {name: output[0] for name, output in run(collate_batch([window])).items()}
        for name in outputs.keys() & _WORD_OUTPUTS:
            if name not in joined:
                joined[name] = np.full((*word_tokens.shape, *outputs[name].shape[2:]), 10 * _MASKED_BELOW, np.float32)
            for hypothesis, indices in enumerate(words):
                scores, target = outputs[name][hypothesis, : len(indices)], joined[name][hypothesis]
                overlap = int(np.count_nonzero(word_tokens[hypothesis, indices] < start))
                if name == "span" and overlap:
                    scores = _align_span_scores(scores, overlap - 1, target[indices[overlap - 1]], len(window_outputs))
                target[indices[overlap:]] = scores[overlap:]
        window_outputs.append(outputs)
    # A value occurs in one window, and the other utterance-level outputs are functions of mean-pooled states.
    for name in window_outputs[0].keys() - joined.keys():
        stacked = np.stack([outputs[name] for outputs in window_outputs])
        joined[name] = stacked.max(0) if name == "value" else stacked.mean(0)
    return joined


def _slice_record(
    record: Arrays, end_tokens: NDArray[np.intp], words: list[NDArray[np.intp]], start: int, stop: int
) -> Arrays:
    """Return `record` with the tokens from `start` to `stop` between each row's start and end tokens.

    `words` holds, for each hypothesis, the indices of its words within those tokens.
    """
    token_ids, posterior_features = [], []
    for row, end_token in enumerate(end_tokens):
        tokens = [0, *range(start, min(stop, end_token)), max(end_token, 0)]
        row_ids = record["pieces"][row, tokens]
        positions = row_ids[1:, POSITION]
        positions -= positions.min() - 1
        positions[-1] = positions[:-1].max(initial=0) + 1
        token_ids.append(row_ids)
        posterior_features.append(record["evidence"][row, tokens])
    # The appended 0 is padding, so that the word axis is never empty.
    index = [np.append(tokens[indices] - start + 1, 0) for tokens, indices in zip(record["index"], words, strict=True)]
    return record | {
        "pieces": pad_arrays(token_ids),
        "evidence": pad_arrays(posterior_features),
        "index": pad_arrays(index),
    }


def _align_span_scores(
    scores: NDArray[np.float32], word: int, previous: NDArray[np.float32], window_index: int
) -> NDArray[np.float32]:
    """Return a window's `scores` [L, 2, slots], offset so that `word` has the end scores of `previous` [2, slots].

    Start and end scores contain a cumulative sum with opposite signs, which restarts in each window. The offset changes
    no span within the window, and makes a span that starts in the previous window score correctly.
    """
    is_masked = np.minimum(previous[1], scores[word, 1]) < _MASKED_BELOW  # the IOB tagger has no cumulative sum
    offset = np.where(is_masked, window_index * _NO_CROSSING_OFFSET, previous[1] - scores[word, 1])
    return scores + np.stack([-offset, offset])
