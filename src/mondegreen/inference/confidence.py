"""The in-scope probability, the calibrated confidence, and rejection.

Scope has its own score, so a request with one uncertain slot has a low confidence but is not out of scope.
"""

import math
from collections.abc import Sequence

from mondegreen.inference.manifest import Calibration, Labels, Manifest
from mondegreen.inference.prediction import NetworkPrediction
from mondegreen.inference.probability import compute_log, compute_logistic, logit, sigmoid, softmax
from mondegreen.inference.statistics import CarrierModel
from mondegreen.results import Reason, Slot
from mondegreen.text.non_speech import HallucinationFilter
from mondegreen.text.tokenization import split_words

_MIN_ANSWER_COVERAGE = 0.6
# Only for models without `scope_weights`: among unusual requests, out-of-scope ones still have the lower confidence.
_MIN_IN_DOMAIN_PROBABILITY = 0.05


class ConfidenceEstimator:
    def __init__(self, manifest: Manifest, carriers: CarrierModel) -> None:
        self._carriers = carriers
        self._labels, self._use_repair = manifest.labels, manifest.use_repair
        self._hallucinations = HallucinationFilter(manifest.hallucination_phrases, manifest.filled_pauses)

    def compute_in_scope_probability(self, prediction: NetworkPrediction, calibration: Calibration) -> float:
        """Return the probability that `prediction`, of an utterance or one segment, is a request that the model has."""
        if self._use_repair and self._is_hallucination(prediction):
            return 0.0
        if calibration.scope_weights:
            features = build_scope_features(prediction, self._labels)
            if features[-1] >= _MIN_ANSWER_COVERAGE and is_prompt_answer(prediction):
                return 1.0
            return compute_logistic(calibration.scope_weights, features)
        if calibration.ood_weights and prediction.ood_scores:
            in_domain = compute_logistic(calibration.ood_weights, _build_ood_features(prediction))
            return prediction.in_scope * max(in_domain, _MIN_IN_DOMAIN_PROBABILITY)
        if not (self._use_repair and prediction.domain_logits):
            return prediction.in_scope
        scale = calibration.intent_inverse_temperature
        return prediction.in_scope * max(softmax([logit * scale for logit in prediction.domain_logits]))

    def assess_command(
        self,
        prediction: NetworkPrediction,
        posterior: float,
        in_scope: float,
        slots: Sequence[Slot],
        calibration: Calibration,
        threshold: float,
    ) -> tuple[float, Reason | None]:
        """Return the confidence of a command with the ranker's `posterior`, and the reason to reject it, if any.

        `in_scope` is from `compute_in_scope_probability`. A `threshold` of 0 also switches off the rejection by scope.
        """
        if any(slot.match and slot.name == other.schema.name for other in prediction.expected for slot in slots):
            in_scope = 1.0
        accuracy = compute_logistic(calibration.confidence_weights, self.build_features(posterior, prediction, slots))
        confidence = in_scope * accuracy
        if threshold and calibration.scope_weights and in_scope < 0.5:
            return confidence, "out_of_scope"
        if confidence >= threshold:
            return confidence, None
        return confidence, "out_of_scope" if in_scope < min(accuracy, 0.5) else "low_confidence"

    def assess_no_action(self, posterior: float, calibration: Calibration) -> float:
        """Return the confidence that taking no action, which has the ranker's `posterior`, is right."""
        return compute_logistic(calibration.confidence_weights, self.build_features(posterior, None, ()))

    def build_features(
        self, posterior: float, prediction: NetworkPrediction | None, slots: Sequence[Slot]
    ) -> tuple[float, ...]:
        """Return the features of a command with `slots`, or of taking no action if `prediction` is `None`."""
        features = 1.0, logit(posterior), 4 * posterior * (1 - posterior)
        if prediction is None:
            return *features, 1.0, 0.0, 0.0, 0.0
        values = [split_words(slot.heard or "") for slot in slots]
        # A recognition error in an open value changes the value unnoticed, above all if no other hypothesis shows it.
        open_length = math.sqrt(sum([len(words) for words, slot in zip(values, slots, strict=True) if not slot.match]))
        # A word that no example has and no slot explains may be a misrecognized value.
        infos = map(self._carriers.get_word_info, set(prediction.nbest.words[0]).difference(*values))
        unknown_length = math.sqrt(sum([info.is_content and not info.max_rate for info in infos]))
        return *features, 0.0, open_length, open_length * (len(prediction.nbest.words) == 1), unknown_length

    def _is_hallucination(self, prediction: NetworkPrediction) -> bool:
        """Return whether every hypothesis is one. Otherwise the list is a misrecognition of something else."""
        texts = map(prediction.record.get_hypothesis_text, prediction.nbest.ranks)
        return all(map(self._hallucinations.is_hallucination, texts, prediction.nbest.words, strict=False))


def is_prompt_answer(prediction: NetworkPrediction) -> bool:
    """Return whether `prediction` is a bare value after a prompt, which need not resemble any example."""
    record = prediction.record
    return bool(record.context or record.expect) and _compute_value_coverage(prediction) >= _MIN_ANSWER_COVERAGE


def build_scope_features(prediction: NetworkPrediction, labels: Labels) -> tuple[float, ...]:
    """Return 1, the similarity to the examples, the best class's probability, the scope head's log probability, and
    the fraction of the words that a known value explains.
    """
    logits = prediction.intent_logits or prediction.domain_logits or [0.0]
    if labels.is_multilabel:  # as in the softmax, "no intent" is a class if the examples have it
        probability = sigmoid(abs(max(logits)) if labels.allows_no_intent else max(logits))
    else:
        probability = max(softmax(logits))
    similarity = -prediction.ood_scores[0] if prediction.ood_scores else 1.0
    return 1.0, similarity, probability, compute_log(prediction.in_scope), _compute_value_coverage(prediction)


def _compute_value_coverage(prediction: NetworkPrediction) -> float:
    """Return the largest fraction of the words that one catalog or typed value matches, less its phoneme errors."""
    coverage = 0.0
    for candidate in prediction.candidates:
        if candidate.match and (candidate.slot.catalog_index or candidate.slot.value_parser):
            error_rate = candidate.phonetic.distance / max(candidate.phonetic.length, 1) if candidate.phonetic else 0.0
            coverage = max(coverage, len(candidate.word_range) * (1 - error_rate))
    return min(coverage / max(len(prediction.nbest.words[0]), 1), 1.0)


def _build_ood_features(prediction: NetworkPrediction) -> tuple[float, ...]:
    class_distance, *distances = prediction.ood_scores
    logits = max(prediction.intent_logits), max(prediction.domain_logits, default=0.0)
    return 1.0, -class_distance, *logits, *[-distance for distance in distances]
