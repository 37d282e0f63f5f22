from datetime import datetime
from random import Random

import pytest

from mondegreen.normalization import (
    ParsedValue,
    ValueParser,
    ValueType,
    find_number_spans,
    find_spelled_spans,
    verbalize_number_words,
)
from mondegreen.text.tokenization import split_words

NOW = datetime(2027, 3, 3, 10)
NUMBER = ValueType("number")


def parse_cases(table):
    """Return the test parameters of `table`, whose rows are `language | text | values`."""
    rows = [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]
    return [pytest.param(language, split_words(text), values.split(), id=text) for language, text, values in rows]


@pytest.mark.parametrize(
    ("language", "words", "values"),
    parse_cases("""
    en | dial oh seven three | 073
    en | extension 0048. | 0048
    en | double two six | 226
    en | double oh seven | 007
    en | five oh six | 506
    en | oh eight hundred | 0800
    en | oh twenty is fine | 20
    en | set it to twenty-six for me | 26
    en | twenty um six | 26
    en | a hundred and five | 105
    en | two thousand three hundred and forty five | 2345
    en | twelve hundred | 1200
    en | between one hundred and two hundred | 100 200
    en | nineteen eighty four | 1984
    en | one point five | 1.5
    en | point two five | 0.25
    en | two and a half | 2.5
    en | 1.5 million | 1500000
    en | 2 thousand | 2000
    en | minus three | -3
    en | -3 or minus 4 | -3 -4
    en | 1,234.5 | 1234.5
    en | 555-0134 | 5550134
    en | two 5 minute timers | 2 5
    en | the twenty first and the 3rd | 21 3
    en | the thirty second floor | 32
    en | a thirty second timer | 30
    en | two dozen | 24
    en | at this point five, minus | 5
    en | oh wait a second, I often ate an mp3 at 10:30 |
    de | einundzwanzig | 21
    de | ein und zwanzig | 21
    de | zweitausenddreihundertfünfundvierzig | 2345
    de | hundert und eins | 101
    de | dreißig | 30
    de | null acht zwo | 082
    de | zweieinhalb | 2.5
    de | eins komma fünf | 1.5
    de | 1.234,5 | 1234.5
    de | im dritten Stock | 3
    de | stell einen Wecker, ich bin einsam |
    zh | 调到二十一度 | 21
    zh | 一百零五 | 105
    zh | 一百五 | 150
    zh | 两万三千一百一十二 | 23112
    zh | 幺三八 | 138
    zh | 看一下百度 |
    es | doscientos treinta y cinco | 235
    fr | quatre-vingt-dix-sept | 97
    hi | दो सौ इक्कीस | 221
    hi | २१ | 21
    th | ยี่สิบเอ็ด | 21
    und | 42 or forty | 42
    """),
)
def test_strict_numbers(language, words, values):
    assert [mention.value for mention in ValueParser(NUMBER, language).find_values(words, NOW)] == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ate minutes", ParsedValue(0, 0, "8", 1)),
        ("about twenty to", ParsedValue(1, 2, "22", 1)),
        ("for ten minutes", ParsedValue(1, 1, "10")),
        ("to five", ParsedValue(1, 1, "5")),
        ("for hundred", ParsedValue(0, 1, "400", 1)),
        ("for oh seven", ParsedValue(0, 2, "407", 1)),
        ("won to tree", ParsedValue(0, 2, "123", 3)),
        ("oh five", ParsedValue(0, 1, "05")),
        ("20c", ParsedValue(0, 0, "20")),
        ("five or six", None),
        ("kitchen", None),
    ],
)
def test_tagged_span_is_parsed_leniently(text, expected):
    assert ValueParser(NUMBER, "en").parse_span(split_words(text), NOW) == expected


def test_a_number_out_of_range_is_a_mention_with_no_value():
    parser = ValueParser(ValueType("number", min=0.1, max=100), "en")
    assert parser.find_values(split_words("0.1 or two hundred"), NOW) == [
        ParsedValue(0, 0, "0.1"),
        ParsedValue(2, 3, None),
    ]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "it", "pt", "nl", "ru", "hi", "zh", "ja", "th", "und"])
def test_number_words_round_trip(language):
    rng = Random(0)
    for digits in ["007", *(str(rng.randrange(20, 10**size)) for size in range(2, 8) for _ in range(10))]:
        words = verbalize_number_words(digits, language)
        assert find_number_spans(words, language) == [(0, len(words) - 1, digits)]


@pytest.mark.parametrize(
    ("language", "words", "values"),
    parse_cases("""
    en | it's S M I T H thanks | smith
    en | can you s m i t h | smith
    en | bee are oh double you en | brown
    en | h a double l | hall
    en | b for bravo e as in egg n | ben
    en | d as in boy | b
    en | a for apple | a
    en | alpha x-ray seven oh two | ax702
    en | triple seven | 777
    en | x-ray seven | x7
    en | six teen b | 16b
    en | are you a robot |
    en | oh I see why you are late |
    en | tea for two at a hotel |
    en | I like ice and vitamin c |
    en | book a hotel for twenty one |
    de | B wie Berta, A wie Anton, Doppel L | ball
    de | Martha Anton Ida | mai
    de | wie geht es |
    zh | 打开灯 |
    """),
)
def test_spelling(language, words, values):
    assert [text for _, _, text in find_spelled_spans(words, language)] == values
