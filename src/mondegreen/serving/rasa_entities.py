"""A command's slots as Rasa's entities. Numbers, money, times and durations have Duckling's names and shapes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Any

from mondegreen.formats.datasets.rasa import ROLE_SEPARATOR
from mondegreen.formats.datasets.rasa_settings import RasaSettings
from mondegreen.formats.duckling import (
    SECONDS_PER_UNIT,
    SLOT_TYPES,
    Mention,
    find_mentions,
    has_overlap,
    select_longest,
)
from mondegreen.normalization.intervals import TimeInterval
from mondegreen.normalization.quantities import Quantity
from mondegreen.results import Slot

type Entity = dict[str, Any]

# Duckling writes these as symbols, and most other currencies as their ISO codes.
_CURRENCY_UNITS = {"USD": "$", "GBP": "£", "": "unknown"}
_CALENDAR_DIMENSIONS = ("time", "duration")


def build_entities(
    text: str, slots: Sequence[Slot], intent: str, settings: RasaSettings, now: datetime
) -> tuple[list[Entity], bool]:
    """Return the entities for `slots`, whose offsets index `text`, and whether the bot can safely act on them.

    It cannot if a slot has no value, which would look like one that was never mentioned, or if values conflict.
    `now` is in the bot's time zone, or naive for the server's.
    """
    dimensions = {name: dimension for dimension in settings.dimensions for name in SLOT_TYPES.get(dimension, ())}
    typed_slots = [slot for slot in slots if slot.name in dimensions and (slot.match == "type" or slot.value is None)]
    other_slots = [slot for slot in slots if slot not in typed_slots]
    past_extents = settings.past_extents.get(intent, ())
    found = find_mentions(text, settings.dimensions, settings.locale or "en", now.replace(tzinfo=None), past_extents)
    # The model's amounts have the evidence of the whole n-best list, but its dates have no grain and no ranges.
    mentions = [
        Mention(dimensions[slot.name], slot.start or 0, slot.end or 0, slot.value)
        for slot in typed_slots
        if slot.value is not None and dimensions[slot.name] not in _CALENDAR_DIMENSIONS
    ]
    mentions += [mention for mention in found if not _has_slot_overlap(mention, other_slots)]
    mentions, has_conflict = _resolve_conflicts(select_longest(mentions), typed_slots)
    calendar_mentions = [mention for mention in mentions if mention.dimension in _CALENDAR_DIMENSIONS]
    is_resolved = all(slot.value is not None for slot in other_slots) and all(
        _is_resolved(slot, dimensions[slot.name], calendar_mentions) for slot in typed_slots
    )
    entities = [_build_slot_entity(slot) for slot in other_slots]
    entities += [_build_duckling_entity(text, mention, settings, now.tzinfo) for mention in mentions]
    return sorted(entities, key=lambda entity: entity.get("start", len(text))), is_resolved and not has_conflict


def build_entity(slot_name: str, value: object) -> Entity:
    name, _, role = slot_name.partition(ROLE_SEPARATOR)
    entity = {"entity": name, "value": value, "extractor": "mondegreen"}
    return entity | {"role": role} if role else entity


def _has_slot_overlap(mention: Mention, slots: Sequence[Slot]) -> bool:
    return any(has_overlap(mention, slot.start, slot.end) for slot in slots)


def _is_resolved(slot: Slot, dimension: str, calendar_mentions: Sequence[Mention]) -> bool:
    """Return whether the typed `slot` reaches the bot. A null one may be part of a range, which no slot can hold."""
    values = [mention.value for mention in calendar_mentions if _has_slot_overlap(mention, [slot])]
    if slot.value is None and slot.alternatives:  # the two ends of a range, or else hypotheses that disagree
        return any(isinstance(value, TimeInterval) and value.is_range for value in values)
    return bool(values) or (slot.value is not None and dimension not in _CALENDAR_DIMENSIONS)


def _resolve_conflicts(mentions: list[Mention], typed_slots: Sequence[Slot]) -> tuple[list[Mention], bool]:
    """Return `mentions` without those that the model passed over for another of their dimension, as in a correction.

    Several amounts or times that the model did not choose between are all dropped, and the flag is then true.
    """
    by_dimension = defaultdict(list)
    for mention in mentions:
        by_dimension[mention.dimension].append(mention)
    selected, has_conflict = [], False
    for dimension, group in by_dimension.items():
        confirmed = [
            mention for mention in group if mention.start == mention.end or _has_slot_overlap(mention, typed_slots)
        ]
        if confirmed or len(group) == 1 or dimension == "number":
            selected += confirmed or group
        else:
            has_conflict = True
    return selected, has_conflict


def _build_slot_entity(slot: Slot) -> Entity:
    entity = build_entity(slot.name, slot.value) | {"confidence_entity": slot.confidence}
    return entity if slot.start is None else entity | {"start": slot.start, "end": slot.end}


def _build_duckling_entity(text: str, mention: Mention, settings: RasaSettings, timezone: tzinfo | None) -> Entity:
    dimension, value = mention.dimension, mention.value
    if isinstance(value, TimeInterval):
        info = _describe_time(value, timezone)
    elif isinstance(value, Quantity):
        info = _describe_duration(value)
    else:
        amount, _, currency = value.partition(" ")
        info = {"value": _to_number(Decimal(amount)), "type": "value"}
        if dimension == "amount-of-money" and not currency and "number" in settings.dimensions:
            dimension = "number"  # as Duckling reads "pay 50"
        if dimension == "amount-of-money":
            info["unit"] = _CURRENCY_UNITS.get(currency, currency)
    ends = {end: info.get(end, {}).get("value") for end in ("to", "from")}
    return {
        "start": mention.start,
        "end": mention.end,
        "text": text[mention.start : mention.end],
        "value": info.get("value", ends),
        "confidence": 1.0,
        "additional_info": info,
        "entity": dimension,
        "extractor": "DucklingEntityExtractor",  # actions filter on this name
    }


def _describe_time(interval: TimeInterval, timezone: tzinfo | None) -> dict[str, Any]:
    ends = {
        name: {
            "value": (time.replace(tzinfo=timezone) if timezone else time.astimezone()).isoformat("T", "milliseconds"),
            "grain": interval.grain,
        }
        for name, time in (("from", interval.start), ("to", interval.end))
        if time is not None
    }
    info = ends | {"type": "interval"} if interval.is_range else ends["from"] | {"type": "value"}
    return {"values": [info], **info}


def _describe_duration(quantity: Quantity) -> dict[str, Any]:
    seconds = round((quantity.amount or 0) * SECONDS_PER_UNIT[quantity.unit])
    # Duckling counts in whole units: an hour and a half is 90 minutes.
    max_size = SECONDS_PER_UNIT[quantity.unit]
    size, unit = max((size, unit) for unit, size in SECONDS_PER_UNIT.items() if size <= max_size and not seconds % size)
    count = seconds // size
    return {
        "value": count,
        unit: count,
        "type": "value",
        "unit": unit,
        "normalized": {"value": seconds, "unit": "second"},
    }


def _to_number(amount: Decimal) -> int | float:
    return int(amount) if abs(amount) < 2**63 and amount == int(amount) else float(amount)
