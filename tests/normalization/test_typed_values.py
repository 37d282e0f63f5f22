from datetime import datetime
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mondegreen.errors import UsageError
from mondegreen.normalization import (
    ParsedValue,
    ValueParser,
    ValueType,
    find_number_spans,
    find_spelled_spans,
    verbalize_number_words,
)
from mondegreen.text.tokenization import split_words

NOW = datetime(2027, 3, 3, 10)  # a Wednesday
ORDER = ValueType("code", pattern=r"[A-Z]{2}-\d{4}")
VALUE_TYPES = {name: ValueType(name) for name in ("number", "money", "date", "time", "duration")} | {
    "order": ORDER,
    "postcode": ValueType("code", pattern=r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"),
    "booking": ValueType("code", pattern="[A-Z0-9]{6}"),
    "pin": ValueType("code", pattern=r"\d{4}"),
    "birthday": ValueType("date", prefer="past"),
    "soon": ValueType("time", prefer="future"),
    "small": ValueType("number", min=-5, max=30),
}
PARSERS = {
    (name, language): ValueParser(value_type, language)
    for name, value_type in VALUE_TYPES.items()
    for language in ("en", "de")
}


def parse_cases(table):
    """Yield the test parameters of `table`, whose rows are `type language | text | values`; ? is a null value."""
    for row in table.strip().splitlines():
        head, text, values = (cell.strip() for cell in row.split("|"))
        name, language = head.split()
        expected = [None if value == "?" else value for value in values.split(", ") if value]
        yield pytest.param(name, language, split_words(text), expected, id=f"{head}: {text}")


def get_parser(name, language):
    return PARSERS.get((name, language)) or ValueParser(VALUE_TYPES[name], language)


@pytest.mark.parametrize(
    ("name", "language", "words", "values"),
    list(
        parse_cases("""
        money en | send $12.50 now | 12.50 USD
        money en | twelve dollars and fifty cents | 12.50 USD
        money en-CA | twenty bucks | 20.00 CAD
        money en-GB | four pounds ninety nine or 50p | 4.99 GBP, 0.50 GBP
        money en | €1,200 or 5k euros | 1200.00 EUR, 5000.00 EUR
        money en | $1.5 million | 1500000.00 USD
        money en | $20 and 50 cents | 20.50 USD
        money en | a dollar fifty | 1.50 USD
        money en | a hundred yen | 100 JPY
        money en | table for twelve at 7 p m |
        money de | zwölf Euro fünfzig | 12.50 EUR
        money de | 1.200,50 € | 1200.50 EUR
        money de | ein Euro und fünf Cent | 1.05 EUR
        date en | on the third of march | 2027-03-03
        date en | march second | 2028-03-02
        date en | april twenty first twenty twenty eight | 2028-04-21
        date en | May 5th, 1984 at 5 | 1984-05-05
        date en | 3/4/2027 | 2027-03-04
        date en-GB | 3/4/2027 | 2027-04-03
        date en-GB | 2027-03-04 | 2027-03-04
        date en | next friday or last friday | 2027-03-05, 2027-02-26
        date en | wednesday or this wednesday | 2027-03-10, 2027-03-03
        date en | friday next week | 2027-03-12
        date en | friday the fifth or monday the fifth | 2027-03-05, ?
        date en | the day after tomorrow | 2027-03-05
        date en | in two weeks or three days ago | 2027-03-17, 2027-02-28
        date en | a week from tomorrow | 2027-03-11
        date en | the end of next month | 2027-04-30
        date en | february thirtieth | ?
        date en | february 29 | 2028-02-29
        date en | may I have the second one |
        birthday en | june first or 6/1/84 | 2026-06-01, 1984-06-01
        date de | am dritten April | 2027-04-03
        date de | am 3. Mai neunzehnhundertvierundachtzig | 1984-05-03
        date de | 3.4.2027 oder am 5.4. | 2027-04-03, 2027-04-05
        date de | am ersten vierten | 2027-04-01
        date de | guten Morgen, übermorgen bitte | 2027-03-05
        date de | nächste Woche Montag oder Freitagabend | 2027-03-08, 2027-03-05
        date de | in einer Woche | 2027-03-10
        time en | half past seven | 07:30
        soon en | half past seven | 19:30
        time en | quarter to eight p m | 19:45
        time en | seven thirty pm or 7:45pm or 8 A.M. | 19:30, 19:45, 08:00
        time en | wake me at six oh five | 06:05
        time en | tomorrow evening at seven | 19:00
        time en | twelve am or noon | 00:00, 12:00
        time en | ten to midnight | 23:50
        time en | make it seven thirty | 07:30
        time en | quarter to one | 12:45
        time en | eleven o'clock at night | 23:00
        time en | in half an hour | 10:30
        time en | 25:70 | ?
        time en | keep it at twenty degrees for two |
        time de | halb acht | 07:30
        time de | heute Abend um halb acht | 19:30
        time de | fünf vor halb neun abends | 20:25
        time de | Viertel nach drei oder dreiviertel vier | 03:15, 03:45
        time de | neunzehn Uhr dreißig oder 19.45 Uhr | 19:30, 19:45
        duration en | an hour and a half | PT1H30M
        duration en | for ninety minutes | PT1H30M
        duration en | two and a half hours | PT2H30M
        duration en | two hours and five minutes | PT2H5M
        duration en | an hour twenty or 1h30 | PT1H20M, PT1H30M
        duration en | a thirty second timer | PT30S
        duration en | three quarters of an hour | PT45M
        duration en | two weeks or half a day | P2W, PT12H
        duration en | wait a second, twice a day at 7 a m |
        duration de | anderthalb Stunden oder eine halbe Stunde | PT1H30M, PT30M
        duration de | eine Dreiviertelstunde oder 'ne Viertelstunde | PT45M, PT15M
        duration de | zwei Tage und drei Stunden | P2DT3H
        order en | my order is AB-1234 thanks | AB-1234
        order en | it's ab1234 | AB-1234
        order en | b for bravo x ray dash double one oh four | BX-1104
        order en | are you twelve thirty four | RU-1234
        order en | k d one two three | ?
        order en | k d one two three four five | ?
        order en | it is 1234 |
        order de | B wie Berta K eins zwo drei vier | BK-1234
        order und | kd 1234 | KD-1234
        postcode en | s w one a one a a please | SW1A 1AA
        booking en | please cancel x seven k nine p two | X7K9P2
        pin en | oh oh four eight | 0048
        """)
    ),
)
def test_strict_mentions(name, language, words, values):
    assert [mention.value for mention in get_parser(name, language).find_values(words, NOW)] == values


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("money", "about twelve fifty", ParsedValue(1, 2, "12.50")),
        ("money", "for twenty dollars", ParsedValue(1, 2, "20.00 USD")),
        ("date", "on the fifteenth", ParsedValue(1, 2, "2027-03-15")),
        ("date", "march forth", ParsedValue(0, 1, "2027-03-04", 1)),
        ("time", "at seven", ParsedValue(1, 1, "07:00")),
        ("time", "quarter to ate", ParsedValue(0, 2, "07:45", 1)),
        ("time", "for thirty pm", ParsedValue(0, 2, "16:30", 1)),
        ("duration", "for to hours", ParsedValue(1, 2, "PT2H", 1)),
        ("order", "is 1234", ParsedValue(0, 1, "IS-1234", 1)),
        ("order", "k d one to three for", ParsedValue(0, 5, "KD-1234", 2)),
        ("date", "the kitchen", None),
    ],
)
def test_tagged_span_is_parsed_leniently(name, text, expected):
    assert get_parser(name, "en").parse_span(split_words(text), NOW) == expected


