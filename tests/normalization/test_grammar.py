import time
import tomllib
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from mondegreen.errors import UsageError
from mondegreen.normalization import ParsedValue, ValueParser, ValueType, grammars
from mondegreen.normalization.calendar_math import compute_easter
from mondegreen.normalization.grammars.rules import Grammar, list_grammar_languages, load_grammar
from mondegreen.normalization.intervals import find_time_intervals
from mondegreen.normalization.quantities import Quantity, convert_quantity, find_quantities
from mondegreen.text.tokenization import split_words

NOW = datetime(2027, 3, 3, 10)  # a Wednesday
LANGUAGES = list_grammar_languages()
NUMBER_TOKENS = (
    "0 1 05 10 12 20 31 99 250 1900 1984 2029 9999 -1 -10 7,5 1.5 3º 3/4 13/29 3.4 7.30 25:70 1:30:00 3/4/27 1121985"
)
DERIVATION_COUNT = 15
VALUE_TYPES = {name: ValueType(name) for name in ("number", "money", "date", "time", "duration")} | {
    "birthday": ValueType("date", prefer="past", min="1900-01-01"),
    "adult": ValueType("date", min="1910-01-01", max="2009-03-03"),
    "booking": ValueType("date", min="2027-03-03", max="2027-03-31"),
    "expiry": ValueType("date", prefer="future", precision="month"),
}


def parse_rows(table):
    """Return the test parameters of `table`, whose rows are `type language | text | value`; ? is a null value."""
    rows = [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]
    return [
        pytest.param(*head.split(), text, None if value == "?" else value, id=f"{head}: {text}")
        for head, text, value in rows
    ]


def parse_value(type_name, language, text):
    mention = ValueParser(VALUE_TYPES[type_name], language).parse_span(split_words(text), NOW)
    return mention and mention.value


def mark_rows(table):
    return pytest.mark.parametrize(("type_name", "language", "text", "expected"), parse_rows(table))


