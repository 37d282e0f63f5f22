"""Duckling's entities, and the settings that are imported from a Rasa project."""

import json
import shutil

import pytest
from msgspec.structs import replace
from servers import StubModel, build_result, build_slot, create_client

from mondegreen import MondegreenError
from mondegreen.formats.reading import read_training_data

NOW = "2027-01-07T10:00"
SETTINGS = {
    "dimensions": ["amount-of-money", "time", "number", "duration"],
    "timezone": "Europe/London",
    "past_extents": {"history": ["point", "period"]},
}


def post_hypotheses(model, *hypotheses):
    with create_client(model) as client:
        response = client.post("/model/parse", json={"text": json.dumps({"hypotheses": hypotheses, "now": NOW})})
    return response.raise_for_status().json()


def parse_with_stub(text, intent="pay", *slots):
    return post_hypotheses(StubModel(build_result([intent], *slots), rasa=SETTINGS), text)


def build_typed_slot(name, value, heard, text):
    return replace(build_slot(name, value, heard, text.index(heard)), match=value and "type")


def get_values(message):
    return message["intent"]["name"], [(entity["entity"], entity["value"]) for entity in message["entities"]]


def test_money_has_ducklings_shape():
    assert parse_with_stub("send $12.50 please")["entities"] == [
        {
            "start": 5,
            "end": 11,
            "text": "$12.50",
            "value": 12.5,
            "confidence": 1.0,
            "additional_info": {"value": 12.5, "type": "value", "unit": "$"},
            "entity": "amount-of-money",
            "extractor": "DucklingEntityExtractor",
        }
    ]


@pytest.mark.parametrize(
    ("text", "intent", "name", "value", "info"),
    [
        ("pay sixty euros", "pay", "amount-of-money", 60, {"unit": "EUR"}),
        ("pay forty two", "pay", "number", 42, {"type": "value"}),
        ("pay tomorrow", "pay", "time", "2027-01-08T00:00:00.000+00:00", {"grain": "day", "type": "value"}),
        ("pay on june 5th at 3:30 pm", "pay", "time", "2027-06-05T15:30:00.000+01:00", {"grain": "minute"}),
        ("show last month", "history", "time", "2026-12-01T00:00:00.000+00:00", {"grain": "month", "type": "value"}),
        ("show june 5th", "history", "time", "2026-06-05T00:00:00.000+01:00", {"grain": "day"}),
        (
            "show between March 1st and March 15th",
            "history",
            "time",
            {"from": "2026-03-01T00:00:00.000+00:00", "to": "2026-03-16T00:00:00.000+00:00"},
            {"type": "interval", "from": {"value": "2026-03-01T00:00:00.000+00:00", "grain": "day"}},
        ),
        ("show since monday", "history", "time", {"from": "2027-01-04T00:00:00.000+00:00", "to": None}, {}),
        (
            "lock it for an hour and a half",
            "lock",
            "duration",
            90,
            {"unit": "minute", "minute": 90, "normalized": {"value": 5400, "unit": "second"}},
        ),
    ],
)
def test_each_dimension_has_its_name_value_and_additional_info(text, intent, name, value, info):
    (entity,) = parse_with_stub(text, intent)["entities"]
    assert (entity["entity"], entity["value"]) == (name, value)
    assert entity["additional_info"] | info == entity["additional_info"]


def test_of_two_amounts_only_the_models_choice_is_sent():
    text = "send fifty dollars plus the tip that makes sixty dollars"
    slot = build_typed_slot("amount-of-money", "60.00 USD", "sixty dollars", text)
    assert get_values(parse_with_stub(text, "pay", slot)) == ("pay", [("amount-of-money", 60)])
    assert get_values(parse_with_stub(text, "pay")) == ("nlu_fallback", [])


@pytest.mark.parametrize(
    ("reason", "hypotheses", "expected"),
    [
        ("out_of_scope", ["fifty dollars", "$50"], [("amount-of-money", 50)]),
        ("low_confidence", ["fifty dollars", "fifteen dollars"], []),
        ("negated", ["don't send fifty dollars"], []),
    ],
)
def test_a_rejected_message_fills_a_form_only_with_an_undisputed_value(reason, hypotheses, expected):
    model = StubModel(replace(build_result([]), reason=reason), rasa=SETTINGS)
    assert get_values(post_hypotheses(model, *hypotheses)) == ("nlu_fallback", expected)


