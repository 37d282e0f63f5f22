"""Maximum-likelihood fitting of the ranker's weights, with a Gaussian prior centered on the current ones."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from msgspec import UNSET, Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

from mondegreen.catalog.lexicon import normalize_value
from mondegreen.inference.manifest import RankerWeights
from mondegreen.inference.prediction import Candidate, NetworkPrediction
from mondegreen.inference.ranker import SLOT_FEATURE_GROUPS, Ranker, is_foreign_slot
from mondegreen.inference.slot_features import build_candidate_features
from mondegreen.inference.slot_ranker import enumerate_slot_sets, iter_components

type Matrix = NDArray[np.float64]

# How firmly the default weights are held: a few dozen examples barely move them, and a few thousand decide alone.
PRIOR_STRENGTH = 8.0
PINNED_STRENGTH = 1e9
MAX_ITERATION_COUNT = 20
MAX_PREDICTION_COUNT = 4_000


class Choice(NamedTuple):
    """One training instance of a log-linear model."""

    features: Matrix
    """A row for each alternative."""
    is_correct: NDArray[np.bool_]
    weight: float = 1.0
    log_costs: Matrix | float = 0.0
    """Added to each alternative's score during the fit, so that a costly error must lose by a margin."""


class FeatureSpace:
    """The concatenation of the feature structs in `groups`."""

    def __init__(self, groups: Mapping[str, type[Struct]]) -> None:
        self.names = [(name, field) for name, group in groups.items() for field in group.__struct_fields__]
        starts = accumulate((len(group.__struct_fields__) for group in groups.values()), initial=0)
        self._starts = dict(zip(groups.values(), starts, strict=False))

    def build_vector(self, *structs: Struct) -> Matrix:
        """Return the sum of the feature `structs`."""
        vector = np.zeros(len(self.names))
        for struct in structs:
            start, values = self._starts[type(struct)], astuple(struct)
            vector[start : start + len(values)] += values
        return vector

    def to_vector(self, weights: RankerWeights) -> Matrix:
        return np.array([weights.get(group, {}).get(field, 0.0) for group, field in self.names])

    def to_weights(self, vector: Matrix) -> RankerWeights:
        weights: RankerWeights = {}
        for (group, field), value in zip(self.names, vector.round(3).tolist(), strict=True):
            weights.setdefault(group, {})[field] = value + 0.0
        return weights


SLOT_SPACE = FeatureSpace(SLOT_FEATURE_GROUPS)


