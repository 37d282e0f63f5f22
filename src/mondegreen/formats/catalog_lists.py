"""One slot's values from a text file with a value on each line, or from a column of a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from mondegreen.catalog.schema import MAX_VALUES
from mondegreen.errors import DataError
from mondegreen.formats.csv_files import MAX_HEADER_LINE, SEPARATORS, iter_rows, split_row
from mondegreen.formats.json_files import raise_error
from mondegreen.formats.text_files import get_suffix, iter_lines

_VALUE_HEADERS = ("value", "name", "full name", "display name", "title")
# Further down in a single column, a word such as "Title" is a value.
_MAX_TITLE_LINES = 3
_SYNONYM_HEADERS = ("synonym", "alias", "aliase", "nickname")


class _Header(NamedTuple):
    line_index: int
    separator: str
    names: list[str]
    value_column: int


def read_value_list(path: str, slot: str, column: str | None = None) -> list[Any]:
    """Return the catalog values for `slot` in the file at `path`. `column` is the header of a table's value column.

    An empty file is an error, because a file that is being rewritten is empty for a moment.
    """
    lines = iter_lines(path)
    first_lines = list(islice(lines, MAX_HEADER_LINE))
    is_table = get_suffix(path) in (".csv", ".tsv")
    expected_names = [column] if column else [slot, f"{slot} name", *_VALUE_HEADERS]
    header = _find_header(first_lines, list(map(_normalize_header, expected_names)))
    items: Iterator[Any]
    if header and (is_table or column or len(header.names) > 1):
        items = _iter_column(chain(first_lines[header.line_index + 1 :], lines), header, path)
    elif column:
        raise DataError(f'{path}: no column has the header "{column}"; name one of its headers after the #')
    else:
        items = _iter_single_column(chain(first_lines, lines), path, slot, is_table)
    values = list(islice(items, MAX_VALUES + 1))
    if len(values) > MAX_VALUES:
        raise DataError(f"{path}: over the limit of {MAX_VALUES:,} values; shorten the list")
    if not values:
        raise DataError(f'{path}: holds no values; for an empty list, write {{"{slot}": []}} in a JSON catalog')
    return values


def _normalize_header(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower())).removesuffix("s")


def _find_header(lines: list[str], expected_names: list[str]) -> _Header | None:
    """Return the row that has one of `expected_names`, preferring a row of several columns to a title above it."""
    headers = []
    for line_index, line in enumerate(lines):
        for separator in SEPARATORS:
            names = list(map(_normalize_header, split_row(line, separator)))
            name = next((name for name in expected_names if name in names), None)
            if name and (len(names) > 1 or line_index <= _MAX_TITLE_LINES):
                headers.append(_Header(line_index, separator, names, names.index(name)))
    return max(headers, key=lambda header: (sum(map(bool, header.names)) > 1, len(header.names) > 1), default=None)


def _iter_column(lines: Iterator[str], header: _Header, path: str) -> Iterator[Any]:
    synonym_columns = [index for index, name in enumerate(header.names) if name in _SYNONYM_HEADERS]
    width = len(header.names)
    for line_number, cells in iter_rows(lines, header.separator, width, header.line_index + 2, path, raise_error):
        if any(cells[width:]):
            raise DataError(f"{path}, line {line_number}: more cells than headers; put quotes around the value")
        value = cells[header.value_column]
        if value and list(map(_normalize_header, cells)) != header.names:
            synonyms = [text.strip() for index in synonym_columns for text in re.split("[,;|]", cells[index]) if text]
            yield {"value": value, "synonyms": synonyms} if synonyms else value


def _iter_single_column(lines: Iterator[str], path: str, slot: str, is_table: bool) -> Iterator[str]:
    for line_number, line in enumerate(map(str.strip, lines), 1):
        rows = [split_row(line, separator) for separator in SEPARATORS] if is_table else []
        is_quoted = is_table and line.startswith('"') and len(rows[0]) == 1
        if not is_quoted and ("\t" in line or any(sum(map(bool, cells)) > 1 for cells in rows)):
            raise DataError(
                f'{path}, line {line_number}: several columns, and none has the header "{slot}" or "name"; '
                f"add that header, or choose a column with {slot}={path}#HEADER"
            )
        if value := ("".join(rows[0]).strip(SEPARATORS) if is_table else line):
            yield value
