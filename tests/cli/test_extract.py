import json

import pytest
from typer.testing import CliRunner

from mondegreen.cli.app import app

ORDER = json.dumps({"type": "code", "pattern": r"[A-Z]{2}-\d{4}"})


def run_extract(*arguments, input=None):
    result = CliRunner().invoke(app, ["extract", *map(str, arguments)], input=input, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_an_entry_is_a_type_or_json():
    status, (slot,) = run_extract("date", "übermorgen", "--language", "de", "--now", "2027-03-03")
    assert (status, slot["value"]) == (0, "2027-03-05")
    assert run_extract(ORDER, "k d one two three", "k d one two three four")[1][0]["value"] == "KD-1234"
    assert run_extract(ORDER, "hello") == (0, [None])


def test_an_entry_is_a_slot_of_merged_catalogs(tmp_path):
    (tmp_path / "catalog.yaml").write_text("caller: {type: name}")
    (tmp_path / "names.txt").write_text("Beth Allen\nHugh Fairweather\n")
    options = ["--catalog", tmp_path / "catalog.yaml", "--catalog", f"caller={tmp_path / 'names.txt'}", "--closed"]
    assert run_extract("caller", "B ET h a ll e n", *options)[1][0]["value"] == "Beth Allen"
    assert run_extract("caller", "Tom Jones", *options) == (0, [None])


def test_each_record_gives_a_line_with_its_own_reference_time(tmp_path):
    records = [{"hypotheses": ["tomorrow"], "now": "2030-01-01"}, {"hypotheses": []}, {"text": "tomorrow"}]
    (tmp_path / "turns.jsonl").write_text("\n".join(map(json.dumps, records)))
    _, slots = run_extract("date", "--input", tmp_path / "turns.jsonl", "--now", "2027-03-03")
    assert [slot and slot["value"] for slot in slots] == ["2030-01-02", None, "2027-03-04"]


@pytest.mark.parametrize(("claim", "status"), [("KD-1234", 0), ("KD-1284", 1)])
def test_the_exit_status_tells_whether_a_claim_is_accepted(claim, status):
    exit_code, (check,) = run_extract(ORDER, "k d 1 2 3 4", "--verify", claim)
    assert (exit_code, check["accepted"]) == (status, status == 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["date"], "either hypotheses"),
        (["{type", "x"], "in JSON"),
        (["date", "--input=-", "--verify=x"], "one utterance"),
    ],
)
def test_bad_usage_names_its_cause(arguments, message):
    assert message in str(CliRunner().invoke(app, ["extract", *arguments]).exception)
