"""A code's regular expression. It is untrusted input, so both compilation and matching are bounded."""

import math
import string
from collections.abc import Sequence
from random import Random
from time import perf_counter

import regex

from mondegreen.errors import UsageError

MAX_CODE_LENGTH = 48
_MAX_PATTERN_LENGTH = 300
_MAX_UNROLLED_SIZE = 5000
_BEAM_WIDTH = 8
_SEPARATORS = "-/. _:#"
# Recursion, verbose mode and fuzzy matching would defeat the size check.
_UNSUPPORTED_SYNTAX = regex.compile(r"\(\?(?![:=!]|<[=!a-zA-Z]|P<|[ai]+[:)])|\{[^}]*[<=]|\{[deis]\}")
_QUANTIFIER = regex.compile(r"(\)?)(?:\{(\d+)|\+)")


class CodePattern:
    """A `deadline` is a `perf_counter` time, after which matching raises `TimeoutError`."""

    def __init__(self, pattern: str | None) -> None:
        if not pattern:
            raise UsageError(r"it needs a 'pattern', such as [A-Z]{2}-\d{4}.")
        is_too_large = len(pattern) > _MAX_PATTERN_LENGTH or _estimate_unrolled_size(pattern) > _MAX_UNROLLED_SIZE
        if is_too_large or _UNSUPPORTED_SYNTAX.search(pattern):
            raise UsageError("its 'pattern' is too complex. Use character classes, groups and small counts.")
        try:
            self._pattern = regex.compile(pattern, cache_pattern=False)
        except (regex.error, ValueError, OverflowError, RecursionError) as error:
            raise UsageError(f"its 'pattern' is not a regular expression ({error}).") from None
        self.literals = frozenset(regex.findall(r"(?<![\\\w])[a-z]{2,}", pattern.lower()))
        self._separators = ["", *(mark for mark in _SEPARATORS if mark in pattern.replace(r"\s", " "))]
        self._separators += [marks for marks in ("+", "(", " (", ")", ") ") if f"\\{marks.strip()}" in pattern]

    def format_code(self, segments: Sequence[Sequence[str]], deadline: float) -> str | None:
        """Return the code made of one alternative of each of `segments`, with the pattern's case and separators."""
        prefixes = [""]
        for texts in segments:
            prefixes = [new for text in texts for new in self.extend_prefixes(prefixes, text, deadline)][:_BEAM_WIDTH]
        return self.find_complete(prefixes, deadline)

    def find_complete(self, prefixes: list[str], deadline: float) -> str | None:
        """Return the first of `prefixes` that is a whole code, or `None`."""
        return next((code for code in prefixes if self._is_match(code, deadline, partial=False)), None)

    def is_prefix(self, text: str, deadline: float) -> bool:
        """Return whether a code can start with the letters and digits of `text`."""
        return bool(self.extend_prefixes([""], text, deadline))

    def sample_code(self, rng: Random, deadline: float) -> str:
        """Return a code from a random walk through the pattern, or an empty string if the walk reaches none."""
        code = ""
        alphabet = list(string.ascii_lowercase + string.digits)
        while len(code) < MAX_CODE_LENGTH:
            is_complete = bool(code) and self._is_match(code, deadline, partial=False)
            if is_complete and len(code) > 3 and rng.random() < 0.4:
                return code
            rng.shuffle(alphabet)
            extended = next((new for text in alphabet for new in self.extend_prefixes([code], text, deadline)), None)
            if extended is None:
                return code if is_complete else ""
            code = extended
        return ""

    def extend_prefixes(self, prefixes: list[str], text: str, deadline: float) -> list[str]:
        """Return `prefixes` followed by `text`, in each case and with each separator that the pattern allows."""
        for character in text:
            prefixes = [
                extended
                for prefix in prefixes
                for separator in self._separators
                for cased in dict.fromkeys((character.upper(), character))
                if self._is_match(extended := prefix + separator + cased, deadline, partial=True)
            ][:_BEAM_WIDTH]
        return prefixes

    def _is_match(self, text: str, deadline: float, partial: bool) -> bool:
        timeout = deadline - perf_counter()
        if timeout <= 0:
            raise TimeoutError
        return self._pattern.fullmatch(text, partial=partial, timeout=timeout) is not None


def _estimate_unrolled_size(pattern: str) -> int:
    """Return an upper bound on the copies that compiling makes of one element, as if all repeated groups nested."""
    repeats = [(bool(group), int(count or 1) + 1) for group, count in _QUANTIFIER.findall(pattern)]
    max_count = max((count for is_group, count in repeats if not is_group), default=1)
    return max_count * math.prod(count for is_group, count in repeats if is_group)
