import json
import re
import shutil

import pytest
from answers import build_result

import mondegreen
from corpus import build_command_records, write_records
from mondegreen import Record, SlotLabel
from mondegreen.evaluation import error_analysis
from mondegreen.evaluation.calibration import ConfidenceBin
from mondegreen.evaluation.differences import iter_differences
from mondegreen.evaluation.error_analysis import Accuracies, ErrorPattern
from mondegreen.evaluation.page.error_rows import build_error_rows
from mondegreen.evaluation.page.plots import build_calibration_plot
from mondegreen.evaluation.page.render import evaluate_to_page

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><b>bold</b> {{ 7 * 7 }}"


class CallModel:
    """Understands "call NAME" in any hypothesis that it reads, and knows one name."""

    def parse_many(self, records, top=None):
        for record in records:
            names = [item.text[5:] for item in record.nbest[:top] if item.text.startswith("call ")]
            yield (
                build_result(["call"], [("contact", names[0])], confidence=0.9)
                if names
                else build_result(confidence=0.2, reason="out_of_scope")
            )

    def info(self):
        return {"threshold": 0.0}

    def knows(self, slot, value):
        return value == "hugh"


def build_call_record(name, *hypotheses, intent="call", **rest):
    slots = (SlotLabel("contact", name),)
    return Record(text=f"call {name}", hypotheses=hypotheses, intent=intent, slots=slots, **rest)


@pytest.fixture(scope="module")
def analyses():
    records = [
        build_call_record("hugh", "call hugh"),
        build_call_record("hugh", "cool hugh", "call hugh"),
        build_call_record("hugh", "Cool Hugh"),
        build_call_record("hugh", "call you"),
        build_call_record("hugh", "call you"),
        build_call_record("mia", "call mia"),
        build_call_record("mia", "call me a"),
        build_call_record("zed", "call said", catalog={"contact": ["zed"]}),
        build_call_record("hugh", "call hugh", intent="text"),
        Record(text="typed only", intent="call"),
    ]
    return error_analysis.analyze_records(CallModel(), records, list(CallModel().parse_many(records)))


@pytest.mark.parametrize(
    ("transcript", "hypothesis", "expected"),
    [
        ("Call Hugh Fair, now!", "call you fare now", [("Hugh Fair", "you fare")]),
        ("turn it off", "uh turn off", [("", "uh"), ("it", "")]),
        ("What's up?", "whats up", []),
        ("打给林晓雯", "打给林小文", [("晓雯", "小文")]),
        ("hello there", "", [("hello there", "")]),
    ],
)
def test_differences_index_the_original_strings(transcript, hypothesis, expected):
    spans = [(item.transcript, item.hypothesis) for item in iter_differences(transcript, hypothesis)]
    assert [(transcript[a.start : a.end], hypothesis[b.start : b.end]) for a, b in spans] == expected


def test_accuracy_by_what_is_read(analyses):
    assert error_analysis.compute_accuracies(analyses) == Accuracies(9, 800 / 9, 200 / 9, 300 / 9)
    by_distance = error_analysis.compute_accuracies_by_distance(analyses)
    assert {span.start: accuracies.n for span, accuracies in by_distance.items()} == {0: 3, 1: 5, 2: 1}
    assert by_distance[range(1, 2)] == Accuracies(5, 100, 0, 20)


def test_findings_come_worst_first(analyses):
    assert error_analysis.find_asr_confusions(analyses) == [
        ErrorPattern("hugh", "you", 2, 2),
        ErrorPattern("mia", "me a", 1, 1),
        ErrorPattern("zed", "said", 1, 1),
        ErrorPattern("call", "cool", 1, 2),
    ]
    assert error_analysis.find_missing_values(analyses) == [ErrorPattern("contact", "mia", 1, 2)]
    assert error_analysis.find_intent_confusions(analyses) == [
        ErrorPattern("call", "", 2, 9),
        ErrorPattern("text", "call", 1, 1),
    ]


def test_each_error_has_a_cause_and_its_differences_marked(analyses):
    rows = build_error_rows(analyses)
    assert " ".join(row.cause for row in rows) == "recogniser recogniser catalog recogniser model recogniser model"
    assert (rows[0].transcript, rows[0].hypothesis) == (
        [("call ", False), ("hugh", True)],
        [("call ", False), ("you", True)],
    )
    assert rows[0].predicted == [("call", False), ("contact = you", True)]


