import json
import subprocess
import sys
from pathlib import Path

import pytest
from answers import build_result, join_results

from corpus import write_records
from mondegreen import MondegreenError
from mondegreen.cli.tables import print_report
from mondegreen.evaluation.report import evaluate_results

SCORER = Path(__file__).parents[3] / "shared" / "tools" / "score_commands.py"


def build_labels(intent, *rooms):
    return {"intent": intent, "slots": [{"name": "room", "value": room} for room in rooms]}


def build_command(intent, *rooms):
    return build_result([intent], [("room", room) for room in rooms])


REJECTED = build_result(reason="negated")
BOTH = build_labels(["on", "off"], "hall", "den")
ORDERED = BOTH | {"commands": [build_labels("on", "hall"), build_labels("off", "den")]}
CASES = [
    (build_labels("on", "Hall"), build_command("on", "hall"), "right"),
    (build_labels("on", "hall"), build_command("on", "den"), "wrong"),
    (build_labels("on", "hall"), build_command("on"), "wrong"),
    (build_labels("on", "hall"), build_command("off", None), "refused"),
    (build_labels("on", "hall"), build_result([], [("room", "hall")]), "refused"),
    (build_labels("on", "hall"), REJECTED, "refused"),
    (build_labels(None), REJECTED, "right"),
    (build_labels(None), build_command("on"), "wrong"),
    (build_labels(None) | {"accepted_intents": ["cancel"]}, build_command("cancel"), "right"),
    (ORDERED, join_results(build_command("on", "hall"), build_command("off", "den")), "right"),
    (ORDERED, join_results(build_command("on", "den"), build_command("off", "hall")), "wrong"),
    (build_labels("on", "hall", "den"), join_results(build_command("on", "hall"), build_command("on", "den")), "wrong"),
]
PARTLY_LABELED_CASES = [
    (BOTH, join_results(build_command("on", "hall"), build_command("off", "den")), "right"),
    (build_labels([], "hall"), build_result([], [("room", "den")]), "wrong"),
    (build_labels([], "hall"), REJECTED, "refused"),
    ({"intent": "on"}, build_command("on", "den"), "right"),
    ({"domain": "home"}, build_result(domain="phone"), "wrong"),
    ({"domain": "home"}, REJECTED, "refused"),
]
RECORDS = [{"text": "", **labels} for labels, _, _ in CASES]
RESULTS = [result for _, result, _ in CASES]


@pytest.mark.parametrize(("labels", "result", "expected"), CASES + PARTLY_LABELED_CASES)
def test_each_result_has_one_verdict(labels, result, expected):
    metrics = evaluate_results([{"text": "", **labels}], [result]).overall.to_dict()
    assert [verdict for verdict in ("right", "refused", "wrong") if metrics[verdict]] == [expected]


def test_rejections_are_counted_by_reason(capsys):
    report = evaluate_results(RECORDS, RESULTS)
    assert report.to_dict()["reasons"] == {"negated": {"right": 1, "refused": 1}}
    print_report(report)
    assert "negated" in capsys.readouterr().out


def test_malformed_commands_name_their_record():
    with pytest.raises(MondegreenError, match="\"commands\" of the record 'a7'"):
        evaluate_results([{"id": "a7", "text": "", "intent": "on", "commands": "on"}], [build_command("on")])


@pytest.mark.skipif(not SCORER.exists(), reason="needs the reference scorer in ../shared")
def test_agrees_with_the_reference_scorer(tmp_path):
    cases = write_records(tmp_path / "cases", [record | {"id": "case-1"} for record in RECORDS])
    results = write_records(tmp_path / "results", [result.to_dict() for result in RESULTS])
    counts = subprocess.check_output([sys.executable, SCORER, cases, results], text=True).split()[-3:]
    metrics = evaluate_results(RECORDS, RESULTS).overall
    assert [round(share * metrics.n / 100) for share in (metrics.right, metrics.refused, metrics.wrong)] == [
        json.loads(count) for count in counts
    ]
