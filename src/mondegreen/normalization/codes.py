"""Mentions of alphanumeric codes, such as order numbers and postcodes, that match a pattern."""

from contextlib import suppress
from datetime import datetime
from itertools import groupby
from random import Random
from time import perf_counter

from mondegreen.normalization.code_pattern import MAX_CODE_LENGTH, CodePattern
from mondegreen.normalization.numbers import sample_digit_phrase
from mondegreen.normalization.spelling import Segment, get_spelling_parser, is_spelling, resolve_characters
from mondegreen.normalization.value_types import ParsedValue, ValueType
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words

# In seconds. Far more than a pattern without catastrophic backtracking needs, even under load.
_BASE_TIMEOUT = 0.1
_TIMEOUT_PER_WORD = 0.0005
_MAX_TRIMMED_SEGMENTS = 4
_MIN_INVALID_CODE_LENGTH = 4
_SWAP_O_AND_ZERO = str.maketrans("o0", "0o")


class CodeFinder:
    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self._pattern = CodePattern(value_type.pattern)
        self._locale = locale
        self._parser = get_spelling_parser(locale)
        self._stop_words = frozenset(self._parser.alphabet.stop_words.split())

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        parser = self._parser
        if not lenient and not any(map(parser.scanner.can_start_number, words)) and not parser.has_spelling_cue(words):
            return []
        deadline = perf_counter() + _BASE_TIMEOUT + _TIMEOUT_PER_WORD * len(words)
        mentions = []
        with suppress(TimeoutError):
            segments = parser.split_segments(words)
            for is_code_part, group in groupby(segments, key=lambda segment: self._is_code_part(segment, words)):
                if is_code_part and (code := self._parse_run(list(group), words, deadline)):
                    mentions.append(code)
            if lenient and not any(code.value for code in mentions):
                segments = [segment for segment in segments if segment.form != "separator"]
                # Where a code is expected, any word may be a group of its letters: "is 1234" for IS-1234.
                if mention := self._match_run(segments, words, deadline, lenient=True):
                    return [mention._replace(repair_count=1)]
        return mentions

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        code = ""
        with suppress(TimeoutError):
            code = self._pattern.sample_code(rng, perf_counter() + _BASE_TIMEOUT)
        if rng.random() < 0.3:
            return code, code
        links = self._parser.alphabet.example_links.split()
        styles = ["{0}", "{0}", "{1}", f"{{0}} {rng.choice(links).replace('_', ' ')} {{1}}"] if links else ["{0}"]
        style = rng.choice(styles)
        parts = []
        for digits, group in groupby(filter(str.isalnum, code.lower()), key=str.isdigit):
            if digits:
                parts.append(sample_digit_phrase("".join(group), self._locale, rng))
                continue
            for letter in group:
                examples = [word for word, initial in self._parser.code_words.items() if initial == letter]
                parts.append(style.format(letter, rng.choice(examples)))
        return " ".join(parts), code

    def _is_code_part(self, segment: Segment, words: Words) -> bool:
        """Words are case-folded, so only length and vowels distinguish the "ab" of "AB-1234" from a word."""
        text = segment.text
        if segment.form != "word" or not words[segment.first].isalpha() or text in self._pattern.literals:
            return True
        return text.isascii() and text not in self._stop_words and (len(text) <= 3 or set(text).isdisjoint("aeiouy"))

    def _parse_run(self, run: list[Segment], words: Words, deadline: float) -> ParsedValue | None:
        run = [segment for segment in run if segment.form != "separator"]
        if not is_spelling(run) and not any(segment.form == "digits" for segment in run):
            return None
        if mention := self._match_run(run, words, deadline, lenient=False):
            return mention
        for word_index, group in groupby(run, key=lambda segment: segment.first):  # "ab1234 two tickets"
            alternatives = [[segment.text] for segment in group]
            if len(alternatives) > 1 and (code := self._pattern.format_code(alternatives, deadline)):
                return ParsedValue(word_index, word_index, code)
        anchors = [segment for segment in run if not _can_be_word(segment, words)]
        text = "".join(segment.text for segment in anchors)
        # A bare number is an invalid code only if its first digit can start a code.
        if len(text) >= _MIN_INVALID_CODE_LENGTH and (not text.isdigit() or self._pattern.is_prefix(text[0], deadline)):
            return ParsedValue(anchors[0].first, anchors[-1].last, None)
        has_prefix = anchors and run[0].form == "word" and self._pattern.is_prefix(run[0].text + text[0], deadline)
        return ParsedValue(run[0].first, anchors[-1].last, None) if has_prefix else None

    def _match_run(self, run: list[Segment], words: Words, deadline: float, lenient: bool) -> ParsedValue | None:
        """Return the longest matching part of `run`. Only possible words are trimmed: an extra digit is invalid."""
        anchors = [index for index, segment in enumerate(run) if not _can_be_word(segment, words)] or [0, len(run) - 1]
        starts = range(max(anchors[0] - _MAX_TRIMMED_SEGMENTS, 0), anchors[0] + 1)
        ends = range(anchors[-1] + 1, min(anchors[-1] + 1 + _MAX_TRIMMED_SEGMENTS, len(run)) + 1)
        spans = [run[start:end] for start in starts for end in ends if 0 < end - start <= MAX_CODE_LENGTH]
        # "ab 12" is preferred to "12", but also to "you ab 12".
        spans.sort(key=lambda span: len(span) if lenient or _has_word_at_edge(span, words) else -len(span))
        for span in spans:
            if sum(len(segment.text) for segment in span) <= MAX_CODE_LENGTH:
                alternatives = list(map(_list_alternatives, span, resolve_characters(span), strict=False))
                if code := self._pattern.format_code(alternatives, deadline):
                    return ParsedValue(span[0].first, span[-1].last, code)
        return None


def _can_be_word(segment: Segment, words: Words) -> bool:
    return segment.form in ("word", "homophone") and words[segment.first].isalpha()


def _has_word_at_edge(span: list[Segment], words: Words) -> bool:
    return any(segment.form == "homophone" and len(words[segment.last]) > 2 for segment in (span[0], span[-1]))


def _list_alternatives(segment: Segment, text: str) -> list[str]:
    if segment.form != "word" and set(text) <= {"o", "0"}:
        return [text, text.translate(_SWAP_O_AND_ZERO)]
    return [text, "uu"] if text == "w" and segment.last > segment.first else [text]
