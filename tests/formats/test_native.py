import json

import pytest

from mondegreen import MondegreenError, Record
from mondegreen.formats.reading import iter_records, read_training_data
from mondegreen.records import SlotLabel

EXAMPLE = {"text": "ring gran", "intent": "call"}


@pytest.mark.parametrize(
    ("entities", "expected"),
    [
        ([{"entity": "contact", "value": "Gran", "start": 5, "end": 9}], SlotLabel("contact", "Gran", 5, 9)),
        ([{"entity": "contact", "role": "to", "start": 5, "end": 9}], SlotLabel("contact:to", "gran", 5, 9)),
        ([{"Label": "contact", "Text": "gran"}], SlotLabel("contact", "gran")),
        ([[5, 9, "contact"]], SlotLabel("contact", "gran", 5, 9)),
        ({"line": 2}, SlotLabel("line", "2")),
    ],
)
def test_entities_are_read_as_slots(entities, expected):
    records = iter_records([EXAMPLE | {"entities": entities}, {"text": "ring gran", "Entities": entities}])
    assert [record.slots for record in records] == 2 * [(expected,)]


def test_an_empty_entity_list_labels_only_a_record_with_an_intent():
    labeled, unlabeled = read_training_data([EXAMPLE | {"entities": []}, {"text": "hi", "entities": []}]).records
    assert (labeled.slots, unlabeled.is_labeled) == ((), False)


def test_keys_are_read_in_any_letter_case(tmp_path):
    lines = [{"text": "hi", "Intent": "greet", "slots": []}, {"Text": "hi", "INTENT": "greet", "Slots": []}]
    (path := tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert list(read_training_data(path).records) == 2 * [Record(text="hi", intent="greet", slots=())]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (EXAMPLE | {"entities": ["gran"]}, '"entities" has the entry gran'),
        (EXAMPLE | {"Intent": "greet"}, "two spellings"),
        ({"text": "hi", "label": "greet"}, 'rename the key to "intent"'),
        ({"text": "hi", "intents": ["greet"], "slots": []}, 'rename the key to "intent"'),
    ],
)
def test_a_label_that_training_would_lose_is_an_error(record, cause):
    with pytest.raises(MondegreenError, match=f"record 1: .*{cause}"):
        read_training_data([record])


def test_a_request_may_use_those_keys_for_other_things():
    assert list(iter_records([{"text": "hi", "label": "inbox", "entities": ["x"]}])) == [Record(text="hi")]
