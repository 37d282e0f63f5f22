"""Filled pauses, restarts ("nineteen, uh, nineteen") and corrections ("June third, no, fourth") inside a value."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mondegreen.normalization.grammars.number_conventions import split_phrases
from mondegreen.normalization.tokens import ORDINAL, Scanner, Token
from mondegreen.normalization.value_types import ParsedValue
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import Words

type MentionFinder = Callable[[Words], list[ParsedValue]]

_MAX_PHRASE_LENGTH = 8
_MAX_CORRECTION_COUNT = 3
_NUMBER = frozenset({"number"})


class _Item(NamedTuple):
    """A number or a word."""

    start: int
    end: int
    """Word indices; `end` is exclusive."""
    categories: frozenset[str]
    digits: str


class _Correction(NamedTuple):
    words: Words
    """The sentence with the reparandum replaced and the cue removed."""
    is_ambiguous: bool = False


def select_fluent_words(words: Words, filled_pauses: frozenset[str], scanner: Scanner | None) -> list[tuple[int, int]]:
    """Return (first, index) for each word that is no filled pause; `first` is where the word was first attempted.

    With a `scanner`, words that are repeated after a filled pause are also dropped.
    """
    kept: list[tuple[int, int]] = []
    restart_index = None
    for index, word in enumerate(words):
        if word in filled_pauses:
            continue
        if scanner and kept and words[index - 1] in filled_pauses:
            before = tuple(words[kept_index] for _, kept_index in kept[-_MAX_PHRASE_LENGTH:])
            if length := _measure_restart(before, words[index : index + _MAX_PHRASE_LENGTH], scanner):
                restart_index = kept[-length][0]
                del kept[-length:]
        kept.append((index if restart_index is None else restart_index, index))
        restart_index = None
    return kept


def _measure_restart(before: Words, after: Words, scanner: Scanner) -> int:
    """Return the number of words at the end of `before` that the start of `after` repeats."""
    length = next((size for size in range(len(before), 0, -1) if before[-size:] == after[:size]), 0)
    if length == 1:
        # A digit string can repeat a digit: "four five, uh, five six".
        repeated, *following = scanner.scan_words(after)
        neighbors = [*scanner.scan_words(before)[-2:-1], *following[:1]]
        if len(repeated.text) == 1 and any(token.form != "word" for token in neighbors):
            return 0
    return length


class CorrectionResolver:
    """Applies a repair to the part of the preceding value that has the same categories.

    `get_categories` gives the categories of a word. It is None for a plain number, whose last digits are replaced.
    """

    def __init__(self, scanner: Scanner, get_categories: Callable[[str], frozenset[str]] | None) -> None:
        self._scanner = scanner
        self._get_categories = get_categories
        phrases = get_cues(scanner.numerals.locale.language).phrases
        self._cues = sorted(phrases.get("correction", ()), key=len, reverse=True)
        self._negations = phrases.get("prohibition", ())
        self._false_cues = split_phrases(scanner.numerals.conventions.false_correction_cues)
        self.cue_starts = frozenset(cue[0] for cue in self._cues)
        """A sentence without any of these words has no correction."""

    def find_corrected_values(self, words: Words, find_mentions: MentionFinder, depth: int = 0) -> list[ParsedValue]:
        """Return the result of `find_mentions` on `words`, with each corrected value as one mention."""
        mentions = find_mentions(words)
        for index, mention in enumerate(mentions):
            # Candidate splices are parsed in a window, so that the cost does not depend on the sentence length.
            start, end = max(mention.first - _MAX_PHRASE_LENGTH, 0), mention.last + 3 * _MAX_PHRASE_LENGTH
            correction = self._build_correction(words[start:end], _move_mention(mention, -start), find_mentions)
            if correction is None:
                continue
            if depth == _MAX_CORRECTION_COUNT:
                return [*mentions[:index], ParsedValue(mention.first, len(words) - 1, None)]
            corrected = words[:start] + correction.words + words[end:]
            removed_count = len(words) - len(corrected)
            later = [
                _move_mention(item, removed_count)
                for item in self.find_corrected_values(corrected, find_mentions, depth + 1)
                if item.last >= mention.first
            ]
            last, value = mention.first + removed_count, None
            if later and later[0].first <= last:
                _, last, value, _ = later.pop(0)
            return [
                *mentions[:index],
                ParsedValue(mention.first, last, None if correction.is_ambiguous else value),
                *later,
            ]
        return mentions

    def _build_correction(self, words: Words, mention: ParsedValue, find_mentions: MentionFinder) -> _Correction | None:
        start = self._skip_cues(words, mention)
        if start is None:
            return None
        old = self._split_items(words, mention.first, mention.last + 1)
        new = self._split_items(words, start, start + _MAX_PHRASE_LENGTH)
        restarted = words[: mention.first] + words[start:]
        # In "seventy four, no, five", the repair can replace the whole number or only its last word.
        if old[-1].end - old[-1].start > 1 and 0 < len(new[0].digits) < len(old[-1].digits):
            return _Correction(restarted, is_ambiguous=True)
        for splices in self._iter_splice_groups(old, new):
            corrected = {}
            for first, last, repair_end in splices:
                spliced = words[:first] + words[start:repair_end] + words[last : mention.last + 1]
                candidate = spliced + words[repair_end:]
                for item in find_mentions(candidate):
                    if item.value and item.first <= mention.first and item.last >= len(spliced) - 1:
                        corrected[item.value] = candidate
            if corrected:
                candidate, *others = corrected.values()
                return _Correction(restarted, is_ambiguous=True) if others else _Correction(candidate)
        if any(item.first <= mention.first <= item.last for item in find_mentions(restarted)):
            return _Correction(restarted)
        return _Correction(restarted, True) if any(item.categories & new[0].categories for item in old) else None

    def _skip_cues(self, words: Words, mention: ParsedValue) -> int | None:
        """Return the index of the repair that follows `mention` after one or more cues, or None."""
        index = mention.last + 1
        if any(words[index : index + len(cue)] == cue and index + len(cue) < len(words) for cue in self._false_cues):
            return None
        while cue := next((cue for cue in self._cues if words[index : index + len(cue)] == cue), None):
            index += len(cue)
        # Spanish "lunes no martes" can also mean "Monday, not Tuesday".
        if index == mention.last + 1 or words[mention.last + 1 : index] in self._negations:
            return None
        # Speakers retrace a preposition or an article: "at seven, no, at eight".
        retraced = words[max(mention.first - 2, 0) : mention.last + 1]
        while index < len(words) and words[index] in retraced and not self._is_content_word(words[index]):
            index += 1
        return index if index < len(words) else None

    def _iter_splice_groups(self, old: list[_Item], new: list[_Item]) -> Iterator[list[tuple[int, int, int]]]:
        """Yield lists of (start, end, repair end): the words to replace and by what. Earlier lists take priority."""
        if self._get_categories is None:
            count = next((index for index, item in enumerate(new) if not item.digits), len(new))
            yield [(old[max(len(old) - count, 0)].start, old[-1].end, new[count - 1].end)] if count else []
            return
        starts = [index for index, item in enumerate(old) if item.categories & new[0].categories]
        for count in range(len(new), 0, -1):
            last = new[count - 1]
            if last.categories and not (count < len(new) and new[count].categories):
                yield [
                    (old[start].start, old[end].end, last.end)
                    for start in starts
                    for end in range(start, len(old))
                    if (start == end and count == 1)
                    or (_is_year(old[start]) == _is_year(new[0]) and _has_same_shape(old[end], last))
                ]
                yield [(old[start].start, old[-1].end, last.end) for start in starts if len(old) - start <= count]

    def _split_items(self, words: Words, start: int, end: int) -> list[_Item]:
        items: dict[int, _Item] = {}
        for token in self._scanner.scan_words(words[start:end]):
            items.setdefault(token.first, self._build_item(token, start))  # "7pm" counts as its number
        return list(items.values())

    def _build_item(self, token: Token, offset: int) -> _Item:
        if token.form != "word":
            return _Item(offset + token.first, offset + token.last + 1, _NUMBER, token.text)
        categories = self._get_categories(token.text) if self._get_categories else frozenset()
        return _Item(offset + token.first, offset + token.last + 1, categories, "")

    def _is_content_word(self, word: str) -> bool:
        return bool(self._split_items((word,), 0, 1)[0].categories)


def _move_mention(mention: ParsedValue, offset: int) -> ParsedValue:
    return mention._replace(first=mention.first + offset, last=mention.last + offset)


def _has_same_shape(first: _Item, second: _Item) -> bool:
    """Return whether two items share a category and, if numbers, are both ordinals, both years or both neither."""
    shapes = {(item.digits.endswith(ORDINAL), _is_year(item)) for item in (first, second)}
    return len(shapes) == 1 and not first.categories.isdisjoint(second.categories)


def _is_year(item: _Item) -> bool:
    return len(item.digits) == 4 and item.digits.isdigit()
