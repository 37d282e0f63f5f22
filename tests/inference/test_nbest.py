import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mondegreen import Hypothesis
from mondegreen.inference.nbest import compute_posteriors
from mondegreen.inference.probability import compute_logistic


def compute_weights(*scores):
    return compute_posteriors([Hypothesis(f"word{rank}", score) for rank, score in enumerate(scores)]).weights


@given(st.lists(st.none() | st.floats(), min_size=1, max_size=50))
def test_weights_follow_the_order_whatever_the_scores(scores):
    weights = compute_weights(*scores)
    assert sum(weights) == pytest.approx(1)
    assert weights == sorted(weights, reverse=True)
    assert weights[-1] > 0


@pytest.mark.parametrize(
    "scores",
    [(312, 311, 309), (-41, -42, -44), (100, 101, 103), (0.5, 0.5 / math.e, 0.5 / math.e**3)],
    ids=["hundreds", "negative", "costs", "probabilities"],
)
def test_scales_agree(scores):
    assert compute_weights(*scores) == pytest.approx(compute_weights(0, -1, -3))


@pytest.mark.parametrize("scores", [(0, 0, 0), (0.9, None, None), (0.9, 0, 0), (1, math.nan, 0)])
def test_scores_that_are_uninformative_give_rank_weights(scores):
    assert compute_weights(*scores) == compute_weights(None, None, None)


def test_a_length_mismatch_between_weights_and_features_is_an_error():
    with pytest.raises(ValueError, match="same length"):
        compute_logistic((1.0, 2.0), (1.0, 2.0, 3.0))


def test_duplicates_count_once_and_ranks_stay_the_callers():
    nbest = compute_posteriors([Hypothesis(text) for text in ["Hi!", "hi", "", "high", " "]])
    assert (nbest.words, nbest.ranks) == ([("hi",), (), ("high",)], [0, 2, 3])
