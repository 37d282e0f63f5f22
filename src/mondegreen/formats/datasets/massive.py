"""MASSIVE, and SLURP, from which it was made. Both have a JSON object a line."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from mondegreen.formats.datasets.examples import TextChunk, split_markup
from mondegreen.formats.source import Source
from mondegreen.records import MAX_TEXT_LENGTH, Record, SlotLabel, to_record

_MARKUP = re.compile(r"\[([^\[\]]{1,100}?) : ([^\[\]]*)\]")
_PARTITIONS = ["train", "dev", "test"]


def read_massive(row: Mapping[str, Any], location: str, source: Source) -> Iterator[Record]:
    if source.part is None:
        if source.metadata.is_for_training and row.get("partition", "train") != "train":
            source.add_note("every split is read; for one, add #train, #dev or #test to the path")
    elif row["partition"] != source.choose_part(_PARTITIONS):
        return
    source.add_language(row.get("locale"))
    labels = {
        "domain": row["scenario"],
        "intent": row["intent"],
        "slots": list(_iter_slots(row["annot_utt"], row["utt"])),
    }
    yield to_record({"id": row.get("id"), "text": row["utt"], **labels}, location)


def _iter_slots(annotated_text: str, text: str) -> Iterator[SlotLabel]:
    """Yield the slots of `annotated_text`. Spacing may differ from `text`, so only non-space characters are aligned."""
    offsets = [i for i, character in enumerate(text[: MAX_TEXT_LENGTH + 1]) if not character.isspace()]
    consumed_count = 0
    for part in split_markup(_MARKUP, annotated_text):
        characters = "".join((part.words if isinstance(part, TextChunk) else part[2]).split())
        if not isinstance(part, TextChunk) and characters:
            slot_offsets = offsets[consumed_count : consumed_count + len(characters)]
            if "".join(text[i] for i in slot_offsets).casefold() == characters.casefold():
                start, end = slot_offsets[0], slot_offsets[-1] + 1
                yield SlotLabel(part[1].strip(), text[start:end], start, end)
            else:
                yield SlotLabel(part[1].strip(), part[2].strip())
        consumed_count += len(characters)


def is_slurp(row: Mapping[str, Any]) -> bool:
    return {"slurp_id", "tokens"} <= row.keys() or {"file", "scenario", "action", "entities", "text"} <= row.keys()


def read_slurp(row: Mapping[str, Any], location: str, source: Source) -> Iterator[Record]:
    """Yield the record of `row` as SLURP's scorer reads it: `scenario_action` intents and lower-case tokens."""
    source.add_language("en")
    if "tokens" not in row:
        source.add_note("a system's predictions: its text is read as a hypothesis, and its labels are left out")
        yield to_record({"id": row["file"], "hypotheses": [row["text"]] if row["text"].strip() else []}, location)
        return
    tokens = [token["surface"].lower() for token in row["tokens"]]
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    slots = []
    for entity in row["entities"]:
        span = entity["span"]
        is_contiguous = span == list(range(span[0], span[0] + len(span)))
        character_span = (starts[span[0]], starts[span[-1] + 1] - 1) if is_contiguous else ()
        slots.append(SlotLabel(entity["type"], " ".join(tokens[i] for i in span), *character_span))
    labels = {"domain": row["scenario"], "intent": f"{row['scenario']}_{row['action']}", "slots": slots}
    yield to_record({"id": row["slurp_id"], "text": " ".join(tokens), **labels}, location)
