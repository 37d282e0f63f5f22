"""Uniform access to the fields of a JSON message or an SDK object."""

import re
from collections.abc import Mapping, Set
from typing import Any

from mondegreen.records import Record

RECORD_KEYS = frozenset(Record.__struct_fields__)

_FINAL_FLAGS = ("isfinal", "final", "speechfinal", "endofturn")
_PARTIAL_FLAGS = ("ispartial", "partial", "isinterim", "interim")
_TYPE_KEYS = ("type", "messagetype", "event", "eventtype")
_PARTIAL_TYPE = re.compile("partial|interim|delta|preflight|recognizing|hypothesis", re.IGNORECASE)


class Fields(dict[str, Any]):
    """Non-null fields under lowercase keys without underscores, so that camelCase and snake_case read alike."""

    __slots__ = ("original",)
    original: Mapping[str, Any]
    """The same fields under their original keys."""


def is_object(value: Any) -> bool:
    """Return whether `get_fields` accepts `value`."""
    return isinstance(value, Mapping) or any(hasattr(value, name) for name in ("__dict__", "to_dict", "_asdict"))


def get_fields(value: Any) -> Fields:
    """Return the fields of `value`, a mapping or an SDK object. Raise `ValueError` for any other type."""
    if not isinstance(value, Mapping):
        dump = next(filter(None, (getattr(type(value), name, None) for name in ("to_dict", "_asdict"))), None)
        if dump is None and not hasattr(value, "__dict__"):
            raise ValueError(f"Expected `object`, got `{type(value).__name__}`")
        value = dump(value) if dump else vars(value)
    fields = Fields({str(key).lower().replace("_", ""): item for key, item in value.items() if item is not None})
    fields.original = value
    return fields


_NO_FIELDS = get_fields({})


def get_field_list(values: Any) -> list[Fields]:
    """Return the fields of each object in `values`, which may be `None`."""
    return [get_fields(value) for value in values or ()]


def get_optional_fields(value: Any) -> Fields:
    """Return the fields of `value`, or no fields if it is not an object. For format detection."""
    return get_fields(value) if value is not None and is_object(value) else _NO_FIELDS


def get_first_fields(values: Any) -> Fields:
    """Return the fields of `values[0]`, or no fields if `values` is not a list of objects. For format detection."""
    return get_optional_fields(values[0] if isinstance(values, list | tuple) and values else None)


def has_only_keys(message: Fields, keys: Set[str]) -> bool:
    """Return whether each key of `message` is in `keys` or is a record key, which a user may add to any response."""
    return message.keys() - keys <= RECORD_KEYS


def reject_unknown_partial(message: Fields) -> None:
    """Raise `ValueError` if `message`, which no streaming reader matched, is marked as a partial result."""
    if message.keys().isdisjoint(_FINAL_FLAGS + _PARTIAL_FLAGS + _TYPE_KEYS):
        return
    markers = [key for key in _FINAL_FLAGS if str(message.get(key)).lower() in ("false", "0")]
    markers += [key for key in _PARTIAL_FLAGS if str(message.get(key)).lower() in ("true", "1")]
    markers += [key for key in _TYPE_KEYS if _PARTIAL_TYPE.search(str(message.get(key)))]
    if markers:
        raise ValueError(
            f'the key "{markers[0]}" marks a partial result, in an unknown format; pass the final transcripts as a list'
        )
