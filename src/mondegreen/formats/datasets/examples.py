"""Build a record from text chunks, with the offsets of its slots."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from mondegreen.records import Record, SlotLabel, to_record


class TextChunk(NamedTuple):
    words: str
    slots: tuple[tuple[str, str], ...] = ()
    """The name and canonical value of each slot that the words express."""


def build_example(
    chunks: Iterable[TextChunk], location: str, *, implicit_slots: Iterable[SlotLabel] = (), **labels: Any
) -> Record:
    """Return the record whose text is the concatenated `chunks`. `implicit_slots` have no span in the text."""
    parts: list[str] = []
    slots: list[SlotLabel] = []
    length = 0
    for words, chunk_slots in chunks:
        if not length:
            words = words.lstrip()
        start, end = length + len(words) - len(words.lstrip()), length + len(words.rstrip())
        slots += [SlotLabel(name, value, start, end) for name, value in chunk_slots if start < end]
        parts.append(words)
        length += len(words)
    return to_record({"text": "".join(parts).rstrip(), "slots": [*slots, *implicit_slots], **labels}, location)


def split_markup(markup: re.Pattern[str], text: str) -> Iterator[TextChunk | re.Match[str]]:
    """Yield the plain chunks of `text` and the matches of `markup` between them."""
    offset = 0
    for match in markup.finditer(text):
        yield TextChunk(text[offset : match.start()])
        yield match
        offset = match.end()
    yield TextChunk(text[offset:])


def to_slot_value(value: object) -> str:
    """Return `value` as a string. Some formats allow numbers and booleans."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str | int | float):
        raise ValueError(f"a slot's value is `{type(value).__name__}`; make it a string or a number")
    return f"{value:.12g}" if isinstance(value, float) else str(value)
