"""Numbers as amounts ("a hundred and five") and as strings of digits ("oh seven three")."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from random import Random

from mondegreen.normalization.grammars.number_conventions import split_phrases
from mondegreen.normalization.tokens import ORDINAL, Scanner, Token, get_scanner
from mondegreen.normalization.value_types import ParsedValue, ValueType, is_in_range
from mondegreen.text.locales import Locale, get_locale
from mondegreen.text.tokenization import Words, split_words

type NumberSpan = tuple[int, int, str]
"""The first and last word index, and the digits."""

_DECIMAL_NUMBER = re.compile(r"(-?)([0-9]+)(?:\.([0-9]+))?")
_LAST_DIGIT_GROUP = re.compile(r"\d{3}[.,]\d\d?")  # of "1 234,50"
_MAX_AMOUNT_DIGITS = 9


class NumberFinder:
    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self._value_type = value_type
        self._locale = locale
        conventions = get_scanner(locale).numerals.conventions
        self._lenient_points = conventions.lenient_point.split()
        self._unparsed_suffixes = split_phrases(conventions.unparsed_suffixes)
        self._suffix_starts = frozenset(suffix[0] for suffix in self._unparsed_suffixes)

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        spans = _find_numbers(words, self._locale, lenient)
        mentions: list[ParsedValue] = []
        for first, last, number in self._join_decimals(words, spans) if lenient else spans:
            if not mentions or first > mentions[-1].last:
                suffix_length = self._measure_unparsed_suffix(words, last + 1)
                has_glued_suffix = (words[last].lstrip("0123456789.,"),) in self._unparsed_suffixes
                is_valid = not (suffix_length or has_glued_suffix) and is_in_range(number, self._value_type)
                mentions.append(ParsedValue(first, last + suffix_length, number if is_valid else None))
        return mentions

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        value = sample_amount(self._value_type, rng)
        if self._value_type.min is None and self._value_type.max is None and rng.random() < 0.2:
            value = "".join(rng.choices("0123456789", k=rng.randint(3, 5)))
            return sample_digit_phrase(value, self._locale, rng), value
        return sample_number_phrase(value, self._locale, rng), value

    def _join_decimals(self, words: Words, spans: list[NumberSpan]) -> list[NumberSpan]:
        """Return `spans`, as one decimal if they are two integers around a lenient point: "doce con cincuenta"."""
        if len(spans) == 2:
            (first, integer_last, integer), (decimals_first, last, decimals) = spans
            is_joined = decimals_first == integer_last + 2 and words[integer_last + 1] in self._lenient_points
            if is_joined and last == len(words) - 1 and (integer + decimals).isdigit():
                return [(first, last, f"{integer}.{decimals}")]
        return spans

    def _measure_unparsed_suffix(self, words: Words, start: int) -> int:
        """Return the length of the phrase at `start` that makes the preceding number incomplete, or 0."""
        if start == len(words) or words[start] not in self._suffix_starts:
            return 0
        return max(len(item) * (words[start : start + len(item)] == item) for item in self._unparsed_suffixes)


def find_number_spans(words: Words, language: str) -> Sequence[NumberSpan]:
    """Return (first, last, digits) for each number in `words`, so that "bedroom two" can match "bedroom 2"."""
    return _find_numbers(words, get_locale(language), lenient=False)


def verbalize_number_words(digits: str, language: str) -> Words:
    """Return the words for `digits`, or the digits if `language` has no number words."""
    return split_words(verbalize_number(digits, get_locale(language)))


def verbalize_number(number: str, locale: Locale) -> str:
    """Return the standard spoken form of the decimal `number`, or its written form if `locale` has none."""
    numerals = get_scanner(locale).numerals
    get_cardinals, conventions = numerals.spellout.get_cardinals, numerals.conventions
    written = number.replace(".", locale.decimal_mark)
    match = _DECIMAL_NUMBER.fullmatch(number)
    if (
        not match
        or not get_cardinals(1)
        or (match[1] and not conventions.minus)
        or (match[3] and not conventions.point)
    ):
        return written
    sign, integer_part, decimals = match.groups("")
    is_digit_string = integer_part.startswith("0") or len(integer_part) > _MAX_AMOUNT_DIGITS
    parts = conventions.minus.split()[:1] if sign else []
    parts += [
        form for part in (integer_part if is_digit_string else [integer_part]) for form in get_cardinals(int(part))[:1]
    ]
    if decimals:
        parts += conventions.point.split()[:1] + [form for digit in decimals for form in get_cardinals(int(digit))[:1]]
    return " ".join(parts) or written


def sample_number_phrase(number: str, locale: Locale, rng: Random) -> str:
    """Return a random spoken or written form of the amount `number`."""
    if rng.random() < 0.35:
        return number.replace(".", locale.decimal_mark)
    text = verbalize_number(number, locale)
    if locale.language == "en" and rng.random() < 0.5:
        text = re.sub(r"hundred (?!thousand|million|point)", "hundred and ", text)
        return re.sub(r"^one (?=hundred|thousand)", "a ", text) if rng.random() < 0.5 else text
    return text


def sample_digit_phrase(digits: str, locale: Locale, rng: Random) -> str:
    """Return a random digit-by-digit or written form of `digits`."""
    if rng.random() < 0.25:
        return digits
    text = " ".join(verbalize_number(digit, locale) for digit in digits)
    if locale.language == "en":
        text = text.replace("zero", rng.choice(["zero", "oh"]))
        return re.sub(r"\b(\w+) \1\b", r"double \1", text) if rng.random() < 0.5 else text
    return text


def sample_amount(value_type: ValueType, rng: Random) -> str:
    """Return a random number within the bounds of `value_type`, biased toward small integers."""
    low, high = (None if bound is None else float(bound) for bound in (value_type.min, value_type.max))
    if low is None:
        low = 0 if high is None or high > 0 else high - 100
    if high is None:
        high = max(low, 0) + 5000
    if math.ceil(low) > math.floor(high):
        return f"{rng.choice([low, high]):.12f}".rstrip("0")
    low, high = math.ceil(low), math.floor(high)
    start = low if rng.random() < 0.2 else max(low, min(1, high))
    return str(rng.randint(start, min(high, start + rng.choice([10, 30, 100, 100, 1000, high - start]))))


def _find_numbers(words: Words, locale: Locale, lenient: bool) -> list[NumberSpan]:
    scanner = get_scanner(locale)
    spans, start = [], 0
    for is_relevant, group in groupby(
        _replace_unit_second(words) if "second" in words else words, scanner.can_affect_number
    ):
        phrase = tuple(group)
        for first, last, number in _find_phrase_numbers(phrase, scanner, lenient) if is_relevant else ():
            spans.append((start + first, start + last, number))
        start += len(phrase)
    return spans


# Cached by phrase, because number phrases recur far more often than sentences.
@lru_cache(maxsize=1 << 10)
def _find_phrase_numbers(words: Words, scanner: Scanner, lenient: bool) -> Sequence[NumberSpan]:
    if not lenient and not any(map(scanner.can_start_number, words)):
        return []
    spans = []
    for run in _iter_digit_runs(scanner.scan_words(words), lenient):
        digits = "".join("0" if token.form == "oh" else token.text for token in run)
        first, last = run[0].first, run[-1].last
        number = scanner.parse_amount(digits.removesuffix(ORDINAL))
        if number and (lenient or first < last or words[first] not in scanner.numerals.ambiguous_words):
            spans.append((first, last, number))
    return spans


def _iter_digit_runs(tokens: list[Token], lenient: bool) -> Iterator[list[Token]]:
    """Yield the runs of adjacent numbers that form one digit string: "nineteen eighty four", "555 0134"."""
    run: list[Token] = []
    for token in [*tokens, Token(0, 0, "")]:
        if run and not _is_continuation(run[-1], token):
            nonzero_index = next((index for index, item in enumerate(run) if item.form != "oh"), len(run))
            # "Oh, five" and "oh, twenty" begin with an interjection; "oh five two" does not.
            if nonzero_index and not _has_leading_zero(run, nonzero_index, lenient):
                run = run[nonzero_index:]
            if run:
                yield run
            run = []
        if token.form != "word" and (lenient or token.form != "glued"):
            run.append(token)


def _is_continuation(before: Token, token: Token) -> bool:
    if before.form == token.form == "written" and before.text.isdigit() and _LAST_DIGIT_GROUP.fullmatch(token.text):
        return True
    if not all(item.form == "oh" or (item.form != "word" and item.text.isdigit()) for item in (before, token)):
        return False
    # A recognizer writes one digit string in one style, so "two 5 minute timers" has two numbers.
    return "glued" not in (before.form, token.form) and {before.form, token.form} != {"spoken", "written"}


def _has_leading_zero(run: list[Token], nonzero_index: int, lenient: bool) -> bool:
    digits = "".join(token.text for token in run[nonzero_index:])
    if not digits:
        return lenient
    return (
        nonzero_index + len(digits) > 3
        or (len(run[nonzero_index].text) == 1 and lenient)
        or len(run) > 2
        or digits == "00"
    )


def _replace_unit_second(words: Words) -> Words:
    """Return `words` with "seconds" where "second" is the unit: "a thirty second timer", "wait a second"."""
    is_number = get_scanner(get_locale("en")).can_start_number

    def is_unit(index: int) -> bool:
        before = words[max(index - 2, 0) : index]
        has_count = bool(before) and is_number(before[-1]) and (index + 1 < len(words) or not before[-1].endswith("ty"))
        return "the" not in before and ("a" in before or has_count)

    return tuple("seconds" if word == "second" and is_unit(index) else word for index, word in enumerate(words))
