import numpy as np
import pytest

from mondegreen.inference.features import CERTAIN_TOKEN_FEATURES, POSITION, SUBWORD, collate_batch, pad_arrays
from mondegreen.inference.windows import MAX_UNWINDOWED_TOKENS, run_in_windows


def build_inputs(lengths, is_merged, seed=0):
    """Return a record whose hypotheses have `lengths` words: subsets of one row if `is_merged`, else a row each."""
    rng = np.random.default_rng(seed)
    row_lengths = [max(lengths) + 2] if is_merged else [length + 2 for length in lengths]
    token_ids = [np.stack([np.zeros(n), rng.integers(1, 9, n), np.arange(n)], 1).astype(np.int32) for n in row_lengths]
    word_tokens = [np.sort(rng.permutation(max(lengths) if is_merged else n)[:n]) + 1 for n in lengths]
    return {
        "pieces": pad_arrays(token_ids),
        "evidence": pad_arrays([np.array([CERTAIN_TOKEN_FEATURES] * n, np.float32) for n in row_lengths]),
        "index": pad_arrays(word_tokens),
        "weights": np.ones(len(lengths), np.float32),
    }


def run_local_tagger(inputs):
    """Return outputs in the span tagger's format that depend on each word alone, so windows must not change them."""
    subword_ids = np.take_along_axis(inputs["pieces"][..., SUBWORD], inputs["index"], 2).astype(np.float32)
    cumulative = (subword_ids - 5).cumsum(2)
    end_scores = np.where(inputs["index"] > 0, cumulative - 1, -1e6)
    span = np.stack([subword_ids - cumulative, end_scores], 3)[..., None]
    value = (subword_ids * (inputs["index"] > 0)).max((1, 2))[:, None]
    return {"span": span, "proof": subword_ids, "value": value, "intent": np.ones((len(span), 3), np.float32)}


@pytest.mark.parametrize("is_merged", [True, False])
def test_spans_across_window_boundaries_keep_their_scores(is_merged):
    inputs = collate_batch([build_inputs([700, 650, 3, 0], is_merged), build_inputs([5, 4], is_merged)])
    expected, actual = run_local_tagger(inputs), run_in_windows(run_local_tagger, inputs)
    is_word = inputs["index"] > 0
    is_word[0, 2] &= not is_merged  # these three words are too far apart to form a span
    np.testing.assert_array_equal(actual["span"][is_word], expected["span"][is_word])
    np.testing.assert_array_equal(actual["proof"][is_word], expected["proof"][is_word])
    assert (actual["span"][inputs["index"] == 0][:, 1] < -1e5).all()
    for name in ("value", "intent"):
        np.testing.assert_array_equal(actual[name], expected[name])


@pytest.mark.parametrize("word_count", [200, 2_000, 20_000])
def test_attention_cost_is_linear_in_the_word_count(word_count):
    token_counts = []

    def run_and_count(inputs):
        token_counts.append(inputs["pieces"].shape[2])
        assert inputs["pieces"][0, 0, :, POSITION].tolist() == list(range(token_counts[-1]))
        return run_local_tagger(inputs)

    run_in_windows(run_and_count, collate_batch([build_inputs([word_count], is_merged=True)]))
    assert max(token_counts) <= MAX_UNWINDOWED_TOKENS
    assert sum(token_counts) <= 1.25 * word_count
