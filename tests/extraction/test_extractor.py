import pickle
from datetime import date
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mondegreen import Extractor, MondegreenError

NOW = "2027-03-03T10:00:00"
BIRTH_DATE = {"type": "date", "prefer": "past", "min": "1900-01-01"}
MENU = [{"value": "rhubarb crumble", "synonyms": ["the pudding"]}, "mocha", "iced mocha", "table 1", "leek soup"]


def extract_value(entry, hypotheses, language="en-GB"):
    slot = Extractor(entry, language).extract(hypotheses, now=NOW)
    return slot and slot.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sam dot lee at example dot org", "sam.lee@example.org"),
        ("my email is Sam.Lee+bills@Example.co.uk.", "sam.lee+bills@example.co.uk"),
        ("it's mike underscore hotel ninety two at example dot co dot uk thanks", "mike_hotel92@example.co.uk"),
        ("j k l at example.com", "jkl@example.com"),
        ("sam dot lee@example.com", "sam.lee@example.com"),
        ("you can reach me at sam lee at example dot com", "samlee@example.com"),
        ("b for bravo e double n at my dash mail dot c o m", "benn@my-mail.com"),
        ("hello at example dot com", "hello@example.com"),
        ("sam at example dot com sorry dot org", "sam@example.org"),
        ("sam at example dot com no pam at example dot com", "pam@example.com"),
        ("sam at example", None),
        ("sam@example.com or pam@example.com", None),
    ],
)
def test_email_addresses(text, expected):
    assert extract_value({"type": "email"}, [text]) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "jo punkt lee at example punkt org"), ("pl", "jo kropka lee małpa example kropka org")],
)
def test_email_symbols_in_other_languages(language, text):
    assert extract_value({"type": "email"}, [text], language) == "jo.lee@example.org"


def test_a_type_says_how_to_read_and_its_list_what_exists():
    entry = BIRTH_DATE | {"values": ["1974-06-03", "12 May 1980"], "closed": True}
    assert extract_value(entry, ["the third of june 1975", "the third of june 1974"]) == "1974-06-03"
    assert extract_value(entry, ["12/05/1980"]) == "12 May 1980"
    assert extract_value(entry, ["the third of june 1975"]) is None
    assert extract_value(entry | {"closed": False}, ["the third of june 1975"]) == "1975-06-03"


def test_a_typed_value_has_synonyms():
    slot = Extractor({"type": "number", "values": [{"value": 100, "synonyms": ["full power"]}]}).extract(
        "on full power"
    )
    assert (slot.value, slot.match, slot.heard) == ("100", "synonym", "full power")


def test_a_typed_list_may_hold_phrases():
    entry = {"type": "money", "values": ["minimum balance", {"value": "current balance", "synonyms": ["balance"]}]}
    values = [extract_value(entry, text) for text in ("pay the minimum balance", "pay the balance", "pay ten pounds")]
    assert values == ["minimum balance", "current balance", "10.00 GBP"]


@pytest.mark.parametrize("claim", ["1974-06-03", date(1974, 6, 3), "3 June 1974"])
def test_a_date_is_verified_in_any_format(claim):
    extractor = Extractor(BIRTH_DATE, "en-GB")
    assert extractor.verify(["third of june 1974"], claim, now=NOW).accepted
    for text in ("third of june 1975", "third of june", "not the third of june 1974", ""):
        check = extractor.verify([text], claim, now=NOW)
        assert (check.accepted, check.confidence) == (False, 0)


def test_an_improbable_hypothesis_verifies_nothing():
    nbest = [{"text": "one two three four", "score": 0.99}, {"text": "one two three five", "score": 0.001}]
    for entry in ({"type": "code", "pattern": r"\d{4}"}, {"type": "number"}):
        assert [Extractor(entry).verify(nbest, claim).accepted for claim in ("1234", "1235")] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected", "match"),
    [
        ("can i get a roo barb crumble", "rhubarb crumble", "sound"),
        ("the pudding please", "rhubarb crumble", "synonym"),
        ("an ice mocha", "iced mocha", "sound"),
        ("a mocha", "mocha", "exact"),
        ("table one", "table 1", "exact"),
        ("leek soup no a mocha", "mocha", "exact"),
        ("not the leek soup", None, None),
        ("table four", None, None),
        ("a mousse", None, None),
    ],
)
def test_a_list_without_a_type_is_matched_by_sound(text, expected, match):
    slot = Extractor({"values": MENU, "closed": True}).extract(text)
    assert ((slot.value, slot.match) if slot else (None, None)) == (expected, match)


def test_an_open_list_returns_other_words_as_heard():
    slot = Extractor(MENU).extract("um lemon tart please")
    assert (slot.value, slot.match, slot.start, slot.end) == ("lemon tart", None, 3, 13)


def test_a_vendor_response_is_read_as_parse_reads_it():
    response = {"results": [{"alternatives": [{"transcript": "forty two", "confidence": 0.9}]}]}
    assert extract_value({"type": "number"}, response) == "42"


def test_an_extractor_survives_pickling():
    assert pickle.loads(pickle.dumps(Extractor({"type": "number"}, "de"))).extract("zwölf").value == "12"


@pytest.mark.parametrize(
    ("entry", "language", "message"),
    [
        ({}, "en", '"type", "values" or both'),
        ({"type": "colour"}, "en", "colour"),
        ({"type": "code"}, "en", "pattern"),
        ({"type": "name", "pattern": "x"}, "en", "pattern"),
        ({"type": "name", "value": []}, "en", "unknown field `value`"),
        ({"type": "name"}, "english!", "language tag"),
    ],
)
def test_a_bad_entry_names_its_cause(entry, language, message):
    with pytest.raises(MondegreenError, match=message):
        Extractor(entry, language)


def test_bad_arguments_name_their_cause():
    extractor = Extractor({"type": "number"})
    with pytest.raises(MondegreenError, match="over the limit"):
        extractor.extract("a" * 5000)
    with pytest.raises(MondegreenError, match="ISO 8601"):
        extractor.extract("five", now="noon")
    with pytest.raises(MondegreenError, match="NoneType"):
        extractor.verify("five", None)


@pytest.mark.parametrize("entry", [{"type": "name"}, {"type": "email"}, {"type": "code", "pattern": r"[A-Z]+\d"}])
def test_long_rambling_input_raises_no_error(entry):
    rng, words = Random(0), ["john", "smith", "no", "with", "a", "that's", "s", "m", "at", "dot", "1"]
    extractor = Extractor(entry)
    for length in [*[12] * 100, 300]:
        assert not extractor.verify([" ".join(rng.choices(words, k=length))], "Q9").accepted


ENTRIES = [{"type": name} for name in ("name", "email", "phone", "number")] + [
    {"type": "code", "pattern": r"\w?\d{2,4}"}
]
EXTRACTORS = [
    Extractor(entry | listed, language)
    for entry in [*ENTRIES, {"values": ["?"]}]
    for listed, language in (({}, "en"), ({"values": ["a 12", "Jo Lee", "?", "12"], "closed": True}, "pl"))
]
PARTS = "a b s m 1 20 8th ² no not sorry with an that's double for bravo at dot @ . - + space jo lee um ł 十 nie"


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(PARTS.split()) | st.text(max_size=3), max_size=8).map(" ".join), max_size=3),
    st.text(max_size=5),
)
def test_any_input_gives_a_span_of_it_and_a_probability(texts, claim):
    for extractor in EXTRACTORS:
        if slot := extractor.extract(texts):
            assert slot.heard
            assert slot.heard == texts[slot.hypothesis][slot.start : slot.end]
            assert slot.confidence + sum(other.confidence for other in slot.alternatives if slot.value) <= 1.001
        assert 0 <= extractor.verify(texts, claim).confidence <= 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3rd of March 4th of April 1981", "1981-04-04"),
        ("it's 12th of 13th of May 1964", "1964-05-13"),
        ("3rd of March or 4th of April 1981", None),
        ("3rd of March - 4th of April 1981", None),
        ("3 March 1980 4 April 1981", None),
    ],
)
def test_a_restarted_date_replaces_its_false_start(text, expected):
    assert extract_value(BIRTH_DATE, [text]) == expected
