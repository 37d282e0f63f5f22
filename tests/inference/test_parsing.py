import itertools
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mondegreen
from corpus import build_nbest_records, get_labels
from mondegreen import MondegreenError, Record
from mondegreen.inference.confidence import build_scope_features


def test_a_result_has_the_documented_shape(typed_model):
    result = typed_model.parse("Switch the lights on in the LOUNGE.").to_dict()
    assert json.loads(json.dumps(result)) == result
    assert list(result) == [
        *["id", "rejected", "domain", "intent", "confidence", "intents", "ranking", "slots"],
        "reason",
        "commands",
    ]
    command = {key: result[key] for key in ("intent", "intents", "slots", "confidence")}
    assert (result["reason"], result["commands"]) == (None, [command])
    assert (result["rejected"], result["domain"], result["intent"]) == (False, "home", "lights_on")
    assert result["ranking"][0] == result["intents"][0]
    assert result["slots"] == [
        {
            "name": "room",
            "value": "living room",
            "confidence": pytest.approx(1, abs=0.3),
            "match": "synonym",
            "heard": "LOUNGE",
            "hypothesis": 0,
            "start": 28,
            "end": 34,
            "alternatives": [],
        }
    ]


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("把车库的灯关掉", "lights_off", [("room", "车库")]),
        ("打开 书房 的 灯", "lights_on", [("room", "书房")]),
        ("เปิดไฟโรงรถหน่อย", "lights_on", [("room", "โรงรถ")]),
        ("मीरा को फ़ोन करो", "call", [("contact", "मीरा")]),
        ("मोरी को फ़ोन करो", "call", [("contact", "मोरी")]),
        ("CALL SEAN OFARROW!", "call", [("contact", "Sean O'Farrow")]),
        ("ring Ignatius please", "call", [("contact", "Ignatius")]),
        ("turn off the attic and kitchen lights", "lights_off", [("room", "attic"), ("room", "kitchen")]),
    ],
)
def test_understands(typed_model, text, intent, slots):
    assert get_labels(typed_model.parse(text)) == ([intent], slots)


def test_case_and_punctuation_change_nothing(typed_model):
    plain, fancy = typed_model.parse("lets phone otis now"), typed_model.parse("“Let’s phone, OTIS... now!”")
    assert (get_labels(plain), plain.confidence) == (get_labels(fancy), fancy.confidence)


def test_a_slot_is_found_further_down_the_list(typed_model):
    hypotheses = ["turn on the carriage lights", "turn on the carriage lights", "Turn on the  Garage lights"]
    (slot,) = typed_model.parse(hypotheses).slots
    assert (slot.value, slot.hypothesis, hypotheses[2][slot.start : slot.end]) == ("garage", 2, "Garage")
    assert "garage" not in [slot.value for slot in typed_model.parse(hypotheses, top=1).slots]


def test_a_tie_shows_its_runner_up(typed_model):
    (slot,) = typed_model.parse([{"text": "call otis", "score": 0.5}, {"text": "call noor", "score": 0.45}]).slots
    assert {slot.value, slot.alternatives[0].value} == {"otis", "noor"}
    assert slot.confidence < typed_model.parse("call otis").slots[0].confidence - 0.2


def test_several_intents_hold_together(list_model):
    assert get_labels(list_model.parse("the address and phone number")) == (["request_address", "request_phone"], [])


def test_a_slot_stands_without_an_intent(list_model):
    result = list_model.parse(["tie food", "thai food", "thai thai food"])
    assert (result.rejected, result.intent, get_labels(result)) == (False, None, ([], [("food", "thai")]))


@pytest.mark.parametrize(("context", "name"), [("What food?", "food"), ("Which price range?", "price")])
def test_context_places_a_value_with_no_words(list_model, context, name):
    (slot,) = list_model.parse("whatever you like", context=context).slots
    assert (slot.name, slot.value) == (name, "dontcare")
    assert slot.heard is slot.hypothesis is slot.start is slot.end is None


@pytest.mark.parametrize("hypotheses", [[], "", [""], ["", " ... "]])
def test_silence_is_rejected(model, hypotheses):
    result = model.parse(hypotheses, context="What food?")
    assert (result.rejected, result.domain, result.intents, result.slots) == (True, None, (), ())


