"""Infer the offsets of slot values through synonyms and value parsers: "8" in "a table for eight"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mondegreen.catalog.lexicon import normalize_value
from mondegreen.inference.slot_schema import build_value_parser
from mondegreen.normalization import ValueType
from mondegreen.records import Record, SlotLabel
from mondegreen.text.tokenization import Words, get_word_offsets, split_words
from mondegreen.training.context import TrainingContext
from mondegreen.training.label_projection import find_text_mentions


def infer_slot_offsets(records: Sequence[Record], context: TrainingContext) -> list[Record]:
    finder = _OffsetFinder(context, {slot.name for record in records for slot in record.slots or ()})
    records = [finder.normalize_typed_values(record) for record in records]
    return [
        finder.add_offsets(r) if r.text and any(slot.start is None for slot in r.slots or ()) else r for r in records
    ]


class _OffsetFinder:
    def __init__(self, context: TrainingContext, names: set[str]) -> None:
        self._parsers = {
            name: build_value_parser(
                name, context.get_catalog_entry(name).value_type or ValueType("number"), context.language
            )
            for name in names
        }
        self._typed_slots = {name for name in names if context.get_catalog_entry(name).value_type}
        self._synonyms: defaultdict[tuple[str, str], list[Words]] = defaultdict(list)
        for name in names:
            for synonym, value in context.get_catalog_entry(name).get_surface_forms()[1]:
                self._synonyms[name, normalize_value(value)].append(split_words(synonym))

    def normalize_typed_values(self, record: Record) -> Record:
        """Return `record` with canonical values for typed slots: "2" where the label is "two"."""
        slots = list(record.slots or ())
        for index, slot in enumerate(slots):
            if slot.name in self._typed_slots and slot.start is not None:
                parsed = self._parsers[slot.name].parse_span(split_words(slot.value), record.reference_time)
                slots[index] = replace(slot, value=parsed.value) if parsed and parsed.value else slot
        return replace(record, slots=tuple(slots)) if slots and self._typed_slots else record

    def add_offsets(self, record: Record) -> Record:
        mentions = find_text_mentions(record)
        located = [mention.slot for mention in mentions]
        used_indices = {index for _, first, last in mentions for index in range(first, last + 1)}
        offsets = get_word_offsets(record.text or "")
        slots = []
        for slot in record.slots or ():
            for first, last in () if slot in located else self._iter_spans(slot, record):
                if used_indices.isdisjoint(range(first, last + 1)):
                    used_indices.update(range(first, last + 1))
                    slot = replace(slot, start=offsets[first][0], end=offsets[last][1])
                    break
            slots.append(slot)
        return replace(record, slots=tuple(slots))

    def _iter_spans(self, slot: SlotLabel, record: Record) -> Iterator[tuple[int, int]]:
        words = split_words(record.text or "")
        for synonym in filter(None, self._synonyms.get((slot.name, normalize_value(slot.value)), ())):
            yield from ((i, i + len(synonym) - 1) for i in range(len(words)) if words[i : i + len(synonym)] == synonym)
        if slot.name in self._typed_slots or slot.value.isdecimal():
            parsed = self._parsers[slot.name].find_values(words, record.reference_time)
            yield from ((value.first, value.last) for value in parsed if value.value == slot.value)
            if (
                slot.name in self._typed_slots and len(parsed) == 1
            ):  # "tomorrow" resolved to another date at labeling time
                yield parsed[0].first, parsed[0].last
