"""Conversion of a quantity to the unit that its slot's examples use: "two hours" is 120 for a slot of minutes."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from mondegreen.inference.nbest import NBestList
from mondegreen.inference.probability import LIKELY
from mondegreen.inference.slot_schema import SlotRegistry, SlotValues
from mondegreen.inference.spans import Span
from mondegreen.records import Record
from mondegreen.text.tokenization import split_words


class Conversion(NamedTuple):
    span: Span
    """The whole quantity, with the probability of the tagger's spans inside it."""
    value: str | None
    """`None` if the units are incompatible, or the result is out of the slot's range."""


@lru_cache(maxsize=1 << 14)
def get_word_unit(word: str, language: str) -> str | None:
    """Return the unit that `word` names after a number, if any."""
    from mondegreen.normalization.quantities import find_quantities

    quantities = find_quantities(("2", word), language) if word.isalpha() else []
    return quantities[0].unit if quantities else None


@lru_cache(maxsize=1 << 10)
def _is_convertible(source_unit: str, target_unit: str) -> bool:
    from mondegreen.normalization.quantities import Quantity, convert_quantity

    return convert_quantity(Quantity(0, 0, Decimal(1), source_unit), target_unit) is not None


def find_conversions(
    nbest: NBestList, spans: list[Span], slots: SlotRegistry, units: Mapping[str, str], record: Record
) -> Iterator[Conversion]:
    """Yield the quantities whose unit differs from a slot's in `units`, if tagged in `spans` or convertible."""
    language = slots.g2p.language
    mentioned = {get_word_unit(word, language) for word in set().union(*nbest.words)}
    for name, unit in units.items() if mentioned - {None} else ():
        slot_index = slots.index_by_name[name]
        other_units, tagged = mentioned - {None, unit}, [span for span in spans if span.slot == slot_index]
        if other_units and (tagged or any(_is_convertible(other, unit) for other in other_units)):
            yield from _convert_slot(nbest, tagged, slot_index, slots, units, record)


def _convert_slot(
    nbest: NBestList, spans: list[Span], slot_index: int, slots: SlotRegistry, units: Mapping[str, str], record: Record
) -> Iterator[Conversion]:
    """Yield the conversions for the slot at `slot_index`, whose tagged `spans` these are."""
    from mondegreen.normalization.quantities import convert_quantity, find_quantities

    slot, language = slots.all[slot_index], slots.g2p.language
    if not (slot.value_parser and slot.type and slot.type.type == "number"):
        return
    accepted_units = {None, *_find_sibling_units(slot, slots, units)}
    for hypothesis, words in enumerate(nbest.words):
        word_units = [get_word_unit(word, language) for word in words]
        for quantity in () if accepted_units.issuperset(word_units) else find_quantities(words, language):
            first, last = quantity.first, quantity.last
            if accepted_units.issuperset(word_units[first : last + 1]):
                continue
            amount = convert_quantity(quantity, units[slot.schema.name])
            parsed = slot.value_parser.parse_span(split_words(amount), record.reference_time) if amount else None
            probability = sum(
                s.probability for s in spans if s.hypothesis == hypothesis and first <= s.last and s.first <= last
            )
            if probability or amount:
                span = Span(hypothesis, first, last, slot_index, min(max(probability, LIKELY), 1.0))
                yield Conversion(span, parsed.value if parsed else None)


def _find_sibling_units(slot: SlotValues, slots: SlotRegistry, units: Mapping[str, str]) -> list[str]:
    """Return the units of `slot` and of the slots that all its intents take. A quantity in one needs no conversion."""
    return [unit for name, unit in units.items() if {*slot.schema.intents} <= {*slots.by_name[name].schema.intents}]
