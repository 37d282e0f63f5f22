"""Samples written from the vendors' specifications, each beside its expected reading. They are kept apart."""

import json
import os
from pathlib import Path

import pytest

from mondegreen.formats.reading import read_training_data

SAMPLES = Path(os.environ.get("MONDEGREEN_FORMAT_SAMPLES", Path(__file__).parents[3] / "shared/formats/samples"))
CASES = [
    (sample, expected)
    for expected in sorted(SAMPLES.glob("*/*.expected.json"))
    for sample in sorted(expected.parent.glob(expected.name.removesuffix(".expected.json") + "*"))
    if sample != expected and sample.name.partition(".")[0] == expected.name.partition(".")[0]
]

pytestmark = pytest.mark.skipif(not CASES, reason="set MONDEGREEN_FORMAT_SAMPLES to the directory of samples")


@pytest.mark.parametrize("is_named", [False, True], ids=["by shape", "by name"])
@pytest.mark.parametrize(("sample", "expected"), CASES, ids=[f"{item.parent.name}/{item.name}" for item, _ in CASES])
def test_a_sample_reads_as_expected(sample, expected, is_named):
    format = sample.parent.name
    data = read_training_data(sample, format=format if is_named or format == "kaldi-text" else None)
    expectation = json.loads(expected.read_text(encoding="utf-8"))
    (check_utterances if isinstance(expectation, list) else check_examples)(data, expectation)


def check_utterances(data, utterances):
    for record, utterance in zip(data.records, utterances, strict=True):
        assert [(item.text, item.score) for item in record.nbest] == [
            (item["text"], item.get("score")) for item in utterance["hypotheses"]
        ]
        assert (record.text, record.id) == (utterance.get("text"), utterance.get("id", record.id))


def check_examples(data, expectation):
    canonical = {
        words: value for values in expectation["catalog"].values() for value in values for words in values[value]
    }

    def build_slot(name, value, start, end, role=None, group=None):
        return f"{name}:{role}" if role else name, canonical.get(value, str(value)), start, end

    expected = {
        (item["text"], item["intent"], tuple(build_slot(**s) for s in item["slots"]))
        for item in expectation["examples"]
    }
    actual = {
        (record.text, record.intent or None, tuple((s.name, s.value, s.start, s.end) for s in record.slots or ()))
        for record in data.records
    }
    # A template with a built-in number is filled here, though the file has no values for it.
    needs = {name for template in expectation.get("unexpanded", ()) for name in template["needs"]}
    assert {item for item in actual if not needs & {name for name, *_ in item[2]}} == expected
    for name, entity_type in (
        expectation.get("slot_types") or {entity_type: entity_type for entity_type in expectation["catalog"]}
    ).items():
        entry = data.catalog[name]
        entry = data.catalog[entry] if isinstance(entry, str) else entry
        if entity_type not in expectation["catalog"]:
            assert entry == {"type": "number"}
            continue
        items = [{"value": item, "synonyms": []} if isinstance(item, str) else item for item in entry["values"]]
        assert (
            expectation["catalog"][entity_type].items() <= {item["value"]: item["synonyms"] for item in items}.items()
        )
