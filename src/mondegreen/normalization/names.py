"""Personal names. No rule tells one from other words, so a name is found only where one is expected."""

from datetime import datetime
from random import Random

from mondegreen.normalization.name_model import load_name_model
from mondegreen.normalization.value_types import ParsedValue, ValueType
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words


class NameFinder:
    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self._language = locale.language

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        is_name = lenient and "".join(words).isalpha()
        return [ParsedValue(0, len(words) - 1, " ".join(words).title())] if is_name else []

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        model = load_name_model(self._language)
        name = f"{model.sample_word('given', rng)} {model.sample_word('family', rng)}".title()
        return name, name
