"""Logistic regression with a Gaussian prior centered on given weights."""

from collections.abc import Sequence

import numpy as np

type Row = tuple[Sequence[float], bool, float]
"""The features, the outcome, and a ceiling. The outcome's probability is the ceiling times the logistic."""

# How firmly the priors are held: a few dozen examples barely move them, and a few thousand decide alone.
PRIOR_STRENGTH = 4.0
ITERATION_COUNT = 40


def fit_logistic_regression(
    rows: Sequence[Row], prior: tuple[float, ...], fitted: slice = slice(None)
) -> tuple[float, ...]:
    """Return the maximum a posteriori weights for `rows`, under a prior whose mean is `prior`.

    The weights outside `fitted` keep their prior values.
    """
    if not rows:
        return prior
    features, targets, ceilings = (np.array(column, float) for column in zip(*rows, strict=True))
    # In proportion to each feature's size, or the weights of the large ones would be nearly free.
    ridge = PRIOR_STRENGTH * np.diag(1 + (features**2).mean(axis=0))
    weights = np.array(prior, float)
    for _ in range(ITERATION_COUNT):  # Fisher scoring
        sigmoids = (1 + np.tanh(features @ weights / 2)) / 2
        probabilities = (ceilings * sigmoids).clip(max=1 - 1e-9)
        slopes = features * (1 - sigmoids[:, None])
        gradient = slopes.T @ ((probabilities - targets) / (1 - probabilities)) + ridge @ (weights - prior)
        hessian = (slopes.T * (probabilities / (1 - probabilities))) @ slopes + ridge
        step = np.linalg.solve(hessian[fitted, fitted], gradient[fitted])
        weights[fitted] -= step / max(1.0, 2 * np.abs(step).max())  # full steps can overshoot far from the optimum
    return tuple(weights.round(4).tolist())