def fit_ranker(predictions: Sequence[NetworkPrediction], ranker: Ranker) -> RankerWeights:
    """Return the weights of the slot factor of `ranker`, refined on the held-out `predictions`.

    Held-out examples have no negations, corrections or chained commands, so the other weights keep their defaults.
    """
    labeled = [prediction for prediction in predictions if prediction.record.slots is not UNSET]
    labeled = labeled[:: len(labeled) // MAX_PREDICTION_COUNT + 1]
    choices = [choice for prediction in labeled for choice in iter_slot_choices(prediction, ranker)]
    # Examples are written to fit the catalog, so they cannot show how often a caller says a name that it lacks.
    has_catalog = any(candidate.slot.catalog_index for prediction in labeled for candidate in prediction.candidates)
    is_pinned = [has_catalog and group == "span" for group, _ in SLOT_SPACE.names]
    strengths = np.where(is_pinned, PINNED_STRENGTH, PRIOR_STRENGTH)
    vector = fit_log_linear(choices, SLOT_SPACE.to_vector(ranker.weights), strengths)
    return SLOT_SPACE.to_weights(vector)


def iter_slot_choices(prediction: NetworkPrediction, ranker: Ranker, cost: float = 1.0) -> Iterator[Choice]:
    """Yield a choice among slot sets for each group of conflicting candidates.

    A known value where none was said costs `cost` times as much as any other error.
    """
    candidates, record = prediction.candidates, prediction.record
    features = build_candidate_features(prediction, ranker.carriers)
    for candidate, candidate_features in zip(candidates, features, strict=True):
        candidate_features.foreign = is_foreign_slot(candidate, record.intents)
    scores = list(map(ranker.compute_score, features))
    labels = {(slot.name, normalize_value(slot.value)) for slot in record.slots or ()}
    correct = [_matches_labels(candidate, labels, candidates) for candidate in candidates]
    oracle = [1.0 if is_correct else -1.0 for is_correct in correct]
    for component in iter_components(candidates):
        best = max(enumerate_slot_sets([i for i in component if correct[i]], candidates, oracle), key=lambda s: s[0])
        masks = dict.fromkeys(mask for _, mask in [best, *enumerate_slot_sets(component, candidates, scores)])
        is_member = np.array([[mask >> index & 1 for index in component] for mask in masks], float)
        vectors = np.array([SLOT_SPACE.build_vector(features[index]) for index in component])
        is_correct = is_member @ [oracle[index] for index in component] == best[0]
        has_wrong_value = is_member @ [bool(candidates[i].match and not correct[i]) for i in component] > 0
        is_listed = any(correct[index] and candidates[index].match for index in component)
        yield Choice(is_member @ vectors, is_correct, log_costs=0.0 if is_listed else np.log(cost) * has_wrong_value)


def _matches_labels(candidate: Candidate, labels: set[tuple[str, str]], candidates: list[Candidate]) -> bool:
    slot, name = candidate.slot, candidate.slot.schema.name
    if candidate.is_null:  # it claims only that the slot was mentioned, with none of the values found
        values = {(name, normalize_value(other.key)) for other in candidates if other.slot is slot and other.match}
        return any(label[0] == name and label not in values for label in labels)
    if slot.type and slot.type.type in ("date", "time"):  # a label for "tomorrow" depends on the day it was written
        return any(label_name == name for label_name, _ in labels)
    return (name, normalize_value(candidate.key)) in labels


def fit_log_linear(
    choices: Sequence[Choice],
    prior: Matrix,
    prior_strength: float | Matrix,
    start: Matrix | None = None,
    signs: Matrix | float = 0.0,
) -> Matrix:
    """Return the weights that maximize the weighted likelihood of the correct alternatives of `choices`.

    The penalty on a weight's distance from `prior` is `prior_strength`, scaled up for features of large magnitude.
    A weight never has the opposite sign of its entry in `signs`.
    """
    weights = _clip_signs(prior if start is None else start, signs)
    if not choices:
        return weights
    features, is_correct = (np.concatenate(arrays) for arrays in list(zip(*choices, strict=True))[:2])
    sizes = [len(choice.is_correct) for choice in choices]
    starts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(choices)), sizes)
    choice_weights = np.array([choice.weight for choice in choices])
    log_costs = np.concatenate([np.zeros(size) + choice.log_costs for size, choice in zip(sizes, choices, strict=True)])
    ridge = prior_strength * (1 + (features**2).mean(axis=0))

    def compute_softmax(scores: Matrix) -> tuple[Matrix, Matrix]:
        peaks = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - peaks[owners])
        totals = np.add.reduceat(odds, starts)
        return odds / totals[owners], peaks + np.log(totals)

    def compute_loss(vector: Matrix) -> tuple[float, Matrix, Matrix]:
        scores = features @ vector + log_costs
        posteriors, log_total = compute_softmax(scores)
        targets, log_correct = compute_softmax(np.where(is_correct, scores, -np.inf))
        return choice_weights @ (log_total - log_correct) + ridge @ (vector - prior) ** 2 / 2, posteriors, targets

    loss, posteriors, targets = compute_loss(weights)
    for _ in range(MAX_ITERATION_COUNT):  # Fisher scoring with step halving
        gradient = features.T @ ((posteriors - targets) * choice_weights[owners]) + ridge * (weights - prior)
        centered = features - np.add.reduceat(features * posteriors[:, None], starts)[owners]
        hessian = (centered.T * (posteriors * choice_weights[owners])) @ centered + np.diag(ridge)
        is_free, step = (weights != 0) | (signs * gradient <= 0), np.zeros_like(weights)
        step[is_free] = np.linalg.solve(hessian[np.ix_(is_free, is_free)], gradient[is_free])
        while (attempt := compute_loss(_clip_signs(weights - step, signs)))[0] > loss and np.abs(step).max() > 1e-3:
            step /= 2
        weights, (loss, posteriors, targets) = _clip_signs(weights - step, signs), attempt
        if np.abs(step).max() < 1e-2:
            break
    return weights


def _clip_signs(weights: Matrix, signs: Matrix | float) -> Matrix:
    return np.where(signs * weights < 0, 0.0, weights)