def test_a_page_for_typed_text_without_errors():
    _, html = evaluate_to_page(CallModel(), [Record(text="call hugh", intent="call")], unthresholded_model=CallModel())
    assert "cannot be measured" in html
    assert "every answer is right" in html
    assert "misheard" not in html


def test_the_recognizer_is_not_blamed_for_a_right_first_hypothesis_or_without_a_transcript():
    records = [build_call_record("hugh", "call hugh", "call you"), Record(hypotheses=("cool hugh",), intent="call")]
    results = [build_result(["call"], [("contact", "you")]), build_result(reason="out_of_scope")]
    analyses = error_analysis.analyze_records(CallModel(), records, results)
    assert [row.cause for row in build_error_rows(analyses)] == ["n-best", "unknown"]
    assert error_analysis.find_slot_errors(analyses) == [ErrorPattern("contact", "wrong value", 1, 1)]


def test_a_lower_threshold_shows_what_it_would_accept():
    class StrictModel(CallModel):
        def parse_many(self, records, top=None):
            return [build_result(confidence=0.9, reason="low_confidence") for _ in records]

        def info(self):
            return {"threshold": 0.95}

    records = [build_call_record("hugh", "call hugh"), build_call_record("hugh", "call you")]
    _, html = evaluate_to_page(StrictModel(), records, unthresholded_model=CallModel())
    text = " ".join(re.sub(r"<[^>]+>", " ", html).split())
    assert "0.9 1 +1 0 -2 1 +1 0.95 (current) 0 2 0" in text


def test_the_calibration_line_skips_bins_with_few_records():
    plot = build_calibration_plot([ConfidenceBin(1, 0.3, 1.0), ConfidenceBin(200, 0.9, 0.9)])
    small, large = plot.lines[-1].points
    assert (small.is_reliable, large.is_reliable, small.radius < large.radius) == (False, True, True)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_in_a_browser(cli, typed_model, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    slots = [{"name": MARKUP, "value": MARKUP}]
    marked_up = {"id": MARKUP, "context": MARKUP, "domain": MARKUP, "intent": MARKUP, "slots": slots}
    extra = [
        {"text": f"say {MARKUP}", "hypotheses": [MARKUP, MARKUP], **marked_up},
        {"text": "turn off the attic lights", "hypotheses": [], "intent": "lights_off"},
    ]
    data = [
        write_records(tmp_path / "test.jsonl", build_command_records()[:20]),
        write_records(tmp_path / "extra.jsonl", extra),
    ]
    process = cli("evaluate", "typed.mdg", *data, "--against", "typed.mdg", "--report", tmp_path / "out.html", "--json")
    assert json.loads(process.stdout) == mondegreen.evaluate(typed_model, data, against=typed_model).to_dict()

    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page, requests, errors = browser.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto((tmp_path / "out.html").as_uri())
        assert page.title() == "typed.mdg on test.jsonl, extra.jsonl"
        assert (page.locator("svg:visible").count(), page.locator("img, td div b").count()) == (3, 0)
        assert MARKUP in page.inner_text("#missing-values")
        assert "NLU-ASR error" in page.inner_text("body")

        rows = page.locator("#errors tbody tr:visible")
        row_count = rows.count()
        page.fill("#search", "BOLD onerror")
        assert (rows.count(), page.inner_text("#shown")) == (1, "1")
        assert rows.locator("[data-label=said]").inner_text() == f"say {MARKUP}"
        assert rows.locator("[data-label=said] mark").all_inner_texts() == ["say"]
        page.fill("#search", "")
        assert rows.count() == row_count > 1
        assert ([url.partition("#")[0] for url in requests], errors) == ([page.url], [])

        page.fill("#search", "rejected silence")
        assert "attic" in rows.inner_text()
        page.locator("#causes a").first.click()
        assert page.input_value("#search").startswith("cause:")
        assert f": {rows.count()} of" in page.locator("#causes a").first.inner_text()
        page.go_back()
        playwright.expect(page.locator("#search")).to_have_value("rejected silence")
        page.goto("about:blank")
        page.go_back()
        playwright.expect(rows).to_have_count(1)

        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert rows.locator("td").nth(1).bounding_box()["width"] > 300
