"""Map the keys that people write in JSON records to the keys of `Record`."""

from collections.abc import Mapping
from typing import Any

from mondegreen.formats.asr.fields import RECORD_KEYS, get_fields, reject_unknown_partial

LABEL_KEYS = frozenset({"domain", "intent", "slots"})

_INTENT_ALIASES = ("intents", "intent_name", "intentname", "intent_label", "label", "labels")
_ENTITY_NAME_KEYS = ("entity", "name", "label", "type", "slot")


def to_list(value: Any) -> list[Any]:
    """Return `value` if it is a list, or else a list with it as the only item."""
    return value if isinstance(value, list) else [value]


def normalize_key_case(value: Any) -> dict[str, Any]:
    """Return `value` with its keys stripped and in lowercase, or an empty dict if it is not a mapping."""
    return {str(key).strip().lower(): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def normalize_record_keys(raw: Any, *, is_for_training: bool) -> Any:
    """Return the entries of `raw` under record keys, in any letter case, with `entities` converted to `slots`.

    Other keys are the user's and are dropped. Raise `ValueError` where that would lose the words or a label, or would
    turn a partial result into a final one. A `raw` that is not a mapping is returned unchanged.
    """
    if not isinstance(raw, Mapping):
        return raw
    entries = normalize_key_case(raw)
    record = {key: value for key, value in entries.items() if key in RECORD_KEYS}
    for key, value in raw.items() if len(entries) < len(raw) else ():
        if record.get(name := str(key).strip().lower(), value) != value:
            raise ValueError(f'the key "{name}" is there in two spellings, with different values; remove one')
    if "text" not in record and "hypotheses" not in record and not raw.keys() <= RECORD_KEYS:
        raise ValueError(
            f'no "text" or "hypotheses" among the keys {", ".join(entries)[:200]}; rename one, or name --format'
        )
    if LABEL_KEYS.isdisjoint(record):
        reject_unknown_partial(get_fields(raw))
    if is_for_training and "intent" not in record:
        _reject_intent_alias(entries)
    entities = entries.get("entities")
    if (entities or (entities is not None and "intent" in record)) and not record.get("slots"):
        try:
            record["slots"] = _convert_entities(entities, record.get("text"))
        except ValueError:  # In a request to parse, the key may mean something else.
            if is_for_training or "intent" in record:
                raise
    return record


def _reject_intent_alias(entries: dict[str, Any]) -> None:
    for key in _INTENT_ALIASES:
        value = entries.get(key)
        if isinstance(value[0] if isinstance(value, list) and value else value, str):
            raise ValueError(f'the record has "{key}" but no "intent"; rename the key to "intent", or remove it')


def _convert_entities(entities: Any, text: Any) -> list[dict[str, Any]]:
    """Return slot labels for Rasa's objects, spaCy's [start, end, label] triples, or a mapping of names to values."""
    if isinstance(entities, Mapping):
        entities = [{"entity": name, "value": value} for name, values in entities.items() for value in to_list(values)]
    return [_convert_entity(entity, text) for entity in to_list(entities)]


def _convert_entity(entity: Any, text: Any) -> dict[str, Any]:
    is_triple = isinstance(entity, list | tuple) and len(entity) == 3
    fields = dict(zip(("start", "end", "entity"), entity, strict=True)) if is_triple else normalize_key_case(entity)
    name = next((fields[key] for key in _ENTITY_NAME_KEYS if fields.get(key)), None)
    start, end = fields.get("start"), fields.get("end")
    has_span = isinstance(text, str) and isinstance(start, int) and isinstance(end, int)
    value = fields.get("value", fields.get("text", text[start:end] if has_span else None))
    if not isinstance(name, str) or not isinstance(value, str | int | float):
        raise ValueError(
            f'"entities" has the entry {str(entity)[:80]}; give each an "entity", and a "value" or "start" and "end"'
        )
    name = f"{name}:{fields['role']}" if fields.get("role") else name
    return {"name": name, "value": str(value), "start": start, "end": end}
