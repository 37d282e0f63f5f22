import pytest

from mondegreen import Record
from mondegreen.inference.confidence import ConfidenceEstimator
from mondegreen.inference.manifest import Calibration, Labels, Manifest
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.prediction import NetworkPrediction
from mondegreen.inference.statistics import CarrierModel
from mondegreen.results import Command, Intent, Result
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.training.calibration import _fit_confidence

MANIFEST = Manifest("merged", Labels([], ["pay", "stop"], [], [], 0, False, True, False, {}))
ESTIMATOR = ConfidenceEstimator(MANIFEST, CarrierModel(MANIFEST.statistics, GraphemeToPhoneme("en")))


def build_outcomes(intent, posterior, right_count):
    """Return 200 (prediction, result) pairs whose results have `intent`, of which `right_count` are right."""
    intents = (Intent(intent, posterior),) if intent else ()
    commands = (Command(intent, intents, (), posterior),) if intent else ()
    result = Result(None, not intent, None, intent, posterior, intents, intents, (), None, commands)
    records = [Record(text="it", intent=intent if index < right_count else "stop") for index in range(200)]
    nbest = compute_rank_posteriors([("it",)])
    return [(NetworkPrediction(record, nbest, [], [], 1.0, [], [], []), result) for record in records]


def test_overconfident_refusals_do_not_distort_the_confidence_of_actions():
    outcomes = build_outcomes("pay", 0.95, 190) + build_outcomes("pay", 0.3, 60) + build_outcomes("pay", 0.6, 120)
    outcomes += build_outcomes(None, 0.999, 120) + build_outcomes(None, 0.99, 120)
    calibration, _ = _fit_confidence(outcomes, ESTIMATOR, Calibration())
    for posterior in (0.3, 0.6, 0.95):
        confidence, _ = ESTIMATOR.assess_command(outcomes[0][0], posterior, 1.0, (), calibration, 0)
        assert confidence == pytest.approx(posterior, abs=0.02)
    assert ESTIMATOR.assess_no_action(0.99, calibration) < 0.8
