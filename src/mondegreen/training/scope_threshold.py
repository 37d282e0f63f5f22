"""Set the scope threshold from held-out in-scope examples, and from out-of-scope ones if there are any."""

from collections.abc import Sequence

import numpy as np

from mondegreen.inference.confidence import build_scope_features, is_prompt_answer
from mondegreen.inference.manifest import Labels, Manifest
from mondegreen.inference.prediction import NetworkPrediction

# The scope score's weights for `build_scope_features`, after its bias. A typical in-scope request scores about 1.2.
PRETRAINED_WEIGHTS = (1.0, 0.3, 0.06, 0.3)
FROM_SCRATCH_WEIGHTS = (0.4, 0.9, 0.12, 0.3)
# The slope of the in-scope logit in the score.
STEEPNESS = 14.0
# The fraction of the held-out examples with the right intent that fall below the threshold.
REJECTION_RATE = 0.04
# With slots, a low score more often comes from an unusual value. With much data, less traffic is out of scope.
LOW_REJECTION_RATE = 0.006
MAX_RATE_INCREASE = 0.03
# Real requests have more new values than held-out examples, whose values also reach the other folds.
NEW_VALUE_MARGIN = 0.06
# Added in proportion to the slots with no list or type, whose values can be any words and dominate the similarity.
OPEN_VALUE_MARGIN = 0.12
# Examples from templates all score high, and real requests do not. Above these, the examples are no guide.
MAX_THRESHOLD, MAX_THRESHOLD_WITH_SLOTS = 0.8, 0.55
MIN_EXAMPLE_COUNT, DEFAULT_THRESHOLD = 10, 0.5


def fit_scope_weights(
    predictions: Sequence[NetworkPrediction], manifest: Manifest, is_large: bool
) -> tuple[float, ...]:
    """Return logistic weights for `build_scope_features`, with a probability of 0.5 at the threshold."""
    labels, weights = manifest.labels, PRETRAINED_WEIGHTS if manifest.is_quantized else FROM_SCRATCH_WEIGHTS
    predictions = [prediction for prediction in predictions if not is_prompt_answer(prediction)]
    scores = np.array([np.dot(build_scope_features(p, labels)[1:], weights) for p in predictions])
    gains = np.array([_compute_rejection_gain(prediction, labels) for prediction in predictions])
    threshold, right_scores = DEFAULT_THRESHOLD, scores[gains < 0]
    if len(right_scores) >= MIN_EXAMPLE_COUNT:
        rate = LOW_REJECTION_RATE if labels.slots or is_large else REJECTION_RATE
        # The mean of the neighboring quantiles varies less with the sample than one quantile does.
        quantiles = np.quantile(right_scores, np.linspace(0.5, 1.5, 11) * rate)
        margin, limit = (NEW_VALUE_MARGIN, MAX_THRESHOLD_WITH_SLOTS) if labels.slots else (0, MAX_THRESHOLD)
        open_margin = OPEN_VALUE_MARGIN * (1 - predictions[0].closed_fraction) if labels.slots else 0
        threshold = min(quantiles.mean() - margin - open_margin, limit)
        # Out-of-scope examples can raise it, as far as that makes more held-out decisions right.
        if (gains > 0).any():
            highest = min(np.quantile(right_scores, rate + MAX_RATE_INCREASE) - margin, limit + margin)
            options = np.linspace(threshold, max(threshold, highest), 10)
            threshold = options[np.argmax((scores < options[:, None]) @ gains)]
    return tuple(np.round(STEEPNESS * np.array([-threshold, *weights]), 4).tolist())


def _compute_rejection_gain(prediction: NetworkPrediction, labels: Labels) -> int:
    """Return 1 if rejecting `prediction` corrects an error, -1 if it may lose a right answer, and otherwise 0."""
    record, index = prediction.record, int(np.argmax(prediction.intent_logits or [0]))
    intent = labels.intents[index] if index < len(labels.intents) else None
    if record.is_in_scope:
        return -(intent is None or intent in record.intents)
    return intent is not None and (not labels.is_multilabel or prediction.intent_logits[index] > 0)
