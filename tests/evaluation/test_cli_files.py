"""The file handling of `mondegreen evaluate` and `mondegreen review`."""

import json
import shutil

import pytest

from corpus import write_records
from mondegreen import MondegreenError
from mondegreen.cli.commands.evaluate import evaluate
from mondegreen.cli.commands.review import review

VALID_RECORD = {"text": "call hugh", "intent": "call"}


@pytest.fixture
def model_path(model_directory):
    return model_directory / "typed.mdg"


@pytest.mark.parametrize("source", ["typed.mdg", "calls.jsonl"])
@pytest.mark.parametrize("is_input", [False, True])
def test_no_output_replaces_a_model_or_records(model_directory, model_path, tmp_path, source, is_input):
    target = shutil.copy(model_directory / source, tmp_path / "target.html")
    data = [str(target if is_input else write_records(tmp_path / "test.jsonl", [VALID_RECORD, {"text": "hi"}]))]
    with pytest.raises(MondegreenError, match=r"target\.html"):
        evaluate(model_path, data, report_path=target)
    with pytest.raises(MondegreenError, match=r"target\.html"):
        review(model_path, data, target)
    assert target.read_bytes() == (model_directory / source).read_bytes()


def test_a_report_replaces_a_previous_report_and_needs_an_html_suffix(model_path, tmp_path):
    data = [str(write_records(tmp_path / "test.jsonl", [VALID_RECORD]))]
    for _ in range(2):
        evaluate(model_path, data, report_path=tmp_path / "report.html")
    with pytest.raises(MondegreenError, match=r"ends in \.html"):
        evaluate(model_path, data, report_path=tmp_path / "other.jsonl")


@pytest.mark.parametrize("bad_keys", [{"catalog": {"planet": ["mars"]}}, {"expect": "planet"}])
def test_an_unusable_catalog_or_expect_is_a_bad_line(model_path, tmp_path, capfd, bad_keys):
    data = [str(write_records(tmp_path / "test.jsonl", [VALID_RECORD, VALID_RECORD | bad_keys, {"text": "hi"}]))]
    with pytest.raises(MondegreenError, match=r"test\.jsonl, line 2"):
        evaluate(model_path, data)
    with pytest.raises(MondegreenError, match=r"test\.jsonl, line 2"):
        review(model_path, data, tmp_path / "review.jsonl")
    evaluate(model_path, data, as_json=True, skip_bad=True)
    assert json.loads(capfd.readouterr().out)["overall"]["n"] == 1
