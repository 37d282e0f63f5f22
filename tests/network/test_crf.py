from itertools import product

import numpy as np
import pytest
import torch

from mondegreen.inference.spans import find_spans
from mondegreen.network.layers import Encoded
from mondegreen.network.losses import CrfLoss

LENGTH, SLOT_COUNT = 4, 2


def iter_labelings(start=0):
    """Yield every set of non-overlapping (first, last, slot) spans from word `start` on."""
    if start == LENGTH:
        yield ()
        return
    yield from iter_labelings(start + 1)
    for last, slot in product(range(start, LENGTH), range(SLOT_COUNT)):
        yield from (((start, last, slot), *rest) for rest in iter_labelings(last + 1))


def score_labeling(scores, labeling):
    return sum((scores[first, 0, slot] + scores[last, 1, slot] for first, last, slot in labeling), torch.zeros(()))


@pytest.fixture
def padded_scores():
    scores = torch.randn(LENGTH + 1, 2, SLOT_COUNT, generator=torch.Generator().manual_seed(0))
    scores[LENGTH, 1] = -1e6
    return scores.requires_grad_()


def test_span_probabilities_match_enumeration(padded_scores):
    labelings = list(iter_labelings())
    probabilities = torch.stack([score_labeling(padded_scores, one) for one in labelings]).softmax(0).tolist()
    (tags,) = find_spans(padded_scores.detach().numpy()[None, None], LENGTH, is_crf=True)
    assert len(tags.likely) > 10
    for span in tags.likely:
        key = span.first, span.last, span.slot
        expected = sum(p for p, labeling in zip(probabilities, labelings, strict=True) if key in labeling)
        assert span.probability == pytest.approx(expected, rel=1e-3)


def test_loss_has_the_gradient_of_the_negative_log_likelihood(padded_scores):
    log_total = torch.stack([score_labeling(padded_scores, one) for one in iter_labelings()]).logsumexp(0)
    (expected,) = torch.autograd.grad(log_total - score_labeling(padded_scores, [(1, 2, 1)]), padded_scores)
    target = torch.zeros(1, 1, LENGTH + 1, LENGTH)
    target[0, 0, 2, 1] = 2
    encoded = Encoded(*[None] * 5, weights=torch.ones(1, 1), is_merged=True)
    loss = CrfLoss()(encoded, {"span": padded_scores[None]}, {"span": target, "has_span": torch.ones(1)})
    np.testing.assert_allclose(torch.autograd.grad(loss, padded_scores)[0], expected, atol=1e-4)