def test_learned_out_of_scope_text_is_rejected(typed_model, list_model):
    assert typed_model.parse("what a lovely dog").rejected
    assert list_model.parse("cough").rejected


def test_a_threshold_rejects_uncertain_answers(model_directory):
    cautious = mondegreen.load(model_directory / "typed.mdg", threshold=0.75)
    uncertain = cautious.parse(["call otis", "turn on the attic lights", "call noor", "attic lights off please"])
    assert (uncertain.rejected, uncertain.intent, uncertain.slots) == (True, None, ())
    assert not cautious.parse("call otis").rejected


def test_fifty_hypotheses(typed_model, list_model):
    assert typed_model.parse([f"call otis {'now ' * (n % 3)}{n or ''}" for n in range(50)]).intent == "call"
    assert list_model.parse([f"the phone number {n or ''}" for n in range(50)]).intent == "request_phone"


def test_the_largest_list_of_gibberish_is_answered(model):
    rng = random.Random(0)
    hypotheses = ["".join(rng.choices("厨房书车库的灯", k=2000)) for _ in range(50)]
    assert len(model.parse(hypotheses).slots) <= 200


def test_scores_may_be_numpy_numbers(list_model):
    hypotheses = [{"text": "tie food", "score": -1.0}, {"text": "thai food", "score": -1.5}]
    assert list_model.parse([h | {"score": np.float32(h["score"])} for h in hypotheses]) == list_model.parse(hypotheses)


def test_a_model_can_go_to_another_process(typed_model):
    assert pickle.loads(pickle.dumps(typed_model)).parse("call otis") == typed_model.parse("call otis")


def test_a_record_built_in_python_is_checked_too(typed_model):
    with pytest.raises(MondegreenError, match=r"record 1: .*\$.hypotheses"):
        next(typed_model.parse_many([mondegreen.Record(hypotheses="call otis")]))


def test_parsing_reads_no_label_and_no_transcript(list_model):
    labeled = {"hypotheses": ["the address"], "text": "thai food", "intent": "bye", "slots": []}
    assert next(list_model.parse_many([labeled])) == list_model.parse("the address")
    assert next(list_model.parse_many([{"hypotheses": [], "text": "thai food"}])).rejected


def test_parse_many_is_lazy(model):
    assert len(list(itertools.islice(model.parse_many(itertools.repeat({"text": "hi"})), 3))) == 3


def test_records_before_a_bad_one_keep_their_results(model):
    results = model.parse_many([{"id": 1, "text": "hi"}, {"text": 2}])
    assert next(results).id == 1
    with pytest.raises(MondegreenError, match="record 2"):
        next(results)


def test_threads_share_a_model(model):
    lists = [record["hypotheses"] for record in build_nbest_records(300, seed=4)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(model.parse, lists)) == [model.parse(hypotheses) for hypotheses in lists]


@pytest.mark.parametrize(
    ("hypotheses", "options", "cause"),
    [
        (["a"] * 201, {}, "over the limit of 200"),
        ("a" * 2001, {}, "over the limit of 2,000"),
        ("a", {"context": "a" * 10_001}, "over the limit of 10,000"),
        (["a" * 1000] * 101, {}, "limited to 100"),
        ([object()], {}, "Expected"),
        ([1], {}, "Expected"),
        (None, {}, "Expected"),
        ("a", {"top": 0}, "at least 1"),
    ],
    ids=range(8),
)
def test_bad_input_is_refused(typed_model, hypotheses, options, cause):
    with pytest.raises(MondegreenError, match=cause):
        typed_model.parse(hypotheses, **options)


def test_a_turn_with_slots_and_no_intent_is_in_scope(list_model):
    pipeline = list_model._pipeline
    (prediction,) = pipeline.build_predictions([Record(text="i want cheap thai food")])
    _, _, class_probability, *_ = build_scope_features(prediction, list_model._file.manifest.labels)
    assert class_probability > 0.8
    assert get_labels(list_model.parse("i want cheap thai food")) == ([], [("price", "cheap"), ("food", "thai")])
