"""Other tools' built-in entities, as typed slots."""

from typing import Any

from mondegreen.formats.source import Source
from mondegreen.formats.value_lists import ValueList

_ENTITIES_BY_TYPE = {
    "number": (
        "snips/number snips/ordinal snips/percentage AMAZON.NUMBER AMAZON.Ordinal sys.number sys.number-integer "
        "sys.cardinal sys.ordinal sys.percentage duckling/number duckling/ordinal"
    ),
    "money": "snips/amountOfMoney sys.unit-currency duckling/amount-of-money",
    "date": "snips/date snips/datetime AMAZON.DATE sys.date sys.date-time",
    "time": "snips/time AMAZON.TIME sys.time duckling/time",
    "duration": "snips/duration AMAZON.DURATION sys.duration duckling/duration",
}
_DIGIT_COUNTS = {
    "AMAZON.FOUR_DIGIT_NUMBER": "{4}",
    "AMAZON.PhoneNumber": "{3,15}",
    "sys.phone-number": "{3,15}",
    "sys.number-sequence": "{1,20}",
    "duckling/phone-number": "{3,15}",
}
TYPE_OPTIONS: dict[str, dict[str, Any]] = {
    name: {"type": entity_type} for entity_type, names in _ENTITIES_BY_TYPE.items() for name in names.split()
}
TYPE_OPTIONS |= {name: {"type": "code", "pattern": rf"\d{count}"} for name, count in _DIGIT_COUNTS.items()}


def register_slot(slot: str, entity_type: str, lists: dict[str, ValueList], source: Source) -> ValueList:
    """Add `slot` to the imported catalog and return its list. `entity_type` is a key of `lists` or a built-in."""
    if entity_type not in lists:
        lists[entity_type] = ValueList(type_options=TYPE_OPTIONS.get(entity_type, {}))
        if entity_type not in TYPE_OPTIONS and entity_type.startswith(("snips/", "sys.", "AMAZON.", "duckling/")):
            source.add_note(
                "built-in types with no counterpart here, whose slots are learned from examples alone", entity_type
            )
        elif entity_type in ("snips/datetime", "sys.date-time"):
            source.add_note("read as a date, without the time of day", entity_type)
    source.metadata.catalog.add_list(slot, lists[entity_type])
    return lists[entity_type]
