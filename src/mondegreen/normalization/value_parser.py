"""The parser of one typed slot: strict mentions anywhere, and lenient ones where a value is expected."""

from collections.abc import Iterator
from datetime import date, datetime
from importlib import import_module
from itertools import combinations
from random import Random

from mondegreen.errors import UsageError
from mondegreen.normalization.disfluencies import CorrectionResolver, select_fluent_words
from mondegreen.normalization.grammars.number_conventions import parse_pairs
from mondegreen.normalization.tokens import get_scanner
from mondegreen.normalization.value_types import Finder, ParsedValue, ValueType
from mondegreen.text.locales import get_locale
from mondegreen.text.non_speech import get_filled_pauses
from mondegreen.text.tokenization import Words, split_words

# The module and class of each type, loaded only if a slot has that type, and the settings that it takes.
_TYPES = {
    "number": ("numbers", "NumberFinder", ("min", "max")),
    "code": ("codes", "CodeFinder", ("pattern",)),
    "money": ("money", "MoneyFinder", ("min", "max")),
    "date": ("dates", "DateFinder", ("min", "max", "prefer", "precision")),
    "time": ("times", "TimeFinder", ("prefer",)),
    "duration": ("durations", "DurationFinder", ()),
    "name": ("names", "NameFinder", ()),
    "email": ("emails", "EmailFinder", ()),
    "phone": ("phones", "PhoneFinder", ()),
}
# In the other types, a repeated word is part of the value, and the finder handles corrections.
_TYPES_WITH_DISFLUENCY_REPAIR = ("number", "money", "date", "time", "duration")
_MAX_COMBINED_HOMOPHONES = 4
_MAX_SAMPLING_ATTEMPTS = 50