@mark_rows("""
    date en | three weeks from june 10 | 2027-07-01
    date en | 2 days before may 13 1999 | 1999-05-11
    date en | the monday after christmas | 2027-12-27
    date en | two days after easter | 2027-03-30
    date en | the last friday of march | 2027-03-26
    date en | the second sunday in may 2028 | 2028-05-14
    date en | next friday the 12th | 2027-03-12
    date en | the friday after next | 2027-03-12
    date en | the ninth of october seventy two | 1972-10-09
    date en | for a week on friday | 2027-03-05
    date en | for twelve weeks from today | 2027-05-26
    date en | january nineteenth in the afternoon | 2028-01-19
    date en | is a storm coming late tomorrow | 2027-03-04
    date en | the first of the month | 2027-04-01
    date en | monday two weeks from now | 2027-03-15
    date en | next year on march 5 | 2028-03-05
    date en | next month or friday | ?
    date de | am zweiten Advent | ?
    time de | acht Uhr und zehn Minuten | 08:10
    time en | the twentieth of october ten thirty am | 10:30
    time es | quince minutos así las ocho | ?
    duration en | three more minutes | PT3M
    number de | ein Tisch für drei | 3
    number en | from one to five | ?
    number en | one point five hundred twenty one | 1.521
    time en | at 5 in the late afternoon | 17:00
    time en | the evening of march 5 at 7 | 19:00
    time en | at 7 on march 5th in the evening | 19:00
    time de | um 5 Uhr am späten Nachmittag | 17:00
    time fr | à 8 heures dans la soirée | 20:00
    time it | alle 7 la sera | 19:00
    number fr | nonante-deux | 92
    number fr | 1 234,5 | 1234.5
    date en | thanksgiving | 2027-11-25
    date en-CA | thanksgiving | ?
    date en | last christmas | 2026-12-25
    date en | the following monday | 2027-03-08
    date en | the following friday | ?
    date en | two tickets for friday at 5 | 2027-03-05
    date en | march fifth seven thirty | 2027-03-05
    date en | 3 june 20 guests | 2027-06-03
    date de | heute in einer Woche | 2027-03-10
    date de | drei Tage vor Weihnachten | 2027-12-22
    date de | am ersten Montag im April | 2027-04-05
    date fr | le 1er avril 2028 | 2028-04-01
    date fr | le dix-sept mars mille neuf cent quatre-vingt-quatre | 1984-03-17
    date fr | mardi de la semaine prochaine | 2027-03-09
    date fr | il y a dix jours | 2027-02-21
    date fr | la fin du mois | 2027-03-31
    date es | mañana por la mañana | 2027-03-04
    date es | el viernes que viene | 2027-03-05
    date es | el miercoles pasado | 2027-02-24
    date es | quince de marzo del ochenta y siete | 1987-03-15
    date it | l'otto marzo | 2027-03-08
    date it | tre giorni fa | 2027-02-28
    date it | il ventitré maggio millenovecentottantaquattro | 1984-05-23
    date nl | vrijdagavond | 2027-03-05
    date nl | vijf mei negentienhonderdtachtig | 1980-05-05
    date nl | volgende week | 2027-W10
    date pt | na sexta | 2027-03-05
    date pt | daqui a três dias | 2027-03-06
    date pt | primeiro de maio de 1990 | 1990-05-01
    date pl | dwudziestego piątego maja tysiąc dziewięćset osiemdziesiątego czwartego roku | 1984-05-25
    date pl | za tydzień | 2027-03-10
    date pl | 9 November 1961 | 1961-11-09
    time en | at 7 tomorrow evening | 19:00
    time en | quarter to twelve in the morning | 11:45
    time en | in ninety seconds | 10:01:30
    time en | march 5 11 am | 11:00
    time en | in an hour and a half | 11:30
    time en | at oh eight hundred hours | 08:00
    time en | a table for two seven pm | 19:00
    time de | Freitagabend um acht | 20:00
    time de | halb zwölf abends | 23:30
    time fr | à sept heures et demie du soir | 19:30
    time fr | neuf heures moins dix | 08:50
    time fr | 4h45 de l'après-midi | 16:45
    time fr | minuit et quart | 00:15
    time es | a la una y cuarto | 01:15
    time es | diez para las ocho | 07:50
    time es | mesa para diez para las ocho | 08:00
    time es | a las doce de la mañana | 12:00
    time es | mañana por la tarde a las cinco | 17:00
    time it | alle sette e mezzo | 07:30
    time it | stasera alle otto meno dieci | 19:50
    time it | le nove meno un quarto | 08:45
    time it | tra mezz'ora | 10:30
    time nl | tien over half negen | 08:40
    time nl | morgenavond om acht uur | 20:00
    time pt | meio-dia e meia | 12:30
    time pt | às 8h15 da noite | 20:15
    time pl | za pięć ósma | 07:55
    time pl | o dwudziestej pierwszej trzydzieści | 21:30
    time pl | kwadrans po siódmej wieczorem | 19:15
    duration en | two hours and a quarter | PT2H15M
    duration en | an hour and three quarters | PT1H45M
    duration en | a fortnight | P2W
    duration en | two hours and 15 people | PT2H
    duration fr | trois quarts d'heure | PT45M
    duration es | dos horas y veinte | PT2H20M
    duration it | un'ora e mezza | PT1H30M
    duration nl | tweeënhalf uur | PT2H30M
    duration pt | uma hora e dez minutos | PT1H10M
    duration pl | dwie i pół godziny | PT2H30M
    duration pl | trzy kwadranse | PT45M
    money en | a £15 gift card | 15.00 GBP
    money en | two $40 tickets | 40.00 USD
    money en | half a million dollars | 500000.00 USD
    money fr | 1 234,50 € | 1234.50 EUR
    money fr | deux millions d'euros | 2000000.00 EUR
    money fr | cinquante centimes | 0.50 EUR
    money es-MX | $200 | 200.00 MXN
    money es | $200 | 200.00 USD
    money it | dodici euro e cinquanta | 12.50 EUR
    money nl | drie euro vijftig | 3.50 EUR
    money pt | R$ 12,50 | 12.50 BRL
    money pl | dwa złote pięćdziesiąt | 2.50 PLN
    number en | a million and a half | 1500000
    number en | point oh fifteen | 0.015
    number de | eine halbe Million | 500000
    number es | tres y medio | 3.5
    number es | doce con veinte | 12.20
    number pt | vinte dúzias | 240
    number pt | tres milhoes | 3000000
    number pl | trzydziesty pierwszy | 31
""")
def test_expression_is_parsed(type_name, language, text, expected):
    assert parse_value(type_name, language, text) == expected


