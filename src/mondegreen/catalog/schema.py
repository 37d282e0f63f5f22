"""The catalog schema and its validation."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from mondegreen.errors import DataError
from mondegreen.normalization import ValueType

MAX_VALUES = 1_000_000
MAX_VALUE_LENGTH = 500

_BOOLEAN_WORDS = {"yes": True, "on": True, "no": False, "off": False}
type _Text = Annotated[str, Meta(max_length=MAX_VALUE_LENGTH)]
type Attributes = dict[str, str]
type Requirements = dict[str, dict[str, str | list[str]]]
"""For each intent, the attribute values that a slot value must have to occur with it."""


class CatalogItem(Struct, frozen=True, forbid_unknown_fields=True):
    value: _Text | int
    synonyms: tuple[_Text | int, ...] | None = None
    attributes: Attributes | None = None


class CatalogEntry(Struct, frozen=True):
    """The validated catalog entry of one slot."""

    values: list[_Text | int | CatalogItem] | None = None
    closed: bool | None = None
    """`None` keeps the model's setting, so that a bare list never opens a closed slot."""
    store: bool = True
    value_type: ValueType | None = None
    requires: Requirements | None = None
    """`None` keeps the model's requirements."""

    def get_surface_forms(self) -> tuple[list[str], list[tuple[str, str]]]:
        """Return the non-blank values and the (synonym, value) pairs."""
        values, synonyms = [], []
        for item in self.values or ():
            if value := str(item.value if isinstance(item, CatalogItem) else item).strip():
                values.append(value)
                if isinstance(item, CatalogItem):
                    synonyms += [(str(synonym), value) for synonym in item.synonyms or ()]
        return list(dict.fromkeys(values)), synonyms

    def get_attributes(self) -> dict[str, Attributes]:
        """Return the attributes of each value that has any."""
        items = (item for item in self.values or () if isinstance(item, CatalogItem))
        return {str(item.value).strip(): item.attributes for item in items if item.attributes}


class _EntryOptions(Struct, forbid_unknown_fields=True):
    closed: bool | None = None
    store: bool = True
    requires: Requirements | None = None


type Catalog = dict[str, CatalogEntry | str]
"""A string names the slot whose entry is shared."""


def to_catalog(raw: object, where: str) -> Catalog:
    """Return the validated catalog for the mapping `raw`. `where` prefixes the message of any `DataError`."""
    if not isinstance(raw, Mapping):
        raise DataError(f'{where}: a catalog maps slot names to values, as in {{"room": ["attic", "hall"]}}')
    catalog: Catalog = {}
    for slot, entry in raw.items():
        try:
            catalog[str(slot)] = entry if isinstance(entry, str) else parse_entry(entry)
        except (msgspec.ValidationError, ValueError) as error:
            raise DataError(f'{where}: the entry for "{slot}" is not valid: {error}') from None
    return catalog


def resolve_entry_owner(slot: str, catalog: Mapping[str, object]) -> str:
    """Return the slot that holds the entry of `slot`: itself, unless it shares another slot's entry."""
    visited = {slot}
    while isinstance(other := catalog.get(slot), str):
        if other in visited or other not in catalog:
            raise DataError(f'the catalog has no list "{other}" for "{slot}" to share; write values as a list')
        visited.add(slot := other)
    return slot


def meets_requirements(attributes: Attributes, requires: Requirements | None, intent: str) -> bool:
    """Return whether a value with `attributes` may occur with `intent`. A missing attribute rules nothing out."""
    return all(
        attributes[name] in ([allowed] if isinstance(allowed, str) else allowed)
        for name, allowed in (requires or {}).get(intent, {}).items()
        if name in attributes
    )


def normalize_entry(raw: Any) -> dict[str, Any]:
    """Return the unvalidated entry `raw` as a mapping with lower-case keys. A bare list becomes its "values"."""
    if not isinstance(raw, Mapping):
        return {"values": raw}
    fields = {str(key).strip().lower(): value for key, value in raw.items()}
    if len(fields) < len(raw):
        raise ValueError("two keys differ only in letter case or spaces; merge them")
    return fields


def parse_entry(raw: Any) -> CatalogEntry:
    """Return the validated entry for `raw`, a mapping or a list of values. An invalid one raises `ValueError`."""
    fields = normalize_entry(raw)
    values = msgspec.convert(fields.pop("values", None), list[_Text | int | CatalogItem] | None)
    if values and len(values) > MAX_VALUES:
        raise ValueError(f"{len(values):,} values are over the limit of {MAX_VALUES:,}")
    # YAML scalars are read as strings, so that "no" and "073" stay names. Only these options are converted.
    for key in fields.keys() & {"closed", "store"}:
        fields[key] = _BOOLEAN_WORDS.get(str(fields[key]).lower(), fields[key])
    type_options = {key: fields.pop(key) for key in ValueType.__struct_fields__ if key in fields}
    options = msgspec.convert(fields, _EntryOptions, strict=False)
    return CatalogEntry(values, options.closed, options.store, _parse_value_type(type_options), options.requires)


def _parse_value_type(options: dict[str, Any]) -> ValueType | None:
    options = {key: value for key, value in options.items() if value is not None}
    if options and "type" not in options:
        raise ValueError(f'"{min(options)}" needs a "type"')
    for key in options.keys() & {"min", "max"}:
        if options["type"] == "date":
            options[key] = options[key].isoformat() if isinstance(options[key], date) else options[key]
        elif isinstance(options[key], str):
            options[key] = msgspec.convert({key: options[key]}, dict[str, int | float], strict=False)[key]
    return msgspec.convert(options, ValueType) if options else None
