import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from answers import build_result
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import sequence_labeling
from sklearn.metrics import f1_score

import mondegreen
from corpus import build_nbest_records, write_records
from mondegreen import MondegreenError, Record, SlotLabel
from mondegreen.evaluation.chunks import chunk_f1
from mondegreen.evaluation.metrics import summarize_outcomes
from mondegreen.evaluation.outcomes import compare_result, measure_recognition
from mondegreen.evaluation.report import evaluate_results

SCORER = Path(__file__).parents[3] / "shared" / "tools" / "score.py"


def test_figures_worked_by_hand():
    pairs = [
        (Record(intent="a", slots=(SlotLabel("x", "Big Cat"),)), build_result(["a"], [("x", "big cat")])),
        (Record(intent=("a", "b"), slots=(SlotLabel("x", "big cat"),)), build_result(["a"], [("x", "big hat")])),
        (Record(intent=None, slots=()), build_result()),
        (Record(intent="a"), build_result(["a"], [("x", "not labelled, so not wrong")])),
    ]
    metrics = summarize_outcomes([compare_result(*pair) for pair in pairs])
    assert (metrics.intent, metrics.exact, metrics.slot_f1, metrics.item_f1) == (75, 75, 50, 72.73)
    assert metrics.slu_f1 == round(800 / (8 + 2 / 2 + 2 / 7), 2)
    assert metrics.domain_error is metrics.wer_first is None


def test_domain_figures_agree_with_scikit_learn():
    rng = random.Random(0)
    expected, predicted = rng.choices("abc", k=60), rng.choices("bcd", k=60)
    metrics = summarize_outcomes(
        [compare_result(Record(domain=t), build_result(domain=g)) for t, g in zip(expected, predicted, strict=True)]
    )
    assert metrics.domain_macro_f1 == round(100 * f1_score(expected, predicted, average="macro"), 2)
    assert metrics.domain_error == round(100 - 100 * f1_score(expected, predicted, average="micro"), 2)


def test_word_error_rates():
    records = [
        Record(text="call hugh now", hypotheses=("call you", "call you now")),
        Record(text="whats up", hypotheses=("What's up?",)),
        Record(text="hi", hypotheses=()),
    ]
    recognitions = [measure_recognition(record) for record in records]
    assert [item.has_asr_error for item in recognitions] == [True, False, True]
    metrics = summarize_outcomes([], recognitions)
    assert (metrics.wer_first, metrics.wer_best) == (50, 33.33)


TAG = st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"])


@given(st.lists(st.lists(st.tuples(TAG, TAG), min_size=1), min_size=1))
def test_chunk_f1_agrees_with_seqeval(utterances):
    sides = [[[tags[side] for tags in utterance] for utterance in utterances] for side in (0, 1)]
    chunks = [[sequence_labeling.get_entities(tags) for tags in side] for side in sides]
    expected = 100 * sequence_labeling.f1_score(*sides, zero_division=0)
    assert (chunk_f1(*chunks) or 0) == pytest.approx(expected, abs=0.0051)


def test_calibration_and_coverage_worked_by_hand():
    predictions = [(1.0, "a"), (0.95, "a"), (0.95, "b"), (0.5, "a"), (0.0, "b")]
    report = evaluate_results(
        5 * [Record(text="", intent="a")], [build_result([i], confidence=c) for c, i in predictions]
    )
    assert report.overall.calibration_error == round((abs(2.9 - 2) + abs(0.5 - 1) + 0) / 5, 4)
    assert report.misheard.calibration_error is None
    curve = {point.threshold: (point.coverage, point.accuracy) for point in report.coverage}
    assert [curve[threshold] for threshold in (0, 0.5, 0.6, 0.99)] == [(100, 60), (80, 75), (60, 66.67), (20, 100)]


def test_a_wrong_domain_counts_against_the_confidence():
    outcome = compare_result(Record(domain="d", intent="a"), build_result(["a"], domain="e"))
    assert summarize_outcomes([outcome]).calibration_error == 1


def test_a_model_gains_nothing_on_itself(list_model):
    report = mondegreen.evaluate(list_model, build_nbest_records(50, seed=7), against=list_model)
    assert report.to_dict()["against"]["exact_gain"] == {"points": 0, "low": 0, "high": 0}
    assert 0 < report.misheard.n < report.overall.n == 50


def test_unlabelled_records_cannot_be_scored(list_model):
    with pytest.raises(MondegreenError, match="no labelled record"):
        mondegreen.evaluate(list_model, [{"text": "hi"}])


@pytest.mark.skipif(not SCORER.exists(), reason="needs the reference scorer in ../shared")
def test_agrees_with_the_reference_scorer(list_model, typed_model, tmp_path):
    records = build_nbest_records(200, seed=8)
    for record in records[::3]:
        record["slots"] = [{"name": "food", "value": "thai green"}]
    for record in records[::7]:
        record["intent"] = "bye"
    files = [write_records(tmp_path / "gold", records)]
    for name, model in (("ours", list_model), ("theirs", typed_model)):
        files.append(write_records(tmp_path / name, [item.to_dict() for item in model.parse_many(records)]))
    expected = json.loads(subprocess.check_output([sys.executable, SCORER, *files]))
    report = mondegreen.evaluate(list_model, records, against=typed_model)
    actual = report.overall.to_dict() | {"recovered": report.against.recovered}
    keys = "n", "intent", "slot_f1", "item_f1", "exact", "slu_f1", "recovered"
    assert [actual[key] for key in keys] == [expected[key] for key in keys]
