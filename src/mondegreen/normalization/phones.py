"""Phone numbers in E.164. The numbering plans come from `phonenumbers`."""

from datetime import datetime
from random import Random

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

from mondegreen.normalization.numbers import find_number_spans, sample_digit_phrase
from mondegreen.normalization.value_types import ParsedValue, ValueType
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words

MIN_DIGIT_COUNT, MAX_DIGIT_COUNT = 6, 17
_SUBSCRIBER_TYPES = (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE)


class PhoneFinder:
    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self._locale = locale
        # The language subtags of French, Spanish, Italian, Dutch, Portuguese and Polish are also their regions.
        region = locale.region or (locale.language.upper() if locale.language in _LANGUAGE_REGIONS else "")
        self._region = region if region in phonenumbers.SUPPORTED_REGIONS else None

    def format_number(self, digits: str) -> str | None:
        """Return the E.164 form of `digits`, which may start with "+", or `None` if no such number can exist."""
        number = self._parse_number(digits)
        if number is None or not (phonenumbers.is_valid_number(number) or _has_subscriber_length(number)):
            return None
        return phonenumbers.format_number(number, PhoneNumberFormat.E164)

    def list_dialed_forms(self, value: str) -> list[str]:
        """Return the digit strings by which a caller gives the number `value`, the international one first."""
        if (number := self._parse_number(value)) is None:
            return []
        international = phonenumbers.format_number(number, PhoneNumberFormat.E164)
        forms = [international, phonenumbers.format_out_of_country_calling_number(number, self._region or "")]
        if number.country_code == phonenumbers.country_code_for_region(self._region or "US"):
            forms += [phonenumbers.national_significant_number(number)]
        return [international, *dict.fromkeys(map(phonenumbers.normalize_digits_only, forms))]

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        mentions = []
        for first, last, digits in find_number_spans(words, self._locale.language):
            if digits.isdecimal() and MIN_DIGIT_COUNT <= len(digits) <= MAX_DIGIT_COUNT:
                has_plus = first > 0 and words[first - 1] in ("+", "plus")
                mentions.append(ParsedValue(first - has_plus, last, self.format_number("+" * has_plus + digits)))
        return mentions

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        example = phonenumbers.example_number_for_type(self._region or "GB", rng.choice(_SUBSCRIBER_TYPES))
        number_format = PhoneNumberFormat.NATIONAL if self._region else PhoneNumberFormat.E164
        digits = phonenumbers.normalize_digits_only(
            phonenumbers.format_number(example, number_format) if example else ""
        )
        digits = digits[:-5] + "".join(rng.choices("0123456789", k=5))
        plus = "" if self._region else "+"
        return f"{plus} {sample_digit_phrase(digits, self._locale, rng)}", self.format_number(plus + digits) or ""

    def _parse_number(self, text: str) -> PhoneNumber | None:
        try:
            return phonenumbers.parse(text, self._region)
        except phonenumbers.NumberParseException:
            return None


_LANGUAGE_REGIONS = frozenset(("fr", "es", "it", "nl", "pt", "pl"))


def _has_subscriber_length(number: PhoneNumber) -> bool:
    """Return whether `number` is as long as its country's usual numbers. Ranges are assigned after each release."""
    region = phonenumbers.region_code_for_country_code(number.country_code or 0)
    examples = (phonenumbers.example_number_for_type(region, number_type) for number_type in _SUBSCRIBER_TYPES)
    lengths = {len(phonenumbers.national_significant_number(example)) for example in examples if example}
    digits = phonenumbers.national_significant_number(number)
    return len(digits) == max(lengths, default=0) and not digits.startswith("0")
