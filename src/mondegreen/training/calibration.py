"""Fit the ranker's slot weights, the scope threshold and the confidence to held-out predictions."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from mondegreen.evaluation.outcomes import compare_result
from mondegreen.inference.confidence import ConfidenceEstimator
from mondegreen.inference.decoder import Decoder
from mondegreen.inference.manifest import Calibration, Labels, Manifest
from mondegreen.inference.prediction import NetworkPrediction
from mondegreen.inference.probability import compute_logistic
from mondegreen.inference.ranker import Lattice
from mondegreen.results import Result
from mondegreen.text.tokenization import split_words
from mondegreen.training.calibration_examples import HeldOutPredictions
from mondegreen.training.ranker_fitting import fit_ranker
from mondegreen.training.regression import PRIOR_STRENGTH, Row, fit_logistic_regression
from mondegreen.training.scope_threshold import fit_scope_weights

MAX_SIMULATED_COUNT = 1_200
# A model's input comes from a recognizer, so simulated lists outnumber clean texts in the confidence's fit.
SIMULATED_PER_CLEAN_TEXT = 6
# The default threshold is half of this quantile of the confidence of results with the right intent.
THRESHOLD_QUANTILE = 0.005
MIN_THRESHOLD, MAX_THRESHOLD = 0.01, 0.2
MIN_SLOPE = 0.1
NO_ACTION_WEIGHT = slice(3, 4)
"""The confidence weight of the feature that marks a refusal."""


def fit_calibration(
    predictions: HeldOutPredictions, decoder: Decoder, manifest: Manifest, is_large: bool
) -> tuple[Calibration, list[Result]]:
    """Return the calibration of the model with `manifest`, and with it the results of `predictions.original`.

    `is_large` describes the training data.
    """
    original, simulated = ([p for p in part if any(p.nbest.words)] for part in predictions)
    scale = _fit_inverse_temperature(original + simulated[:MAX_SIMULATED_COUNT], manifest.labels)
    calibration = Calibration(intent_inverse_temperature=scale)
    if manifest.use_repair:
        calibration = replace(calibration, scope_weights=fit_scope_weights(original, manifest, is_large))
        # How often callers say a name that a catalog lacks is a prior that simulation cannot show, only distort.
        has_catalog = any(c.slot.catalog_index for prediction in original for c in prediction.candidates)
        weights = fit_ranker(original if has_catalog else original + simulated, decoder.get_ranker(calibration))
        calibration = replace(calibration, ranker_weights=weights)
    # The simulator's word error rate is 12%, and that of the development corpora's recognizers 18% or more. Dropping
    # half of the error-free lists narrows the gap, which would make the confidence too high.
    simulated = [p for n, p in enumerate(simulated) if n % 2 or p.nbest.words[0] != split_words(p.record.text or "")]
    simulated = _subsample_evenly(simulated, MAX_SIMULATED_COUNT)
    texts = [prediction for prediction in original if prediction.record.hypotheses is None]
    texts = _subsample_evenly(texts, len(simulated) // SIMULATED_PER_CLEAN_TEXT or len(texts))
    traffic = [prediction for prediction in original if prediction.record.hypotheses is not None] + texts + simulated
    # Parsing takes most of the time, and does not depend on the confidence weights.
    parses = {id(prediction): decoder.parse_lattice(prediction, calibration) for prediction in original}

    def decode_predictions(lattices: list[Lattice], calibration: Calibration) -> list[Result]:
        return [decoder.decode_prediction(p, calibration, parses=parses.get(id(p))) for p in lattices]

    decoded = zip(traffic, decode_predictions(traffic, calibration), strict=True)
    calibration, confidences = _fit_confidence(decoded, decoder.confidence, calibration)
    if manifest.use_repair:
        threshold = float(np.quantile(confidences or [0.0], THRESHOLD_QUANTILE)) / 2
        calibration = replace(calibration, threshold=round(min(max(threshold, MIN_THRESHOLD), MAX_THRESHOLD), 4))
    return calibration, decode_predictions(predictions.original, calibration)


def _subsample_evenly[T](items: list[T], count: int) -> list[T]:
    return items if len(items) <= count else [items[index * len(items) // count] for index in range(count)]


def _fit_confidence(
    decoded: Iterable[tuple[NetworkPrediction, Result]], estimator: ConfidenceEstimator, calibration: Calibration
) -> tuple[Calibration, list[float]]:
    """Return `calibration` with fitted confidence weights, and the confidences of the results with the right intent."""
    action_rows: list[Row] = []
    no_action_rows: list[Row] = []
    right_intent_rows: list[Row] = []
    for prediction, result in decoded:
        is_right = compare_result(prediction.record, result).is_right
        # The default weights leave the ranker's posterior as it is.
        if result.rejected:
            no_action_rows.append((estimator.build_features(result.confidence, None, ()), is_right, 1.0))
        # Held-out data has few out-of-scope records, so the in-scope probability is a fixed factor, and is not fitted.
        elif (in_scope := estimator.compute_in_scope_probability(prediction, calibration)) >= 0.5:
            posterior = min(result.confidence / in_scope, 1.0)
            row = estimator.build_features(posterior, prediction, result.slots), is_right, in_scope
            action_rows.append(row)
            if {intent.name for intent in result.intents} == set(prediction.record.intents):
                right_intent_rows.append(row)
    # A refusal's posterior says little about whether it is right, and would flatten the slope of the actions.
    offset, slope, *others = fit_logistic_regression(action_rows, calibration.confidence_weights)
    weights = fit_logistic_regression(no_action_rows, (offset, max(slope, MIN_SLOPE), *others), NO_ACTION_WEIGHT)
    confidences = [in_scope * compute_logistic(weights, features) for features, _, in_scope in right_intent_rows]
    return replace(calibration, confidence_weights=weights), confidences


def _fit_inverse_temperature(predictions: Sequence[NetworkPrediction], labels: Labels) -> float:
    labeled = [prediction for prediction in predictions if prediction.record.intent is not UNSET]
    if not labeled or not labels.intents:
        return 1.0
    logits = np.array([prediction.intent_logits for prediction in labeled])
    rows = [[*(name in p.record.intents for name in labels.intents), not p.record.intents] for p in labeled]
    targets = np.array(rows)[:, : labels.intent_width]

    def compute_loss(scale: float) -> float:
        scaled = logits * scale
        if labels.is_multilabel:
            log_likelihood = -np.logaddexp(0, np.where(targets, -scaled, scaled)).sum()
        else:
            shifted = scaled - scaled.max(1, keepdims=True)
            log_likelihood = (shifted - np.log(np.exp(shifted).sum(1, keepdims=True)))[targets].sum()
        return PRIOR_STRENGTH * np.log(scale) ** 2 - log_likelihood

    return round(min(np.geomspace(0.4, 2.5, 41).tolist(), key=compute_loss), 4)