@pytest.mark.parametrize(("name", "language"), PARSERS)
def test_sampled_phrases_are_varied_and_round_trip(name, language):
    rng = Random(0)
    samples = [get_parser(name, language).sample_verbalization(rng, NOW) for _ in range(40)]
    assert len(set(samples)) > 20
    assert [get_parser(name, language).parse_span(words, NOW).value for words, _ in samples] == [
        value for _, value in samples
    ]


@pytest.mark.parametrize(
    ("value_type", "language"),
    [
        (ValueType("date"), "th"),
        (ValueType("money"), "und"),
        (ValueType("number", min=2, max=1), "en"),
        (ValueType("number", max=float("nan")), "en"),
        (ValueType("date", pattern="x"), "en"),
        (ValueType("code"), "en"),
        (ValueType("code", pattern="[A-"), "en"),
        (ValueType("code", pattern="((a{999}){999}){999}"), "en"),
        (ValueType("code", pattern="(?R)"), "en"),
    ],
)
def test_bad_settings_name_the_type_and_the_language(value_type, language):
    with pytest.raises(UsageError, match=f"'{value_type.type}'.*'{language}'"):
        ValueParser(value_type, language)


def test_catastrophic_backtracking_finds_no_value():
    parser = ValueParser(ValueType("code", pattern=r"(\d|\d\d|\d\d?)+(?<=x)"), "en")
    assert not any(mention.value for mention in parser.find_values(("1" * 48,), NOW))


PARTS = (
    "oh 0 7 31 00 9999 1.5 1,5 3/4 24:00 -3 ½ ² ٣ 5th 7pm a and half point minus double hundred million twenty second "
    "for to as in b $ euro cents pm past of the march friday next ago years hours uhr halb vor ein morgen 十 点"
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PARTS.split(), "9" * 5000]) | st.text(max_size=4), max_size=8), st.datetimes())
def test_any_words_give_mentions_within_them(parts, now):
    words = split_words(" ".join(parts))
    mentions = [each for language in ("en", "zh") for each in find_number_spans(words, language)]
    mentions += find_spelled_spans(words, "en")
    for each in PARSERS.values():
        mentions += filter(None, [*each.find_values(words, now), each.parse_span(words, now)])
    assert all(0 <= first <= last < len(words) for first, last, *_ in mentions)
    assert isinstance(verbalize_number_words("".join(parts), "de"), tuple)