class ValueParser:
    def __init__(self, value_type: ValueType, language: str) -> None:
        self.value_type = value_type
        locale = get_locale(language)
        try:
            _validate_value_type(value_type)
            module_name, class_name, _ = _TYPES[value_type.type]
            self._finder: Finder = getattr(import_module(f"{__package__}.{module_name}"), class_name)(
                value_type, locale
            )
        except UsageError as error:
            raise UsageError(
                f"The type {value_type.type!r} cannot be used in the language {language!r}: {error}"
            ) from None
        self._scanner = get_scanner(locale)
        conventions = self._scanner.numerals.conventions
        self._homophones = parse_pairs(conventions.homophones)
        self._prepositions = frozenset(conventions.prepositions.split())
        self._filled_pauses = get_filled_pauses(language)
        self._corrections = None
        if value_type.type in _TYPES_WITH_DISFLUENCY_REPAIR:
            self._corrections = CorrectionResolver(self._scanner, getattr(self._finder, "get_word_categories", None))
        self._disfluency_words = self._filled_pauses.union(self._corrections.cue_starts if self._corrections else ())

    def find_values(self, words: Words, now: datetime) -> list[ParsedValue]:
        """Return every maximal strict mention in `words`, in order. `now` is the reference time."""
        return self._find_mentions(words, now, lenient=False)

    def parse_span(self, words: Words, now: datetime) -> ParsedValue | None:
        """Return the value of `words`, a span that is expected to hold one; None if it holds none or several."""
        mentions = self._find_mentions(words, now, lenient=True)
        if len(mentions) > 1 and (strict := self.find_values(words, now)):
            # Beside a strict mention, a lone word such as German "ein" has its ordinary meaning.
            mentions = [item for item in mentions if item in strict or not _is_lone_word(item, words)] or mentions
        repaired = list(self._iter_repaired_mentions(words, now, any(item.value for item in mentions)))
        if any(item.value for item in mentions + repaired):  # a repair must not invalidate a valid value
            repaired = [item for item in repaired if item.value]
        if len({item.value for item in mentions}) > 1:  # only a repair that is wider than each can resolve that
            max_width = max(item.last - item.first for item in mentions)
            mentions, repaired = [], [item for item in repaired if item.last - item.first > max_width]
        return max(mentions + repaired, key=_rank_mention, default=None)

    def sample_verbalization(self, rng: Random, now: datetime) -> tuple[Words, str]:
        """Return the words of a random spoken or written value, and that value."""
        # Some phrases are ambiguous on some days or in some languages, and training must not learn from those.
        for _ in range(_MAX_SAMPLING_ATTEMPTS):
            text, value = self._finder.sample_phrase(rng, now)
            words = split_words(text)
            if self.parse_span(words, now) == ParsedValue(0, len(words) - 1, value):
                return words, value
        raise UsageError(f"No spoken value satisfies {self.value_type}. Relax its settings.")

    def _find_mentions(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        if self._disfluency_words.isdisjoint(words):
            return self._finder.find_values(words, now, lenient)
        kept = select_fluent_words(words, self._filled_pauses, self._scanner if self._corrections else None)
        mentions = self._find_corrected_mentions(tuple(words[index] for _, index in kept), now, lenient)
        return [mention._replace(first=kept[mention.first][0], last=kept[mention.last][1]) for mention in mentions]

    def _find_corrected_mentions(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        if self._corrections is None:
            return self._finder.find_values(words, now, lenient)
        return self._corrections.find_corrected_values(words, lambda item: self._finder.find_values(item, now, lenient))

    def _iter_repaired_mentions(self, words: Words, now: datetime, has_value: bool) -> Iterator[ParsedValue]:
        """Yield the lenient mentions that contain a replaced homophone."""
        for repaired, changed_indices in self._iter_repairs(words, has_value):
            for mention in self._find_mentions(repaired, now, lenient=True):
                if repair_count := sum(mention.first <= index <= mention.last for index in changed_indices):
                    yield mention._replace(repair_count=mention.repair_count + repair_count)

    def _iter_repairs(self, words: Words, has_value: bool) -> Iterator[tuple[Words, tuple[int, ...]]]:
        """Yield `words` with each subset of homophones replaced, and the replaced indices."""
        indices = [index for index, word in enumerate(words) if word in self._homophones]
        if has_value and not self._prepositions.isdisjoint(words):
            leading = self._find_leading_prepositions(words)
            indices = [index for index in indices if index not in leading]
        sizes = range(1, len(indices) + 1) if len(indices) <= _MAX_COMBINED_HOMOPHONES else [len(indices)]
        for size in sizes:
            for changed_indices in combinations(indices, size):
                repaired = list(words)
                for index in changed_indices:
                    repaired[index] = self._homophones[words[index]]
                yield tuple(repaired), changed_indices

    def _find_leading_prepositions(self, words: Words) -> set[int]:
        """Return the indices of true prepositions: "for" in "for ten minutes", but not in "for hundred"."""
        tokens = self._scanner.scan_words(words)
        digits = {
            token.first for token in tokens if token.form == "oh" or (token.text.isdigit() and len(token.text) < 2)
        }
        atoms = self._scanner.numerals.atoms
        return {
            token.first - 1
            for token in tokens
            if token.first
            and words[token.first - 1] in self._prepositions
            and (token.form != "word" or token.first == 1)
            and not (words[token.first] in atoms and atoms[words[token.first]].role == "scale")
            and not digits.issuperset((token.first, token.first + 1))
            and not (token.form != "word" and self.value_type.type == "code" and token.first > 1)
        }


def _is_lone_word(mention: ParsedValue, words: Words) -> bool:
    return mention.first == mention.last and words[mention.first].isalpha()


def _rank_mention(mention: ParsedValue) -> tuple[int, bool, float]:
    """Return a sort key that prefers wide, then valid, then unrepaired mentions."""
    return mention.last - mention.first, mention.value is not None, -mention.repair_count


def _validate_value_type(value_type: ValueType) -> None:
    if value_type.type not in _TYPES:
        raise UsageError(f"the types are {', '.join(_TYPES)}.")
    for setting in ("min", "max", "pattern", "prefer", "precision"):
        if getattr(value_type, setting) is not None and setting not in _TYPES[value_type.type][2]:
            raise UsageError(f"it takes no {setting!r}. Remove that setting.")
    if value_type.prefer not in (None, "past", "future"):
        raise UsageError("'prefer' must be 'past' or 'future'.")
    if value_type.precision not in (None, "month"):
        raise UsageError("'precision' must be 'month'.")
    bounds = [bound for bound in (value_type.min, value_type.max) if bound is not None]
    if value_type.type == "date":
        if not all(map(_is_iso_date, bounds)):
            raise UsageError("'min' and 'max' must be ISO dates, such as 1900-01-01.")
    elif not all(isinstance(bound, int | float) and abs(bound) < 1e100 for bound in bounds):
        raise UsageError("'min' and 'max' must be finite numbers.")
    if bounds != sorted(bounds):
        raise UsageError(f"'min' ({value_type.min}) is above 'max' ({value_type.max}). Swap them.")


def _is_iso_date(bound: object) -> bool:
    try:
        return date.fromisoformat(str(bound)).isoformat() == bound
    except ValueError:
        return False
