import string
from random import Random
from time import perf_counter

import pytest

from mondegreen import Extractor

POSTCODE = {"type": "code", "pattern": r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"}
ENTRIES = {
    "postcode": POSTCODE,
    "order": {"type": "code", "pattern": r"[A-Z]{2}-\d{4}"},
    "ticket": {"type": "code", "pattern": r"[A-Z]\d{4}"},
    "pin": {"type": "code", "pattern": r"\d{4}"},
    "account": {"type": "code", "pattern": r"\d{4,8}"},
    "booking": {"type": "code", "pattern": "[A-Z0-9]{6}"},
    "line": {"type": "code", "pattern": r"\(\d{3}\) \d{3}-\d{4}"},
    "zip": {"type": "code", "pattern": r"\d\d-\d{3}"},
    "twins": {"type": "code", "pattern": r"([a-z])\1\d{2}"},
    "phone": {"type": "phone"},
}


def extract_value(entry, hypotheses, language="en-GB"):
    slot = Extractor(entry, language).extract(hypotheses)
    return slot and slot.value


@pytest.mark.parametrize(
    "row",
    """
    postcode en | my postcode is SW1A 1AA thanks | SW1A 1AA
    postcode en | flat 3 Mill Lane York YO10 5DD | YO10 5DD
    postcode en | k t twenty one seven haitch zed | KT21 7HZ
    postcode en | C for Charlie B for boy 2 1 T for Tom N for Nancy | CB2 1TN
    postcode en | golf lima for victor 7 delta zulu | GL4V 7DZ
    postcode en | november echo 4 2 fox trot hotel | NE4 2FH
    postcode en | g 7 v l y | G7 5LY
    postcode en | n 1 9 g you | N1 9GU
    postcode en | b 1 2 a b no sorry a d | B1 2AD
    postcode en | l seven three no seven eight one p q | L78 1PQ
    postcode en | e 1 d y |
    postcode en | i don't know |
    order en | A B one two three four, A B one two three four | AB-1234
    order en | are you twelve thirty four | RU-1234
    order en | ab1234 two tickets | AB-1234
    order en | it's IS 1234 | IS-1234
    order en | NO 1234 | NO-1234
    order en | k d 1 2 3 4 sorry k d 1 2 4 3 | KD-1243
    order en | k d 1 2 3 4 sorry k t | KT-1234
    order en | k d 1 2 3 4 no thanks | KD-1234
    order en | it's not KD-1234, it's KD-4321 | KD-4321
    order en | not KD-1234 |
    order en | KD-1234 or KD-7788 |
    order en | my order is 1234 |
    order en | k d one two three |
    order en | k d one two three four five |
    ticket en | it's 1234 |
    ticket en | the number is the 1234 |
    pin en | oh oh for eight | 0048
    pin en | one two three four no five six | 1256
    pin en | one two three |
    pin en | one two two three four |
    pin en | my pin is for one two three | 4123
    account en | one two three four to confirm | 1234
    account en | the code for one two three four | 1234
    booking en | please cancel x seven k nine p two | X7K9P2
    line en | nine hundred five five five oh one double two | (900) 555-0122
    twins en | q q 4 2 | qq42
    twins en | q x 4 2 |
    zip pl | 57-160 8 | 57-168
    zip pl | zero cztery trzysta czterdzieści | 04-340
    order de | B wie Berta K eins zwo drei fünf nein vier | BK-1234
    order fr | B comme Berthe ka douze trente-quatre | BK-1234
    order es | eme de Madrid jota uno dos tres cuatro | MJ-1234
    order it | effe come Firenze zeta uno due tre quattro | FZ-1234
    order nl | de A van Anton B een twee drie vier | AB-1234
    order pt | jota de João xis um dois três quatro | JX-1234
    order pl | K jak Karol zet jeden dwa trzy cztery | KZ-1234
    phone en-GB | it's 07911 123456 | +447911123456
    phone en-GB | oh one six one four nine six double oh one two no one three | +441614960013
    phone en-GB | plus one four one five five five five oh one three two | +14155550132
    phone en-GB | oh seven nine one one one two three four five |
    phone en-US | (415) 555-0132 | +14155550132
    phone en-US | five five five oh one three two |
    phone de | null drei null eins zwei drei vier fünf sechs sieben acht | +493012345678
    phone fr | zéro six douze trente-quatre cinquante-six soixante-dix-huit | +33612345678
    phone und | +48 601 234 567 | +48601234567
    """.strip().splitlines(),
)
def test_one_hypothesis_gives_the_whole_code_or_none(row):
    header, text, expected = (cell.strip() for cell in row.split("|"))
    name, language = header.split()
    assert extract_value(ENTRIES[name], [text], language) == (expected or None)


def test_a_later_hypothesis_that_fits_the_pattern_wins():
    slot = Extractor(POSTCODE, "en-GB").extract(["e h 1 d y", "it's e 8 1 d y please"])
    assert (slot.value, slot.hypothesis, slot.heard, slot.match) == ("E8 1DY", 1, "e 8 1 d y", "type")


def test_hypotheses_combine_character_by_character():
    assert extract_value(ENTRIES["order"], ["k d 1 2 3 x", "k 9 1 2 3 7", "k d 1 y 3 7"]) == "KD-1237"


def test_the_losing_hypothesis_is_an_alternative():
    slot = Extractor(ENTRIES["order"]).extract(["k d 1 2 3 4", "k d 1 2 3 7"])
    assert (slot.value, slot.alternatives[0].value) == ("KD-1234", "KD-1237")
    assert 1 > slot.confidence > slot.alternatives[0].confidence > 0.1


@pytest.fixture(scope="module")
def database():
    rng = Random(0)
    letters = string.ascii_uppercase
    codes = [
        "{}{}{} {}{}{}".format(*map(rng.choice, [letters, letters, *["123456789"] * 2, letters, letters]))
        for _ in range(2000)
    ]
    return Extractor(POSTCODE | {"values": [*codes, "SO9 6AA", "TA07 7AA", "GL2X 2FF"], "closed": True}, "en-GB")


@pytest.mark.parametrize(
    ("text", "expected", "match"),
    [
        ("t a 0 7 7 a a", "TA07 7AA", "type"),
        ("f 0 9 6 a a", "SO9 6AA", "sound"),
        ("g l 2 x 2 s f", "GL2X 2FF", "sound"),
    ],
)
def test_a_database_repairs_confusable_characters(database, text, expected, match):
    slot = database.extract([text])
    assert (slot.value, slot.match) == (expected, match)


@pytest.mark.parametrize("text", ["g l 2 x 8 f f", "g l 2", "baby", "what was that"])
def test_a_database_does_not_take_another_or_a_partial_code(database, text):
    assert database.extract([text]) is None


@pytest.mark.parametrize("values", [["SO9 6AA"], ["SO9 6AA", "SO14 3TJ", "SO15 2ED"]])
def test_a_short_list_takes_a_zero_for_the_letter_o(values):
    assert extract_value(POSTCODE | {"values": values, "closed": True}, ["f 0 9 6 a a", "s 0 9 6 a a"]) == "SO9 6AA"


def test_no_clearly_heard_near_miss_passes_for_the_claim_or_a_list_of_one():
    claim = "FM5 2BE"
    open_extractor, closed = (
        Extractor(POSTCODE, "en-GB"),
        Extractor(POSTCODE | {"values": [claim], "closed": True}, "en-GB"),
    )
    assert open_extractor.verify(["f m 5 2 b e"], claim).accepted
    assert closed.extract(["f m 5 2 b e"]).value == claim
    key = claim.replace(" ", "")
    for index, character in enumerate(key):
        for other in (string.digits if character.isdigit() else string.ascii_uppercase).replace(character, ""):
            text = " ".join(key[:index] + other + key[index + 1 :])
            assert not open_extractor.verify([text], claim).accepted, text
            assert closed.extract([text]) is None, text


@pytest.mark.parametrize("text", ["one two three", "one two three four five", "two three four", "", "not 1234"])
def test_a_pin_with_a_digit_too_few_or_too_many_is_not_verified(text):
    assert not Extractor(ENTRIES["pin"]).verify([text], "1234").accepted


def test_a_corrected_code_verifies_only_as_corrected():
    extractor = Extractor(ENTRIES["pin"])
    assert [extractor.verify(["1 2 3 4 no 5"], claim).accepted for claim in ("1235", "1234")] == [True, False]


def test_claims_and_listed_values_may_be_written_in_any_format():
    assert Extractor(POSTCODE).verify(["g l 2 x 2 f f"], "gl2x2ff").accepted
    phone = {"type": "phone", "values": ["07911 123456", "+44 161 496 0012"], "closed": True}
    assert extract_value(phone, ["plus four four 7911 123456"]) == "07911 123456"
    assert extract_value(phone, ["0161 496 0012"]) == "+44 161 496 0012"
    assert Extractor({"type": "phone"}, "en-GB").verify(["07911 123456"], "+447911123456").accepted


def test_an_open_list_keeps_an_unlisted_code():
    assert extract_value(POSTCODE | {"values": ["GL2X 2FF", "N1 9GU"]}, ["g l 2 x 8 f f"]) == "GL2X 8FF"


def test_a_pattern_with_catastrophic_backtracking_finds_no_value_in_bounded_time():
    start = perf_counter()
    assert extract_value({"type": "code", "pattern": r"(\d|\d\d|\d\d?)+(?<=x)"}, ["1" * 48]) is None
    assert perf_counter() - start < 10
