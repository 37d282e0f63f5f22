"""The base class of the types that are parsed by the grammar. A subclass computes a value from the parsed fields."""

import re
from abc import ABC, abstractmethod
from datetime import datetime
from random import Random
from typing import ClassVar

from mondegreen.normalization.chart import Fields, get_expression_parser
from mondegreen.normalization.numbers import sample_amount, sample_number_phrase
from mondegreen.normalization.value_types import ParsedValue, ValueType
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words, split_words

_PLACEHOLDER = re.compile(r"<(?:(\d+)-(\d+)|(\w+))(:ordinal|#*)>")
_PREFERRED_PHRASE_PROBABILITY = 0.7
_PREPOSITIONS = {"side", "weak_side", "relation"}


class GrammarFinder(ABC):
    use_ordinals: ClassVar[bool] = True

    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self.value_type = value_type
        self.locale = locale
        self.rule_name: str = value_type.precision or value_type.type
        self._parser = get_expression_parser(locale)
        self.grammar, self.scanner = self._parser.grammar, self._parser.scanner
        self.region = locale.region or self.grammar.region

    @abstractmethod
    def compute_value(self, fields: Fields, now: datetime) -> str | None:
        """Return the value of a parse at the reference time `now`. An invalid one gives None or raises ValueError."""

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        mentions = []
        for first, last, fields in self._parser.find_expressions(words, self.rule_name, lenient, self.use_ordinals):
            try:
                value = None if "incomplete" in fields else self.compute_value(fields, now)
            except ValueError, ArithmeticError:
                value = None
            mentions.append(ParsedValue(first, last, value))
        return mentions

    def get_word_categories(self, word: str) -> frozenset[str]:
        """Return the categories of `word`, such as "month", if it is a content word."""
        meanings = self.grammar.lexicon.get((word,), {})
        return frozenset(name for name in meanings if meanings[name] or name == "counted_noun") - _PREPOSITIONS

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        variables = self.sample_variables(rng, now)
        template = rng.choice(self.grammar.templates[self.rule_name])
        text = _PLACEHOLDER.sub(lambda placeholder: self._fill_placeholder(placeholder, variables, rng), template)
        mentions = self.find_values(split_words(text), now, lenient=True)
        return text, (mentions[0].value or "") if mentions else ""

    def sample_variables(self, rng: Random, now: datetime) -> dict[str, str]:
        """Return random values, valid for the type's settings, for the named placeholders of its templates."""
        return {"amount": sample_amount(self.value_type, rng)}

    def _fill_placeholder(self, placeholder: re.Match[str], variables: dict[str, str], rng: Random) -> str:
        low, high, name, style = placeholder.groups()
        if name in self.grammar.phrases and not style:
            by_meaning = self.grammar.phrases[name]
            phrases = by_meaning[variables.get(name) or rng.choice(list(by_meaning))]
            return phrases[0] if rng.random() < _PREFERRED_PHRASE_PROBABILITY else rng.choice(phrases)
        number = variables[name] if name else str(rng.randint(int(low), int(high)))
        if style == ":ordinal":
            return rng.choice(self.scanner.numerals.verbalize_ordinal(int(number)))
        return number.zfill(len(style)) if style else sample_number_phrase(number, self.locale, rng)
