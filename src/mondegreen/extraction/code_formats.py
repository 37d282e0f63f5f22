"""What the beam search needs to know about the valid values: a code's pattern, or a region's phone numbers."""

import string
from functools import lru_cache
from time import perf_counter
from typing import Protocol

import regex

from mondegreen.normalization import ValueType
from mondegreen.normalization.code_pattern import MAX_CODE_LENGTH, CodePattern
from mondegreen.text.locales import get_locale
from mondegreen.text.tokenization import split_words

_CHARACTERS = string.ascii_lowercase + string.digits
_MAX_CACHED_SHAPES = 20_000
_FORMAT_TIMEOUT = 1.0
_ATOM = regex.compile(r"\{[\d,]*\}|(\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|\w)", regex.DOTALL)
# Backreferences, character codes and nested sets tell characters apart in ways that `_ATOM` does not show.
_OPAQUE_SYNTAX = regex.compile(r"\\[^dDwWsSbB\W]|\[[^\]]*\[")


class CodeFormat(Protocol):
    """A key is a value's letters and digits in lower case. A `deadline` is that of `CodePattern`."""

    def is_prefix(self, key: str, deadline: float) -> bool:
        """Return whether a valid key can start with `key`."""

    def is_complete(self, key: str, deadline: float) -> bool:
        """Return whether `key`, for which `is_prefix` holds, may be a whole value."""

    def format_key(self, key: str) -> str | None:
        """Return the value of `key`, or `None` if it is not valid."""

    def list_keys(self, value: str) -> list[str]:
        """Return the keys by which a caller may give `value`, the canonical one first."""

    def list_neighbors(self, key: str) -> list[str]:
        """Return the keys of the same shape that differ from `key` in one character."""


class PatternFormat:
    """Characters that no part of the pattern tells apart share a representative, so few prefixes are ever matched."""

    def __init__(self, pattern: str | None) -> None:
        self._pattern = CodePattern(pattern)
        sources = dict.fromkeys(filter(None, _ATOM.findall(pattern or "")))
        is_opaque = _OPAQUE_SYNTAX.search(pattern or "")
        try:
            atoms = [regex.compile(source) for source in (_CHARACTERS if is_opaque else sources)]
        except regex.error:  # a comment may hold anything
            atoms = [regex.compile(character) for character in _CHARACTERS]
        classes: dict[tuple[bool, ...], str] = {}
        for character in _CHARACTERS:
            signature = tuple(bool(atom.match(cased)) for atom in atoms for cased in (character, character.upper()))
            classes[signature] = classes.get(signature, "") + character
        self._classes = {character: members for members in classes.values() for character in members}
        self._to_shape = str.maketrans({character: members[0] for character, members in self._classes.items()})
        self._prefixes: dict[str, list[str]] = {}
        self._templates: dict[str, str | None] = {}

    def is_prefix(self, key: str, deadline: float) -> bool:
        shape = key.translate(self._to_shape)
        return bool(self._prefixes[shape] if shape in self._prefixes else self._match_shape(shape, deadline))

    def is_complete(self, key: str, deadline: float) -> bool:
        return self._get_template(key.translate(self._to_shape), deadline) is not None

    def format_key(self, key: str) -> str | None:
        try:
            template = self._get_template(key.translate(self._to_shape), perf_counter() + _FORMAT_TIMEOUT)
        except TimeoutError:
            return None
        characters = iter(key)
        return template and "".join(
            next(characters).upper() if mark.isupper() else next(characters) if mark.isalnum() else mark
            for mark in template
        )

    def list_keys(self, value: str) -> list[str]:
        key = "".join(filter(str.isalnum, "".join(split_words(value))))
        return [key] if key else []

    def list_neighbors(self, key: str) -> list[str]:
        return [
            key[:index] + other + key[index + 1 :]
            for index, character in enumerate(key)
            for other in self._classes.get(character, "")
            if other != character
        ]

    def _match_shape(self, shape: str, deadline: float) -> list[str]:
        """Return `shape` with each choice of case and separators that the pattern allows so far."""
        if not shape:
            return [""]
        if (prefixes := self._prefixes.get(shape)) is None:
            is_possible = len(shape) <= MAX_CODE_LENGTH and shape[-1].isalnum()
            shorter = self._match_shape(shape[:-1], deadline) if is_possible else []
            prefixes = self._pattern.extend_prefixes(shorter, shape[-1], deadline)
            if len(self._prefixes) < _MAX_CACHED_SHAPES:
                self._prefixes[shape] = prefixes
        return prefixes

    def _get_template(self, shape: str, deadline: float) -> str | None:
        if shape in self._templates:
            return self._templates[shape]
        template = self._pattern.find_complete(self._match_shape(shape, deadline), deadline) if shape else None
        if len(self._templates) < _MAX_CACHED_SHAPES:
            self._templates[shape] = template
        return template


class PhoneFormat:
    def __init__(self, value_type: ValueType, language: str) -> None:
        from mondegreen.normalization import phones  # `phonenumbers` takes a while to import

        self._finder = phones.PhoneFinder(value_type, get_locale(language))
        self._lengths = range(phones.MIN_DIGIT_COUNT, phones.MAX_DIGIT_COUNT + 1)
        self._format_number = lru_cache(maxsize=1 << 12)(self._finder.format_number)

    def is_prefix(self, key: str, deadline: float) -> bool:
        return key == "+" or (key[-1] in string.digits and len(key) < self._lengths.stop)

    def is_complete(self, key: str, deadline: float) -> bool:
        return len(key) in self._lengths and self._format_number(key) is not None

    def format_key(self, key: str) -> str | None:
        return self._format_number(key)

    def list_keys(self, value: str) -> list[str]:
        return self._finder.list_dialed_forms(value)

    def list_neighbors(self, key: str) -> list[str]:
        # The first digit is a trunk prefix or a sign, which no caller varies.
        pairs = ((index, digit) for index in range(1, len(key)) for digit in string.digits if digit != key[index])
        return [key[:index] + digit + key[index + 1 :] for index, digit in pairs]