@pytest.mark.parametrize(("intent", "expected_intent"), [("history", "history"), ("pay", "nlu_fallback")])
def test_an_unfamiliar_period_is_read_as_one_from_the_examples(intent, expected_intent):
    class KnownPeriodModel(StubModel):
        def parse_many(self, records):
            return [self.result if records[0].nbest[0].text == text else build_result([])]

    text = "last month at ikea"
    slots = build_typed_slot("date", "2026-12", "last month", text), build_slot("shop", "Ikea", "ikea", 14)
    settings = SETTINGS | {"period_phrase": "last month", "period_intents": ["history"]}
    message = post_hypotheses(KnownPeriodModel(build_result([intent], *slots), rasa=settings), "since monday at ikea")
    assert message["intent"]["name"] == expected_intent
    if expected_intent == "history":
        assert [message["text"][e["start"] : e["end"]] for e in message["entities"]] == ["since monday", "ikea"]
        assert message["entities"][0]["value"] == {"from": "2027-01-04T00:00:00.000+00:00", "to": None}


def test_a_name_is_not_also_a_value():
    message = parse_with_stub("pay seven eleven", "pay", build_slot("shop", "7-Eleven", "seven eleven", 4))
    assert get_values(message) == ("pay", [("shop", "7-Eleven")])


@pytest.mark.parametrize(
    ("name", "heard", "expected_intent"),
    [("date", "the last two weeks", "pay"), ("date", "the blue moon", "nlu_fallback"), ("number", "5", "nlu_fallback")],
)
def test_a_null_slot_is_a_fallback_unless_it_is_an_interval(name, heard, expected_intent):
    text = f"pay for {heard}"
    assert parse_with_stub(text, "pay", build_typed_slot(name, None, heard, text))["intent"]["name"] == expected_intent


def test_offsets_index_the_hypothesis_that_becomes_the_text():
    amount = replace(build_typed_slot("number", "40", "forty", "please pay Ann forty"), hypothesis=1)
    model = StubModel(build_result(["pay"], build_slot("payee", "Ann", "ann", 4), amount), rasa=SETTINGS)
    message = post_hypotheses(model, "pay ann for tea", "please pay Ann forty")
    assert [message["text"][entity["start"] : entity["end"]] for entity in message["entities"]] == ["Ann", "forty"]


def test_a_project_gives_its_settings_lists_and_typed_labels(bot_directory):
    data = read_training_data(bot_directory)
    assert data.threshold == 0.4
    assert data.model_info["rasa"]["past_extents"] == {"show_spending": ["point", "period"]}
    assert "open_menu" in data.model_info["rasa"]["intents"]
    assert "Rose Knightley" in data.catalog["payee"]["values"]
    assert data.catalog["shop"] == {"values": ["Fernhill Grocers", "Bookery"]}
    assert "minimum balance" in data.catalog["amount-of-money"]["values"]
    record = next(record for record in data.records if "15 euros" in record.text)
    assert [(slot.name, record.text[slot.start : slot.end]) for slot in record.slots] == [
        ("payee", "Ines Calder"),
        ("amount-of-money", "15 euros"),
        ("date", "tomorrow"),
    ]


@pytest.mark.parametrize(("valid", "invalid"), [("0.4", "40"), ("0.4", "high"), ("Europe/London", "London")])
def test_an_invalid_setting_names_its_file(bot_directory, tmp_path, valid, invalid):
    config = shutil.copytree(bot_directory, tmp_path / "bot") / "config.yml"
    config.write_text(config.read_text().replace(valid, invalid))
    with pytest.raises(MondegreenError, match=r"config\.yml.*(threshold|timezone)"):
        read_training_data(config.parent)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i want to pay the minimum balance", ("send_money", [("amount-of-money", "minimum balance")])),
        ("i want to pay the balance", ("send_money", [("amount-of-money", "current balance")])),
        ("send ninety dollars to rose nightly", ("send_money", [("amount-of-money", 90), ("payee", "Rose Knightley")])),
        ("list my purchases at fern hill grocer's", ("show_spending", [("shop", "Fernhill Grocers")])),
        (
            "how much did i spend between march 1st and march 15th",
            (
                "show_spending",
                [("time", {"from": "2026-03-01T00:00:00.000+00:00", "to": "2026-03-16T00:00:00.000+00:00"})],
            ),
        ),
        ("what did i spend in may", ("show_spending", [("time", "2026-05-01T00:00:00.000+01:00")])),
    ],
)
def test_a_model_trained_on_a_project(bot_model, text, expected):
    assert get_values(post_hypotheses(bot_model, text)) == expected
    assert bot_model.info()["threshold"] == 0.4
