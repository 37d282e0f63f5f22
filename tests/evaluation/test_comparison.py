import re

import msgspec
import pytest
from answers import build_result
from sklearn.metrics import f1_score

import mondegreen
from corpus import build_nbest_records
from mondegreen import MondegreenError, Record
from mondegreen.cli.tables import format_validation_scores, print_report
from mondegreen.evaluation.report import evaluate_results

TRANSCRIPT = "a b c d e f g h i j k l"
# Edit distance, number of hypotheses; the expected domain, the model's and the baseline's.
ROWS = [
    (0, 1, "x", "x", "x"),
    (0, 1, "y", "x", "y"),
    (1, 2, "x", "x", "y"),
    (1, 2, "y", "y", "y"),
    (3, 2, "y", "y", "x"),
    (3, 5, "x", "y", "x"),
    (10, 5, "x", "y", "y"),
    (12, 5, "y", "y", "x"),
]


def build_spoken_record(distance, hypotheses=1, **labels):
    return Record(text=TRANSCRIPT, hypotheses=hypotheses * (TRANSCRIPT[2 * distance :],), **labels)


@pytest.fixture(scope="module")
def report():
    records = [
        build_spoken_record(distance, count, domain=expected, intent="i") for distance, count, expected, _, _ in ROWS
    ]
    results, baseline_results = ([build_result(["i"], domain=row[column]) for row in ROWS] for column in (3, 4))
    no_domain = build_result(["wrong"], domain="x")
    return evaluate_results(
        [*records, build_spoken_record(2, intent="i")], [*results, no_domain], against=[*baseline_results, no_domain]
    )


def test_the_three_sets(report):
    breakdown = report.against.breakdown
    subsets = breakdown.full, breakdown.asr_error, breakdown.nlu_asr_error
    assert breakdown.measure == "domain"
    assert [(row.n, row.error, row.other_error, row.gain.points, row.repaired, row.introduced) for row in subsets] == [
        (8, 37.5, 50, 12.5, 3, 2),
        (6, 33.33, 66.67, 33.33, 3, 1),
        (4, 25, 100, 75, 3, 0),
    ]
    _, _, expected, results, baseline_results = zip(*ROWS[2:], strict=True)
    assert breakdown.asr_error.macro_f1 == round(100 * f1_score(expected, results, average="macro"), 2)
    assert breakdown.asr_error.other_macro_f1 == round(100 * f1_score(expected, baseline_results, average="macro"), 2)


def test_gains_by_distance_and_by_number_of_hypotheses(report):
    def get_gains(bins):
        return [(row.low, row.high, row.figures.n, row.figures.gain.points) for row in bins]

    breakdown = report.against.breakdown
    assert get_gains(breakdown.by_distance) == [(1, 1, 2, 50), (3, 3, 2, 0), (10, 12, 2, 50)]
    assert get_gains(breakdown.up_to_distance) == [(1, 1, 2, 50), (1, 3, 4, 25), (1, 12, 6, 33.33)]
    assert get_gains(breakdown.by_hypotheses) == [(1, 1, 2, -50), (2, 2, 3, 66.67), (5, 5, 3, 0)]


def test_without_domains_exact_match_decides():
    rows = 30 * [(1, "a", "b")] + 10 * [(1, "b", "b")] + 5 * [(0, "b", "a")] + 55 * [(0, "a", "a")]
    results, baseline_results = ([build_result([row[column]]) for row in rows] for column in (1, 2))
    comparison = evaluate_results(
        [build_spoken_record(row[0], domain=None, intent="a") for row in rows], results, against=baseline_results
    ).against
    assert (comparison.recognition_errors, comparison.repaired, comparison.recovered) == (40, 30, 75)
    assert comparison.introduced == 5
    gain = comparison.exact_gain  # the paired standard error is 5.4 points
    assert (gain.points, gain.low, gain.high) == (25, pytest.approx(14.5, abs=2), pytest.approx(35.5, abs=2))
    breakdown = comparison.breakdown
    assert (breakdown.measure, breakdown.full.gain, breakdown.full.macro_f1) == ("exact", gain, None)
    assert breakdown.nlu_asr_error.gain.points == comparison.recovered


def test_typed_text_has_no_recognition_tables(capsys):
    report = evaluate_results([Record(text="hi", intent="a")], [build_result(["a"])], against=[build_result()])
    assert report.against.breakdown.asr_error.gain is None
    print_report(report)
    assert re.findall("(?m)^Exact-match.*", capsys.readouterr().out) == ["Exact-match error rate"]


def test_the_tables_show_the_figures(report, capsys):
    print_report(report)
    printed = capsys.readouterr().out
    assert re.search(r"NLU-ASR error +4 +25.00 +100.00 +\+75.00 .* 3 / 0", printed)
    assert re.search(r"10-12 +2 +50.00 +100.00 +\+50.00", printed)
    assert re.search(r"calibration error +0.4444", printed)


def test_saved_results_give_the_models_own_report(list_model):
    model, records = list_model, [Record(text="not labeled"), *build_nbest_records(20, seed=3)]
    results = list(model.parse_many(records))
    assert evaluate_results(records, results, against=results) == mondegreen.evaluate(model, records, against=model)


@pytest.mark.parametrize(
    ("ids", "message"), [([1], "results end after 1"), ([1, 2, 3], "records end after 2"), ([2, 1], "different ids")]
)
def test_results_must_match_their_records(ids, message):
    records = [Record(id=number, text="hi", intent="a") for number in (1, 2)]
    with pytest.raises(MondegreenError, match=message):
        evaluate_results(records, [msgspec.structs.replace(build_result(), id=number) for number in ids])


def test_scores_from_an_earlier_release_still_print():
    scores = {"n": 40, "intent": 95.0, "exact": 90.0}
    assert "exact match" in format_validation_scores(scores)
    assert format_validation_scores(scores | {"calibration_error": 0.0123}).endswith("calibration error 0.012.")