@mark_rows("""
    date en | the week of march 5 | ?
    date en | early march 2028 | ?
    date en | the night before christmas | ?
    date en | 5 or 6 march | ?
    date en | a week and a half from now | ?
    date en | for three days from monday | ?
    date en | 3 june 20 balloons | ?
    date es | a principios de abril de 2028 | ?
    time en | an hour before noon | ?
    time en | 7 or 8 pm | ?
    time en | at seven seventy five | ?
    duration en | five to ten minutes | ?
    duration en | two thirds of an hour | ?
    duration de | eine Stunde oder zwei | ?
    money en | between 10 and 20 dollars | ?
    money en | twenty twenty dollars | ?
    number en | two thirds | ?
    number en | two and a quarter | ?
""")
def test_part_of_a_longer_expression_is_a_null_mention(type_name, language, text, expected):
    mentions = ValueParser(VALUE_TYPES[type_name], language).find_values(split_words(text), NOW)
    assert [mention.value for mention in mentions] == [expected]
    assert parse_value(type_name, language, text) is None


@mark_rows("""
    birthday en-GB | it's 1704 1962 | 1962-04-17
    birthday en-GB | 17041 962 | 1962-04-17
    birthday en | 04171962 | 1962-04-17
    birthday en-GB | one seven oh four six two | 1962-04-17
    birthday en-GB | 17/4 1962 | 1962-04-17
    birthday en-GB | 17th of the 4th 62 | 1962-04-17
    birthday en-GB | 17 April 1960 to | 1962-04-17
    birthday en-GB | 17 April 2000 and 2 | 2002-04-17
    birthday en-GB | 17 April 19-62 | 1962-04-17
    birthday en-GB | 2 March 27 | 2027-03-02
    birthday en-GB | 4 March 27 | 1927-03-04
    birthday en-GB | 1121985 | ?
    birthday en-GB | 17 1962 | ?
    birthday en-GB | one nine six two | ?
    birthday en-GB | 17 April | ?
    birthday en-GB | April 1962 | ?
    birthday en-GB | friday | ?
    birthday en-GB | 17 April 1862 | ?
    birthday pl | 17 kwiecień 1962 rok | 1962-04-17
    adult en | may 5 oh nine | ?
    adult en | may 5 oh eight | 2008-05-05
    adult en | may 5 15 | 1915-05-05
    booking en | tomorrow | 2027-03-04
    booking en | in two months | ?
    expiry en | 11/30 | 2030-11
    expiry en | oh four thirty one | 2031-04
    expiry en | 0431 | 2031-04
    expiry en | april twenty thirty one | 2031-04
    expiry de | April einunddreißig | 2031-04
    expiry en | the fifth of april | ?
    expiry en | 13/31 | ?
""")
def test_bounds_and_precision_need_a_complete_date(type_name, language, text, expected):
    assert parse_value(type_name, language, text) == expected


@mark_rows("""
    number en | set it to eighteen, uh, eighteen degrees | 18
    number en | twenty, um, twenty five | 25
    number en | four five, uh, five six | 4556
    number en | twenty twenty | 2020
    number en | to 20, no, to 30 percent | 30
    number en | one two three, sorry, four | 124
    number en | twenty five, no, six | ?
    number en | five, no thanks | 5
    number de | zwölf, nein, dreizehn | 13
    date en | third of june, no, fourth | 2027-06-04
    date en | june third 1981, sorry, 1982 | 1982-06-03
    date en | 3 june 1981, I mean, 4th of june | 1981-06-04
    date en | on friday, no, on monday | 2027-03-08
    date en | 5 march, no, tomorrow | 2027-03-04
    date en | friday, no problem | 2027-03-05
    date en | 3 june 1981, sorry, 15 | ?
    date en | march fifth twenty twenty | 2020-03-05
    date fr | le trois mai, pardon, le quatre | 2027-05-04
    date es | el lunes, no, perdón, el martes | 2027-03-09
    date es | el lunes no el martes | ?
    time en | seven thirty pm, no, eight thirty | 20:30
    time en | seven, uh, seven thirty | 07:30
    time en | at 7, no later than that | 07:00
    time en | at seven thirty, no, eight | ?
    duration en | ten minutes, no, fifteen, no, twenty | PT20M
    duration en | ten minutes, no, two hours | PT2H
    duration en | ten ten minutes | PT10M
    money en | twenty, uh, twenty dollars | 20.00 USD
    money en | twenty dollars, make that thirty | 30.00 USD
""")
def test_corrections_and_restarts_are_resolved(type_name, language, text, expected):
    assert parse_value(type_name, language, text) == expected


