import json
import zipfile

import pytest

import mondegreen
from corpus import CATALOG, TINY, build_assistant_records, build_record, get_labels
from mondegreen import MondegreenError
from mondegreen.text.non_speech import HallucinationFilter, select_filled_pauses, select_hallucination_phrases
from mondegreen.text.tokenization import split_words


def get_slot_pairs(result):
    return [(slot.name, slot.value) for slot in result.slots]


@pytest.mark.parametrize(
    ("hypotheses", "slot", "value", "match"),
    [
        ("call hue fair weather", "contact", "Hugh Fairweather", "sound"),
        ("ring wren cal away please", "contact", "Wren Calloway", "sound"),
        ("call marla quenby", "contact", "Marla Quenby", "exact"),
        ("call carla quenby", "contact", "Carla Quenby", "exact"),
        ("call ZOE PELL HARKER", "contact", "Zoë Pell-Harker", "sound"),
        ("call ravi t a n d o n", "contact", "Ravi Tandon", "exact"),
        ("call ravi tango alpha november delta oscar november", "contact", "Ravi Tandon", "exact"),
        ("给林小文打电话", "contact", "林晓雯", "sound"),
        ("call Ignatius", "contact", "Ignatius", None),
        ("turn on the seller lights", "room", "cellar", "sound"),
        ("turn on the loft lights", "room", "attic", "synonym"),
        ("turn on the bedroom two lights", "room", "bedroom 2", "sound"),
        ("turn on the bedroom um 2 lights", "room", "bedroom 2", "exact"),
        ("turn on the um cellar lights", "room", "cellar", "exact"),
        ("call um Ignatius uh", "contact", "Ignatius", None),
        ("turn on the bedroom nine lights", "room", None, None),
        ("turn on the gazebo lights", "room", None, None),
        ("set a timer for thirty seven minutes", "minutes", "37", "type"),
        ("set a timer for ate minutes", "minutes", "8", "type"),
        ("set a timer for 500 minutes", "minutes", None, None),
    ],
)
def test_a_value_is_reached(catalog_model, hypotheses, slot, value, match):
    assert [(s.name, s.value, s.match) for s in catalog_model.parse(hypotheses).slots] == [(slot, value, match)]


def test_the_heard_words_index_the_callers_string(catalog_model):
    hypotheses = ["Call, Hue Fair Weather!"]
    (slot,) = catalog_model.parse(hypotheses).slots
    assert slot.heard == hypotheses[slot.hypothesis][slot.start : slot.end] == "Hue Fair Weather"


def test_a_tie_between_twins_is_unsure_and_names_the_other(catalog_model):
    (slot,) = catalog_model.parse("call anne lockwood", catalog={"contact": ["Ann Lokwood", "Anne Lockwould"]}).slots
    assert {slot.value, slot.alternatives[0].value} == {"Ann Lokwood", "Anne Lockwould"}
    assert slot.confidence < 0.75


def test_a_name_heard_as_written_still_names_its_twin(catalog_model):
    (slot,) = catalog_model.parse("call ann lockwood", catalog={"contact": ["Ann Lockwood", "Anne Lockwood"]}).slots
    assert (slot.value, slot.alternatives[0].value) == ("Ann Lockwood", "Anne Lockwood")


def test_a_calls_list_replaces_the_models_and_reaches_no_other_call(catalog_model):
    records = [
        {"hypotheses": ["call bryony tell ford"], "catalog": {"contact": ["Bryony Telford"]}},
        {"hypotheses": ["call bryony tell ford"]},
        {"hypotheses": ["call hue fair weather"], "catalog": {"contact": ["Bryony Telford"]}},
    ]
    first, *others = catalog_model.parse_many(records)
    assert get_slot_pairs(first) == [("contact", "Bryony Telford")]
    assert [slot.match for result in others for slot in result.slots if slot.match] == []


@pytest.mark.parametrize("name", ["carla quenby", "marla jackson", "peter quenby", "otis marlowe", "hugh fairweather"])
def test_another_name_is_not_pulled_onto_a_list_of_one(catalog_model, name):
    result = catalog_model.parse(f"call {name}", catalog={"contact": {"values": ["Marla Quenby"], "closed": True}})
    assert {slot.value for slot in result.slots} == {None}


def test_a_bare_list_does_not_open_a_closed_slot(catalog_model):
    assert get_slot_pairs(catalog_model.parse("turn on the kitchen lights", catalog={"room": ["sauna"]})) == [
        ("room", None)
    ]


def test_a_long_list_finds_its_entry_and_invents_none(catalog_model):
    firsts, lasts = ["Anna", "Boris", "Clara", "Dev", "Emil"], ["wood", "field", "ton", "berg", "man", "ley"]
    stems = ["Ash", "Black", "Cold", "East", "Fair", "Good", "High", "King", "Light", "Night", "Stone", "White"]
    catalog = {"contact": [f"{first} {stem}{last}" for first in firsts for stem in stems for last in lasts]}
    assert get_slot_pairs(catalog_model.parse("call clara knight field", catalog=catalog)) == [
        ("contact", "Clara Nightfield")
    ]
    assert get_slot_pairs(catalog_model.parse("turn on the kitchen lights", catalog=catalog)) == [("room", "kitchen")]


def test_expect_settles_a_bare_answer(catalog_model):
    assert get_slot_pairs(catalog_model.parse("fourteen", expect=["minutes"])) == [("minutes", "14")]
    assert get_slot_pairs(catalog_model.parse("hugh fairweather", expect="contact")) == [
        ("contact", "Hugh Fairweather")
    ]
    assert get_labels(catalog_model.parse("turn on the attic lights", expect="contact")) == (
        ["on"],
        [("room", "attic")],
    )


