"""Several commands, refusals, corrections and repetitions, from examples that each hold one plain command."""

import time

import pytest

import mondegreen
from corpus import CATALOG, build_assistant_records


def format_commands(result):
    commands = (" ".join([c.intent, *(str(slot.value) for slot in c.slots)]) for c in result.commands)
    return "; ".join(commands)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn on the study lights and turn off the garage lights", "on study; off garage"),
        ("Call Noor. Then set a timer for 7 minutes.", "call Noor; timer 7"),
        ("switch the hall light on and the cellar light off", "on hall; off cellar"),
        ("don't call Noor, call Ravi Tandon", "call Ravi Tandon"),
        ("Call Noor. Scratch that. Call Ravi Tandon.", "call Ravi Tandon"),
        ("set a timer for ten, no, twelve minutes", "timer 12"),
        ("turn on the hall lights I mean the cellar lights", "on cellar"),
        ("turn turn off the the dining dining room lights", "off dining room"),
        ("set a timer for nine, uh, nine minutes", "timer 9"),
        ("call Gre- Greta Lindgren", "call Greta Lindgren"),
        ("Call Noor. Thanks for watching!", "call Noor"),
        ("the garage lights are off, turn them on", "on garage"),
        ("switch the attic light of", "off attic"),
        ("set a timer for two hours", "timer 120"),
        ("set a timer for three hours", "timer None"),
        ("call Greta", "call Greta Lindgren"),
        ("why don't you call Noor", "call Noor"),
        ("deactivate the cellar lights", "off cellar"),
        ("flick the hall light on", "on hall"),
        ("telephone Ravi Tandon", "call Ravi Tandon"),
        ("Kill the study lights and buzz Noor.", "off study; call Noor"),
        ("I'd appreciate it if you turned off the hall lights", "off hall"),
        ("would you mind calling Noor", "call Noor"),
        ("turn off the hall lights, not the study", "off hall"),
        ("turn the cellar lights off, no, on", "on cellar"),
        ("turn on the cel- the cellar lights", "on cellar"),
        ("the hall light is still on switch it off", "off hall"),
    ],
)
def test_commands_follow_what_was_said(catalog_model, text, expected):
    result = catalog_model.parse(text)
    assert format_commands(result) == expected
    assert result.slots == tuple(slot for command in result.commands for slot in command.slots)
    assert {intent.name for intent in result.intents} == {command.intent for command in result.commands}
    assert all(text[slot.start : slot.end] == slot.heard for slot in result.slots)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("do not call Ravi Tandon", "negated"),
        ("call Noor, actually never mind", "negated"),
        ("are the kitchen lights off", "out_of_scope"),
        ("turn off all the lights except the study", "out_of_scope"),
        ("turn off the study lights, in ten minutes", "out_of_scope"),
        ("turn on the hall lights and feed the cat", "out_of_scope"),
        ("no need to turn off the hall lights", "negated"),
        ("don't let Noor turn on the hall lights", "negated"),
        ("turn off the hall lights, I'm kidding", "negated"),
        ("did Noor call", "out_of_scope"),
        ("the garage light is off", "out_of_scope"),
        ("I turned off the study lights", "out_of_scope"),
        ("he said turn on the hall lights", "out_of_scope"),
        ("My neighbor said, call Noor.", "out_of_scope"),
        ("email Ravi Tandon", "out_of_scope"),
        ("repaint the hall lights", "out_of_scope"),
        ("", "silence"),
    ],
)
def test_no_action_has_a_reason(catalog_model, text, reason):
    result = catalog_model.parse(text)
    assert (result.rejected, result.reason, result.commands, result.slots) == (True, reason, (), ())


def test_a_request_without_the_deciding_word_is_not_carried_out(catalog_model):
    assert catalog_model.parse("switch the hall light").commands == ()


def test_threshold_zero_refuses_nothing(catalog_model, tmp_path):
    catalog_model.save(tmp_path / "model.mdg")
    result = mondegreen.load(tmp_path / "model.mdg", threshold=0).parse("do not call Ravi Tandon")
    assert (result.intent, result.confidence < 0.1) == ("call", True)


