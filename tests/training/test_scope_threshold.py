import numpy as np
import pytest
from msgspec.structs import replace

from corpus import build_utterances
from mondegreen import Record
from mondegreen.augmentation.out_of_scope import sample_near_domain
from mondegreen.inference.decoder import Decoder
from mondegreen.inference.manifest import Calibration, Labels, Manifest, SlotSchema
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.prediction import NetworkPrediction
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.training.scope_threshold import fit_scope_weights
from mondegreen.training.split import split_folds

MANIFEST = Manifest("merged", Labels([], ["pay", "stop"], [], [], 0, False, False, False, {}), is_quantized=True)


def build_prediction(similarity, intent="pay"):
    record, nbest = Record(text="pay it", intent=intent), compute_rank_posteriors([("pay", "it")])
    return NetworkPrediction(record, nbest, [], [9.0, 0.0], 1.0, [], [], [-similarity])


def get_reasons(held_out, similarities, *, posterior=0.9, threshold=0.01, is_large=False):
    weights = fit_scope_weights(held_out, MANIFEST, is_large)
    calibration = Calibration(scope_weights=weights)
    estimator = Decoder(MANIFEST, GraphemeToPhoneme("en")).confidence

    def get_reason(prediction):
        in_scope = estimator.compute_in_scope_probability(prediction, calibration)
        return estimator.assess_command(prediction, posterior, in_scope, (), calibration, threshold)[1]

    return [get_reason(build_prediction(value)) for value in similarities]


SIMILARITIES = np.linspace(0.2, 1.0, 200)
HELD_OUT = [build_prediction(value) for value in SIMILARITIES]


@pytest.mark.parametrize(("is_large", "expected_count"), [(False, 8), (True, 2)])
def test_threshold_rejects_a_fixed_fraction_of_held_out_examples(is_large, expected_count):
    assert get_reasons(HELD_OUT, SIMILARITIES, is_large=is_large).count("out_of_scope") == expected_count


def test_examples_with_the_wrong_intent_do_not_lower_the_threshold():
    misclassified = [build_prediction(0.0, intent="stop")] * 50
    assert get_reasons(HELD_OUT + misclassified, SIMILARITIES) == get_reasons(HELD_OUT, SIMILARITIES)


def test_near_duplicates_are_held_out_together():
    topics = ["invoice", "parcel", "refund", "voucher", "warranty", "pillow", "blanket", "address"]
    records = [{"text": f"{topic} {ending}", "intent": "ask"} for topic in topics for ending in ("please", "now")]
    folds = split_folds(build_utterances(records), 3, seed=0)
    assert len(folds) == 3
    for train_set, validation_set in folds:
        assert len(validation_set) == 4
        assert {u.transcript[0] for u in train_set}.isdisjoint(u.transcript[0] for u in validation_set)


def test_near_domain_negatives_keep_the_wording_and_replace_the_keywords():
    examples = [((*words, topic), topic) for topic in ("balance", "pin") for words in [("show", "my"), ("get", "the")]]
    negatives = sample_near_domain(examples, "en-GB", 4)
    assert [words[:2] for words in negatives] == [words[:2] for words, _ in examples]
    assert {"balance", "pin"}.isdisjoint(words[2] for words in negatives)
    assert sample_near_domain(examples, "de", 4) == []


def test_open_slots_lower_the_threshold():
    slots = [SlotSchema("payee", None, True, ["pay"])]
    manifest = replace(MANIFEST, labels=replace(MANIFEST.labels, slots=slots))
    open_bias, closed_bias = (
        fit_scope_weights([replace(p, closed_fraction=fraction) for p in HELD_OUT], manifest, False)[0]
        for fraction in (0.0, 1.0)
    )
    assert open_bias > closed_bias + 1


def test_threshold_zero_disables_rejection_by_scope():
    assert get_reasons(HELD_OUT, [0.0]) + get_reasons(HELD_OUT, [0.0], threshold=0) == ["out_of_scope", None]


def test_uncertain_reading_of_a_typical_request_is_not_out_of_scope():
    assert get_reasons(HELD_OUT, [0.9], posterior=0.05) == [None]
    assert get_reasons(HELD_OUT, [0.9], posterior=0.05, threshold=0.5) == ["low_confidence"]


def test_out_of_scope_examples_raise_the_threshold():
    negatives = [build_prediction(0.245, intent=None)] * 30
    assert get_reasons(HELD_OUT, [0.245]) + get_reasons(HELD_OUT + negatives, [0.245]) == [None, "out_of_scope"]


def test_examples_from_templates_do_not_make_every_paraphrase_out_of_scope():
    assert get_reasons([build_prediction(1.4)] * 100, [0.8, 0.3]) == [None, "out_of_scope"]


def test_bare_value_is_in_scope_only_after_a_prompt(catalog_model):
    pipeline, calibration = catalog_model._pipeline, catalog_model._file.manifest.calibration
    strict = replace(calibration, scope_weights=(-99.0, *calibration.scope_weights[1:]))
    records = [Record(text="hue fair weather", context=context) for context in ("Who should I call?", None)]
    estimate = pipeline.decoder.confidence.compute_in_scope_probability
    assert [round(estimate(prediction, strict)) for prediction in pipeline.build_predictions(records)] == [1, 0]
