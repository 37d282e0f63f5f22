"""CSV and TSV training data, with the columns identified by their headers."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from mondegreen.errors import DataError
from mondegreen.formats.csv_files import MAX_HEADER_LINE, SEPARATORS, iter_rows, split_row
from mondegreen.formats.source import Source
from mondegreen.formats.text_files import iter_lines
from mondegreen.records import Record, to_record

# Where a file has several headers for one record key, the earliest one listed here wins.
_HEADERS_BY_KEY = {
    "text": ("text", "utterance", "sentence", "transcript", "phrase", "query", "example"),
    "intent": ("intent", "intentname", "label", "category"),
    "domain": ("domain", "scenario"),
    "context": ("context",),
    "id": ("id",),
}
_HYPOTHESIS_HEADER = re.compile(r"(?:hypothesis|hyp|asr)(\d{0,3})")


class Header(NamedTuple):
    line_index: int
    separator: str
    cells: list[str]
    columns: dict[str, int]
    """The column index of each record key."""
    hypothesis_columns: list[int]

    @property
    def recognized_column_count(self) -> int:
        return len(self.columns) + len(self.hypothesis_columns)


def find_header(lines: list[str]) -> Header | None:
    """Return the first row of `lines` that names a text column and another one, or else a text column alone."""
    headers = [
        header
        for line_index, line in enumerate(lines[:MAX_HEADER_LINE])
        for separator in SEPARATORS
        if (header := _parse_header(line_index, separator, line))
    ]
    return max(headers, key=lambda header: header.recognized_column_count > 1, default=None)


def _parse_header(line_index: int, separator: str, line: str) -> Header | None:
    cells = [cell.strip() for cell in split_row(line, separator)]
    names = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
    columns = {}
    for key, headers in _HEADERS_BY_KEY.items():
        if matching_names := [name for header in headers for name in (header, f"{header}s") if name in names]:
            columns[key] = names.index(matching_names[0])
    matches = map(_HYPOTHESIS_HEADER.fullmatch, names)
    ranked = [index for _, index in sorted((int(match[1] or 0), index) for index, match in enumerate(matches) if match)]
    return Header(line_index, separator, cells, columns, ranked) if "text" in columns or ranked else None


def read(source: Source) -> Iterator[Record]:
    """Yield a record for each row of the table `source`."""
    lines = iter_lines(source.path)
    first_lines = list(islice(lines, MAX_HEADER_LINE))
    if (header := find_header(first_lines)) is None:
        raise DataError(f'{source.name}, line 1: no header names the columns; add a first row such as "text,intent"')
    for column, cell in enumerate(header.cells):
        if cell and column not in (*header.columns.values(), *header.hypothesis_columns):
            if header.cells.index(cell) in header.columns.values():
                raise DataError(f'{source.name}, line {header.line_index + 1}: two columns are "{cell}"; rename one')
            source.add_note("columns that are not read", cell)
    body = chain(first_lines[header.line_index + 1 :], lines)
    rows = iter_rows(body, header.separator, len(header.cells), header.line_index + 2, source.name, source.report_error)
    for line_number, cells in rows:
        if cells != header.cells:
            with source.wrap_entry(location := f"{source.name}, line {line_number}"):
                yield to_record(_build_fields(cells, header, source, line_number), location)


def _build_fields(cells: list[str], header: Header, source: Source, line_number: int) -> dict[str, Any]:
    if any(cells[(width := len(header.cells)) :]):
        raise ValueError(
            f"the row has {len(cells)} cells for {width} headers; put quotes around a text with {header.separator!r}"
        )
    fields: dict[str, Any] = {key: cells[column] for key, column in header.columns.items() if cells[column]}
    if header.hypothesis_columns:
        fields["hypotheses"] = [cells[column] for column in header.hypothesis_columns if cells[column]]
    elif "text" not in fields:
        raise ValueError("the row has no text; fill it in or remove the row")
    if "intent" in header.columns and "intent" not in fields:
        source.add_note("an empty intent means not labelled, on lines", str(line_number))
    return fields
