"""Rows of delimited text, with the line number of each."""

import csv
import re
from collections.abc import Iterable, Iterator

from mondegreen.errors import DataError
from mondegreen.formats.source import OnBad

MAX_HEADER_LINE = 30
SEPARATORS = ",\t;|"
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"\s*')
_MARKDOWN_FENCE = "```"
_ERROR_HINT = "close the quote, and double any quote inside a quoted cell"


def split_row(line: str, separator: str) -> list[str]:
    """Return the cells of one `line`, or none if it is too long to be a header."""
    if len(line) >= csv.field_size_limit():
        return []
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def iter_rows(
    lines: Iterable[str], separator: str, width: int, first_line_number: int, name: str, on_bad: OnBad
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the stripped cells of each non-empty row, padded to `width` cells.

    Rows that a stray quote merges are reported to `on_bad`, with the file `name`. Tab-separated files are often
    written without quoting, so there a stray quote is read as a character.
    """
    row_lines: list[str] = []

    def track_lines() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    is_tsv = separator == "\t"
    reader = csv.reader(track_lines(), delimiter=separator, strict=True, skipinitialspace=not is_tsv)
    while True:
        line_number = first_line_number + reader.line_num
        row_lines.clear()
        try:
            rows = [next(reader)]
            if len(row_lines) > 1 and _is_complete_row(row_lines[0], separator, width):
                raise csv.Error(f"a quote merges this row with the next {len(row_lines) - 1}")
        except StopIteration:
            return
        except csv.Error as error:
            rows = [list(map(_remove_quotes, line.split("\t"))) for line in row_lines if is_tsv]
            if not is_tsv:
                on_bad(DataError(f"{name}, line {line_number}: {error}; {_ERROR_HINT}"))
        for offset, row in enumerate(rows):
            if any(cells := [cell.strip() for cell in row]) and cells != [_MARKDOWN_FENCE]:
                yield line_number + offset, cells + [""] * (width - len(cells))


def _is_complete_row(line: str, separator: str, width: int) -> bool:
    """Return whether the first `line` of a multi-line row would be a whole row without its opening quote."""
    before, _, after = line.rpartition('"')
    cells = (before + after).split(separator)
    is_prose = separator == "," and after.partition(",")[2].startswith(" ") and len(cells[-1].split()) > 1
    return len(cells) >= width and bool(cells[-1].strip()) and not is_prose


def _remove_quotes(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell
