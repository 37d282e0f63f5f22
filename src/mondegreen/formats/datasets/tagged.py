"""Tokens with IOB tags: CoNLL's columns, and directories of `seq.in`, `seq.out` and `label`."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from mondegreen.formats.datasets.examples import TextChunk, build_example
from mondegreen.formats.source import Source
from mondegreen.formats.text_files import iter_lines
from mondegreen.records import Record, to_record

IOB_TAG = re.compile(r"O|([BIESLU])-(.+)", re.IGNORECASE)
_COMMENT = re.compile(r"#\s*([\w.-]+)\s*[=:]\s(.*)", re.DOTALL)


def read_conll(source: Source) -> Iterator[Record]:
    rows: list[list[str]] = []
    comments: dict[str, str] = {}
    first_line_number = 0
    for number, line in enumerate(chain(iter_lines(source.path), [""]), 1):
        cells = line.split()
        if cells and is_comment(line):
            if match := _COMMENT.match(line.lstrip()):
                comments[match[1].lower()] = match[2].strip()
        elif cells and cells[0] != "-DOCSTART-":
            first_line_number = first_line_number if rows else number
            rows.append(cells)
        elif rows:
            with source.wrap_entry(location := f"{source.name}, line {first_line_number}"):
                yield _build_record(rows, comments, location)
            rows, comments = [], {}


def is_comment(line: str) -> bool:
    """Return whether `line` is a comment. A "#" can also be a token."""
    line = line.lstrip()
    return line.startswith("#") and bool(_COMMENT.match(line) or not IOB_TAG.fullmatch(line.split()[-1]))


def _build_record(rows: list[list[str]], comments: dict[str, str], location: str) -> Record:
    if short_row := next((row for row in rows if len(row) < 2), None):
        raise ValueError(f'the sentence has a row with only "{short_row[0][:40]}"; give each a token and a tag')
    is_numbered = all(len(row) > 2 and row[0] == str(number) for number, row in enumerate(rows, 1))
    labels: dict[str, Any] = {key: comments[key] for key in ("id", "intent") if key in comments}
    if is_numbered and "intent" not in labels and {(len(row), row[2]) for row in rows} == {(4, rows[0][2])}:
        labels["intent"] = rows[0][2]
    return build_example(
        _iter_chunks([row[is_numbered] for row in rows], [row[-1] for row in rows]), location, **labels
    )


def read_seq_directory(source: Source) -> Iterator[Record]:
    directory = Path(source.path) if Path(source.path).is_dir() else Path(source.path).parent
    names = ["seq.in", *(name for name in ("seq.out", "label") if (directory / name).exists())]
    for number, lines in enumerate(zip_longest(*(iter_lines(directory / name) for name in names), fillvalue=""), 1):
        row = dict(zip(names, map(str.strip, lines), strict=True))
        if not any(row.values()):
            continue
        with source.wrap_entry(location := f"{directory / 'seq.in'}, line {number}"):
            if empty_files := [name for name in names if not row[name]]:
                raise ValueError(
                    f"this line of {empty_files[0]} is empty or missing; the files must match line by line"
                )
            tokens = row["seq.in"].split()
            labels: dict[str, Any] = {"intent": row["label"]} if "label" in row else {}
            if "seq.out" in row:
                yield build_example(_iter_chunks(tokens, row["seq.out"].split()), location, **labels)
            else:
                yield to_record({"text": " ".join(tokens), **labels}, location)


def _iter_chunks(tokens: list[str], tags: list[str]) -> Iterator[TextChunk]:
    """Yield a chunk for each slot and each untagged token. As in conlleval, an orphan I- tag starts a slot."""
    if len(tokens) != len(tags):
        raise ValueError(f"{len(tokens)} tokens have {len(tags)} tags; give each token one")
    chunks: list[tuple[str | None, list[str]]] = []
    open_slot = None
    for token, tag in zip(tokens, tags, strict=True):
        if not (match := IOB_TAG.fullmatch(tag)):
            raise ValueError(f'"{tag[:40]}" is not a tag; write O, B-name or I-name')
        prefix, slot = (match[1] or "O").upper(), match[2]
        if prefix in "IEL" and slot == open_slot:
            chunks[-1][1].append(token)
        else:
            chunks.append((slot, [token]))
        open_slot = slot if prefix in "BI" else None
    for slot, words in chunks:
        yield TextChunk(f" {' '.join(words)}", ((slot, " ".join(words)),) if slot else ())
