"""`Model` decodes typed slots as `Extractor` does."""

import pytest

from mondegreen import Extractor

POSTCODE = {"type": "code", "pattern": r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"}
BIRTH_DATE = {"type": "date", "prefer": "past", "min": "1900-01-01"}
NAMES = {"type": "name", "values": ["Beth Allen", "Hugh Fairweather", "Dana Prewitt", "Dana Okonda"], "closed": True}
NOW = "2027-03-03T10:00:00"


def get_values(result, name):
    return [slot.value for slot in result.slots if slot.name == name and slot.value]


@pytest.mark.parametrize(
    ("entry", "hypotheses", "expected"),
    [
        (POSTCODE, ["e h 1 d y", "e 8 1 d y"], "E8 1DY"),
        (POSTCODE, ["m four five no four six two a b"], "M46 2AB"),
        (POSTCODE | {"values": ["TA07 7AA", "N1 9GU"], "closed": True}, ["t a 0 7 7 a a"], "TA07 7AA"),
        (POSTCODE | {"values": ["GL2X 2FF"], "closed": True}, ["GL2X 2FF"], "GL2X 2FF"),
        (POSTCODE | {"values": ["GL2X 2FF"], "closed": True}, ["GL2X 8FF"], None),
        (BIRTH_DATE | {"values": ["1965-02-01"], "closed": True}, ["the first of february sixty five"], "1965-02-01"),
        (BIRTH_DATE | {"values": ["1965-02-01"], "closed": True}, ["the first of february sixty six"], None),
        (NAMES, ["B ET h a ll e n"], "Beth Allen"),
        ({"type": "name"}, ["Jon Smith that's s m y t h"], "Jon Smyth"),
        ({"type": "email"}, ["it's Jo.Lee@example.org"], "jo.lee@example.org"),
        ({"type": "phone"}, ["four one five five five five oh one three two no three three"], "+14155550133"),
    ],
)
def test_an_answer_gives_the_extractors_value(catalog_model, entry, hypotheses, expected):
    name = "day" if entry["type"] == "date" else "answer"
    result = catalog_model.parse(hypotheses, catalog={name: entry}, expect=name, now=NOW)
    slot = Extractor(entry).extract(hypotheses, now=NOW)
    assert get_values(result, name) == ([expected] if expected else [])
    assert (slot and slot.value) == expected


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        (NAMES, "call hue fair weather", ["Hugh Fairweather"]),
        (NAMES, "call beth jackson", []),
        (NAMES, "call dana", []),
        ({"type": "name"}, "call jon smith that's s m y t h", ["Jon Smyth"]),
    ],
)
def test_a_tagged_name_is_decoded_within_a_command(catalog_model, entry, text, expected):
    assert get_values(catalog_model.parse(text, catalog={"contact": entry}), "contact") == expected