@pytest.mark.parametrize("name", ["Don't Panic", "Salt and Pepper", "Bora Bora", "No Worries Cabs", "Kill Switch"])
def test_cue_words_inside_a_listed_value_are_no_cues(catalog_model, name):
    result = catalog_model.parse(f"call {name}", catalog={"contact": [name, "Noor"]})
    assert format_commands(result) == f"call {name}"


def test_a_part_of_several_names_is_null_with_the_alternatives(catalog_model):
    (slot,) = catalog_model.parse("call Quenby").slots
    assert slot.value is None
    assert {"Marla Quenby", "Carla Quenby"} <= {alternative.value for alternative in slot.alternatives}


@pytest.mark.parametrize("spoken", ["olivia prendergast", "jack prendergast", "noah prendergast"])
def test_a_shared_surname_does_not_reach_another_person(catalog_model, spoken):
    result = catalog_model.parse(
        f"call {spoken}", catalog={"contact": {"values": ["Grace Prendergast"], "closed": True}}
    )
    assert not any(slot.value for slot in result.slots)


@pytest.mark.parametrize("scores", [(0.95, 0.02), (0.9, 0.05), (0.7, 0.25), (-3.0, -14.0), (None, None)])
@pytest.mark.parametrize(("first", "second"), [("on", "off"), ("off", "on")])
def test_a_lower_hypothesis_cannot_outvote_a_clear_first(catalog_model, first, second, scores):
    texts = [f"turn {word} the attic lights" for word in (first, second)]
    hypotheses = [{"text": text, "score": score} for text, score in zip(texts, scores, strict=True)]
    assert format_commands(catalog_model.parse(hypotheses)) == f"{first} attic"


def test_adding_the_transcript_keeps_a_misheard_name(catalog_model):
    result = catalog_model.parse(["ring hue fair weather please", "ring hugh fairweather please"])
    assert format_commands(result) == "call Hugh Fairweather"


def test_every_example_parses_to_its_labels(catalog_model):
    assert mondegreen.evaluate(catalog_model, build_assistant_records()).overall.exact == 100


def test_a_value_reaches_only_the_intents_that_its_attributes_allow(catalog_model):
    values = [{"value": "cellar", "attributes": {"kind": "fixed"}}, "study"]
    catalog = {"room": CATALOG["room"] | {"values": values, "requires": {"off": {"kind": "switched"}}}}
    texts = ["turn off the cellar lights", "turn on the cellar lights", "turn off the study lights"]
    assert [format_commands(catalog_model.parse(text, catalog=catalog)) for text in texts] == [
        "",
        "on cellar",
        "off study",
    ]


def test_a_value_that_is_ruled_out_does_not_give_way_to_a_similar_one(catalog_model):
    values = [{"value": "cellar", "attributes": {"kind": "fixed"}}, "cellars"]
    catalog = {"room": CATALOG["room"] | {"values": values, "requires": {"off": {"kind": "switched"}}}}
    assert catalog_model.parse("turn off the seller lights pronto", catalog=catalog).commands == ()


@pytest.mark.parametrize("phrase", ["call noor and ", "hall, no, study, sorry, ", "on and off, "])
def test_the_work_for_many_cues_is_bounded(catalog_model, phrase):
    text = " ".join(f"{phrase}{number}" for number in range(22))
    start_time = time.process_time()
    catalog_model.parse([text, f"uh {text}"])
    assert time.process_time() - start_time < 2


def test_another_transcription_of_a_value_adds_no_second_value(catalog_model):
    catalog = {"room": {"values": ["kitchen", "kit", "hall"], "closed": True}}
    hypotheses = ["turn on the kitchen lights", "turn on the kit chin lights", "turn on the kit shin lights"]
    assert format_commands(catalog_model.parse(hypotheses, catalog=catalog)) == "on kitchen"
