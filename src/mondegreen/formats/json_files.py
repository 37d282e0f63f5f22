"""The JSON values in a file: one a line, one in all, or several printed one after another."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from mondegreen.errors import DataError
from mondegreen.formats.source import OnBad, get_display_name
from mondegreen.formats.text_files import MAX_DOCUMENT_LENGTH, build_length_error, iter_lines

type LocatedValue = tuple[str, Any]
"""A value's location, as error messages give it, and the value."""

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_SPACE = re.compile(r"\s*")
_ERROR_HINT = "each line, or run of lines, must hold one whole JSON object"


def raise_error(error: DataError) -> None:
    raise error from None


def iter_json_values(path: str | Path, on_bad: OnBad = raise_error) -> Iterator[LocatedValue]:
    """Yield each value in the file at `path` as soon as its last line is read. Errors go to `on_bad`."""
    name = get_display_name(str(path))
    decode = msgspec.json.decode
    pending: _MultilineValue | None = None
    for line_number, line in enumerate(iter_lines(path), 1):
        if pending and pending.is_interrupted_by(line):
            yield from pending.iter_values(on_bad)
            pending = None
        if pending is None:
            try:
                value = decode(line)
                # A repeated key takes its colon with it. The slower decoder below then reports the key.
                if line.count(":") != msgspec.json.encode(value).count(b":"):
                    raise msgspec.DecodeError
            except msgspec.DecodeError, RecursionError:
                pending = _MultilineValue(name, line_number)
            else:
                yield f"{name}, line {line_number}", value
                continue
        if pending.add_line(line):
            yield from pending.iter_values(on_bad)
            pending = None
    if pending:
        yield from pending.iter_values(on_bad)


def read_json_document(path: str | Path) -> Any:
    """Return the only JSON value in the file at `path`."""
    values = [value for _, value in iter_json_values(path)]
    if len(values) != 1:
        raise DataError(f"{path}: holds {len(values)} JSON values; it must hold one")
    return values[0]


def _reject_constant(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON, so write null for it")


def _check_unique_keys(pairs: list[tuple[str, Any]]) -> None:
    if len(dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise DataError(f'the key "{key}" occurs twice in one object; merge the two')


class _MultilineValue:
    """The buffered lines of a value that spans several lines."""

    def __init__(self, name: str, first_line_number: int) -> None:
        self._name, self._first_line_number = name, first_line_number
        self._lines: list[str] = []
        self._depth = self._length = 0

    def is_interrupted_by(self, line: str) -> bool:
        """Return whether `line` starts the next object, so that a truncated one does not consume the whole file."""
        if not line.startswith("{") or not self._lines[0].startswith("{"):
            return False
        return not (self._lines[0][1:].isspace() and self._lines[-1].rstrip().endswith(("[", ",")))

    def add_line(self, line: str) -> bool:
        """Append `line`, and return whether the value is complete."""
        self._lines.append(line)
        self._length += len(line)
        if self._length > MAX_DOCUMENT_LENGTH:
            raise build_length_error(f"{self._name}, line {self._first_line_number}")
        without_strings = _STRING.sub("", line)
        self._depth += sum(map(without_strings.count, "{[")) - sum(map(without_strings.count, "}]"))
        return self._depth <= 0 or self._lines[0][:200].lstrip()[:1] not in "{["

    def iter_values(self, on_bad: OnBad) -> Iterator[LocatedValue]:
        text, line, offset = "".join(self._lines).rstrip(), self._first_line_number, 0
        decoder = json.JSONDecoder(parse_constant=_reject_constant, object_pairs_hook=_check_unique_keys)
        while (start := _SPACE.match(text, offset).end()) < len(text):  # type: ignore[union-attr]
            line += text.count("\n", offset, start)
            try:
                # The standard decoder finds the end, and the line of an error, but accepts lone surrogates.
                offset = decoder.raw_decode(text, start)[1]
                value = msgspec.json.decode(text[start:offset])
            except json.JSONDecodeError as error:
                on_bad(
                    DataError(
                        f"{self._name}, line {self._first_line_number + error.lineno - 1}: {error.msg}; {_ERROR_HINT}"
                    )
                )
                return
            except DataError as error:
                on_bad(DataError(f"{self._name}, line {line}: {error}"))
                return
            except (ValueError, RecursionError) as error:
                on_bad(DataError(f"{self._name}, line {line}: {error}; {_ERROR_HINT}"))
                return
            yield f"{self._name}, line {line}", value
            line += text.count("\n", start, offset)