def test_corrected_value_is_one_mention_and_later_mentions_keep_their_indices():
    words = split_words("from june third no fourth to uh june uh june ninth")
    assert ValueParser(VALUE_TYPES["date"], "en").find_values(words, NOW) == [
        ParsedValue(1, 4, "2027-06-04"),
        ParsedValue(7, 10, "2027-06-09"),
    ]


@pytest.mark.parametrize(
    ("type_name", "language", "text"),
    [
        ("date", "es", "enciende la luz por la mañana"),
        ("time", "en", "make it an hour earlier"),
        ("date", "pt", "acende a segunda luz"),
        ("date", "nl", "goede morgen"),
        ("date", "fr", "zéro six sept huit"),
        ("time", "fr", "cet après-midi pendant deux heures"),
        ("time", "pt", "apaga as 2 luzes"),
        ("duration", "fr", "à sept heures"),
        ("duration", "pl", "w 1990 roku"),
    ],
)
def test_similar_phrase_is_no_mention(type_name, language, text):
    assert ValueParser(VALUE_TYPES[type_name], language).find_values(split_words(text), NOW) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("type_name", ["money", "date", "time", "duration", "expiry"])
def test_each_template_parses_whole(type_name, language, monkeypatch):
    parser, rng = ValueParser(VALUE_TYPES[type_name], language), Random(0)
    templates, name = load_grammar(language).templates, "month" if type_name == "expiry" else type_name
    for template in templates[name]:
        monkeypatch.setitem(templates, name, [template])
        words, value = parser.sample_verbalization(rng, NOW)
        assert parser.parse_span(words, NOW) == ParsedValue(0, len(words) - 1, value)


@pytest.mark.parametrize("type_name", ["adult", "booking"])
def test_sampled_dates_are_within_bounds(type_name):
    value_type, rng = VALUE_TYPES[type_name], Random(0)
    values = {ValueParser(value_type, "en").sample_verbalization(rng, NOW)[1] for _ in range(20)}
    assert len(values) > 5
    assert all(value_type.min <= value <= value_type.max for value in values)


def test_each_symbol_is_defined_and_each_category_is_used():
    loaded = list(map(load_grammar, LANGUAGES))
    categories = {category for grammar in loaded for category in grammar.phrases}
    defined = categories.union(*(grammar.nonterminals | grammar.number_terminals for grammar in loaded))
    used = {
        element.symbol
        for grammar in loaded
        for name in grammar.nonterminals
        for production in grammar.get_productions(name)
        for element in production.elements
        if element.operator in ("", "&", "!")
    }
    assert used - defined == {"start", "end", "glued"}
    assert categories - used == set()


def sample_derivation(grammar, symbol, rng):
    """Return a random text for `symbol`, ignoring lookaheads. Raise KeyError if the language lacks a category."""
    if symbol in grammar.nonterminals:
        elements = rng.choice(grammar.get_productions(symbol)).elements
        symbols = [
            item.symbol for item in elements if not item.operator and (not item.is_optional or rng.random() < 0.3)
        ]
        return " ".join(sample_derivation(grammar, child, rng) for child in symbols)
    if pattern := (grammar.number_patterns | grammar.digit_patterns).get(symbol):
        numbers = [text for text in NUMBER_TOKENS.split() if pattern.fullmatch(text)]
        return rng.choice(numbers).replace("3º", "third" if grammar.region == "US" else "3")
    return rng.choice(rng.choice(list(dict(grammar.phrases)[symbol].values())))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_derivation_of_the_grammar_raises(language):
    grammar, rng, value_count = load_grammar(language), Random(0), 0
    for type_name in ("date", "birthday", "expiry", "time", "duration", "money"):
        parser = ValueParser(VALUE_TYPES[type_name], language)
        rule_name = parser.value_type.precision or parser.value_type.type
        for symbol in [f"strict_{rule_name}", f"lenient_{rule_name}", "strict_interval"] * DERIVATION_COUNT:
            try:
                words = split_words(sample_derivation(grammar, symbol, rng))
            except KeyError:
                continue
            value_count += bool(parser.parse_span(words, NOW)) + len(parser.find_values(words, NOW))
            value_count += len(find_time_intervals(words, NOW, language)) + len(find_quantities(words, language))
    assert value_count > DERIVATION_COUNT