def test_a_declared_type_needs_no_example(catalog_model):
    result = catalog_model.parse("call marla quenby tomorrow", now="2027-03-01T09:00")
    assert get_slot_pairs(result) == [("contact", "Marla Quenby"), ("day", "2027-03-02")]


@pytest.mark.parametrize(
    "hypotheses",
    ["my cousin paints boats", "the weather was dreadful all week", "we had been there for a couple of years"],
)
def test_unseen_out_of_scope_text_is_rejected(catalog_model, hypotheses):
    assert catalog_model.parse(hypotheses).rejected


def test_threshold_zero_accepts_a_listed_hallucination(catalog_model, tmp_path):
    catalog_model.save(tmp_path / "model.mdg")
    assert not mondegreen.load(tmp_path / "model.mdg", threshold=0).parse("thanks for watching").rejected


@pytest.mark.parametrize(
    "hypotheses",
    ["um uh er", "Hmm, ah...", "Thank you.", "you", "[Music]", "(phone rings) [laughs]", "Subtitles by Noor"],
)
def test_a_recognisers_hallucinations_are_rejected(catalog_model, hypotheses):
    result = catalog_model.parse(hypotheses)
    assert (result.rejected, result.intent) == (True, None)


def test_words_that_the_examples_use_are_no_hallucination():
    examples = map(split_words, ["thanks a lot", "please subscribe me", "you can call noor now", "no thanks"])
    hallucinations = HallucinationFilter(select_hallucination_phrases(examples))
    texts = ["Thank you.", "please subscribe", "you", "you call", "Thanks for watching, all", "(555)", "[uh] call noor"]
    assert [text for text in texts if hallucinations.is_hallucination(text, split_words(text))] == [
        "you",
        "Thanks for watching, all",
    ]


def test_a_private_list_stays_out_of_the_file_and_comes_back_through_load(tmp_path):
    catalog = {"contact": {"values": CATALOG["contact"], "store": False}}
    model = mondegreen.train(
        build_assistant_records(), catalog=catalog, recipe="compact", settings=TINY, progress=False
    )
    model.save(tmp_path / "model.mdg")
    with zipfile.ZipFile(tmp_path / "model.mdg") as archive:
        contents = b"".join(map(archive.read, archive.namelist())).lower()
    assert [name for name in ("quenby", "fairweather", "tandon", "林晓雯") if name.encode() in contents] == []
    assert model.knows("contact", "Marla Quenby")
    assert not mondegreen.load(tmp_path / "model.mdg").knows("contact", "Marla Quenby")
    assert mondegreen.load(tmp_path / "model.mdg", catalog=catalog).knows("contact", "Marla Quenby")


@pytest.mark.parametrize(
    ("name", "content", "prefix"),
    [
        ("c.json", json.dumps({"people": ["Bryony Telford"], "contact": "people"}), ""),
        ("c.YAML", "contact:\n  Closed: yes\n  values: [No, {value: Bryony Telford, synonyms: [Bry]}]\n", ""),
        ("names.txt", "\ufeffOtto\r\n\r\n Bryony Telford \r\n", "contact="),
    ],
)
def test_catalog_files(catalog_model, cli, tmp_path, name, content, prefix):
    catalog_model.save(tmp_path / "model.mdg")
    (tmp_path / name).write_text(content, encoding="utf-8")
    run = cli("parse", tmp_path / "model.mdg", "call bryony tell ford", "--catalog", f"{prefix}{tmp_path / name}")
    assert json.loads(run.stdout)["slots"][0]["value"] == "Bryony Telford"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"catalog": {"contacts": ["A"]}}, 'slot "contacts"; it has'),
        ({"catalog": {"contact": "Hugh"}}, 'no list "Hugh"'),
        ({"catalog": {"contact": "room", "room": "contact"}}, "no list"),
        ({"catalog": {"contact": {"vaules": ["A"]}}}, "vaules"),
        ({"catalog": {"contact": [None]}}, "not valid"),
        ({"catalog": {"contact": ["a" * 501]}}, "500"),
        ({"catalog": {"minutes": {"min": 3}}}, 'needs a "type"'),
        ({"expect": "colour"}, 'slot "colour"'),
        ({"now": "noon"}, "ISO 8601"),
    ],
)
def test_mistakes_are_explained(catalog_model, options, cause):
    with pytest.raises(MondegreenError, match=cause):
        catalog_model.parse("call otis", **options)


def test_records_before_a_bad_catalog_keep_their_results(catalog_model):
    results = catalog_model.parse_many([{"id": 1, "text": "call otis"}, {"text": "hi", "catalog": {"x": ["y"]}}])
    assert next(results).id == 1
    with pytest.raises(MondegreenError):
        next(results)


def test_a_type_that_the_language_lacks_fails_at_training():
    with pytest.raises(MondegreenError, match=r'"day".*date'):
        mondegreen.train([build_record("打开灯", "on")], catalog={"day": {"type": "date"}}, recipe="compact")


@pytest.mark.parametrize(
    ("hypotheses", "is_refused"), [("um uh", True), ("um", True), ("hmm", False), ("oh oh", False), ("um yes", False)]
)
def test_fillers_alone_are_refused_unless_an_example_gives_them_a_meaning(hypotheses, is_refused):
    fillers = select_filled_pauses([("mm", "hmm"), ("um", "call", "otis")])
    assert HallucinationFilter([], fillers).is_hallucination(hypotheses, split_words(hypotheses)) == is_refused
