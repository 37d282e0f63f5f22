"""Scalar probability arithmetic that cannot overflow."""

import math
from collections.abc import Iterable

CONFIDENT = 0.95
"""Above this probability, alternatives are not searched for."""
ACCEPTED = 0.4
"""A label is accepted above this probability. Under a half, as a wrong label is both a miss and a false alarm."""
LIKELY = 0.01
"""Below this probability, a span or an alternative is not considered."""
LOG_BEAM_WIDTH = math.log(LIKELY)
_PRECISION = 1e4
_EPSILON = 1 / _PRECISION
_MAX_PROBABILITY = 1 - _EPSILON


def logit(probability: float) -> float:
    bounded = _EPSILON if probability < _EPSILON else min(probability, _MAX_PROBABILITY)
    return math.log(bounded / (1 - bounded))


def compute_log(probability: float) -> float:
    """Return the logarithm of `probability`, which may be 0."""
    return math.log(probability + _EPSILON * _EPSILON)


def round_probability(probability: float) -> float:
    """Return `probability` to four decimals. With `ndigits`, `round` takes ten times as long."""
    return round(probability * _PRECISION) / _PRECISION


def compute_logistic(weights: Iterable[float], features: Iterable[float]) -> float:
    """Return the sigmoid of the dot product. Raises `ValueError` if `weights` and `features` differ in length."""
    return sigmoid(math.sumprod(weights, features))


def sigmoid(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


def softmax(logits: list[float]) -> list[float]:
    max_logit = max(logits)
    odds = [math.exp(score - max_logit) for score in logits]
    total = sum(odds)
    return [value / total for value in odds]