def test_new_language_needs_only_data(monkeypatch):
    common = tomllib.loads((Path(grammars.__file__).parent / "common.toml").read_text(encoding="utf-8"))
    words = {"in": "om", "calendar_unit": {"day": "dagar"}, "month": ["januari", "februari", "mars"]}
    swedish = Grammar(common, {"region": "SE", "words": words, "rules": {}, "templates": {}})
    monkeypatch.setattr("mondegreen.normalization.chart.load_grammar", lambda language: swedish)
    assert parse_value("date", "sv-AX", "om tre dagar") == "2027-03-06"
    assert parse_value("date", "sv-AX", "5 mars 1990") == "1990-03-05"


@pytest.mark.parametrize(
    "value_type",
    [
        ValueType("date", min=1900),
        ValueType("date", max="31/12/2020"),
        ValueType("date", min="2020-01-01", max="2019-01-01"),
        ValueType("number", min="1900-01-01"),
        ValueType("time", precision="month"),
    ],
)
def test_invalid_bounds_or_precision_raise(value_type):
    with pytest.raises(UsageError, match=r"'min'|'precision'"):
        ValueParser(value_type, "en")


@pytest.mark.parametrize("expected", ["1954-04-18", "1981-04-19", "2000-04-23", "2008-03-23", "2038-04-25"])
def test_easter_dates(expected):
    assert compute_easter(int(expected[:4])) == date.fromisoformat(expected)


@pytest.mark.parametrize("phrase", ["1 ", "may 5 no ", "half an hour and "])
def test_longest_input_is_parsed_quickly(phrase):
    start = time.process_time()
    for type_name in ("date", "money", "duration"):
        parse_value(type_name, "en", (phrase * 2000)[:2000])
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("a timer for two hours", "minute", "120"),
        ("an hour and twenty minutes", "minute", "80"),
        ("ninety seconds", "minute", "1.5"),
        ("two months", "day", None),
        ("five or ten minutes", "minute", None),
        ("thirty percent", "degree", None),
        ("minus five degrees", "celsius", "-5"),
        ("twenty degrees celsius", "fahrenheit", "68"),
        ("half a liter", "milliliter", "500"),
    ],
)
def test_quantity_is_converted_or_null(text, unit, expected):
    [quantity] = find_quantities(split_words(text), "en")
    assert convert_quantity(quantity, unit) == expected


def test_quantity_spans_its_unit_and_needs_a_grammar():
    assert find_quantities(split_words("noch anderthalb Stunden"), "de") == [Quantity(1, 2, Decimal("1.5"), "hour")]
    assert find_quantities(split_words("2 h"), "th") == []


@pytest.mark.parametrize(
    ("language", "prefer", "text", "start", "end", "grain", "is_range"),
    [
        ("en", "past", "what did I spend last month", "2027-02-01", "2027-03-01", "month", False),
        ("en", "past", "between March 1st and March 15th", "2027-03-01", "2027-03-16", "day", True),
        ("en", "past", "from 3 to 5 february", "2027-02-03", "2027-02-06", "day", True),
        ("en", "past", "in november", "2026-11-01", "2026-12-01", "month", False),
        ("en", "past", "in 2025", "2025-01-01", "2026-01-01", "year", False),
        ("en", "past", "the past two days", "2027-03-01", "2027-03-03", "day", True),
        ("en", "past", "since monday", "2027-03-01", None, "day", True),
        ("en", None, "before friday", None, "2027-03-05", "day", True),
        ("en", None, "this weekend", "2027-03-06", "2027-03-08", "day", True),
        ("en", None, "tomorrow at 5 pm", "2027-03-04T17", "2027-03-04T18", "hour", False),
        ("en", None, "at 8:15 am", "2027-03-04T08:15", "2027-03-04T08:16", "minute", False),
        ("en", None, "friday from 3 to 5 pm", "2027-03-05T15", "2027-03-05T18", "hour", True),
        ("de", None, "von Montag bis Freitag", "2027-03-08", "2027-03-13", "day", True),
        ("fr", "past", "les trois derniers jours", "2027-02-28", "2027-03-03", "day", True),
    ],
)
def test_interval_has_bounds_and_grain(language, prefer, text, start, end, grain, is_range):
    [interval] = find_time_intervals(split_words(text), NOW, language, prefer)
    bounds = [bound and datetime.fromisoformat(bound) for bound in (start, end)]
    assert interval[2:] == (*bounds, grain, is_range)


@pytest.mark.parametrize("text", ["may I move 200 to account 300", "february thirtieth", "the week of march 5"])
def test_invalid_or_absent_interval_is_omitted(text):
    assert find_time_intervals(split_words(text), NOW, "en") == []
