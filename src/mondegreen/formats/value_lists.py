"""The value lists and types that training files declare, and the catalog built from them."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mondegreen.catalog.schema import Attributes, Requirements, resolve_entry_owner, to_catalog

log = logging.getLogger(__name__)

type RawCatalog = Mapping[str, Any]
"""Catalog entries by slot, as plain data."""
type SurfaceForm = tuple[str, str]
"""Words, and the canonical value that they express."""


@dataclass(eq=False)
class ValueList:
    """The values and type options of one entity type. Several slots may share it."""

    is_closed: bool = False
    type_options: dict[str, Any] = field(default_factory=dict)
    """The catalog's `type`, with its `min`, `max` or `pattern`."""
    synonyms: dict[str, dict[str, None]] = field(default_factory=dict)
    is_private: bool = False
    """Whether the values come from a catalog entry with `store: false`."""
    attributes: Mapping[str, Attributes] = field(default_factory=dict)
    requires: Requirements = field(default_factory=dict)
    _value_by_form: dict[str, str] = field(default_factory=dict)

    def add_value(self, value: str, synonyms: Iterable[str] = ()) -> None:
        if not (value := value.strip()):
            return
        synonyms_of_value = [
            surface_form for surface_form in map(str.strip, synonyms) if surface_form and surface_form != value
        ]
        self.synonyms.setdefault(value, {}).update(dict.fromkeys(synonyms_of_value))
        self._value_by_form[value.casefold()] = value
        for surface_form in synonyms_of_value:
            self._value_by_form.setdefault(surface_form.casefold(), value)

    def resolve_value(self, surface_form: str) -> str:
        """Return the canonical value of `surface_form`. A closed list first adds a form that it lacks."""
        surface_form = surface_form.strip()
        if self.is_closed and surface_form.casefold() not in self._value_by_form:
            self.add_value(surface_form)
        return (
            surface_form
            if surface_form in self.synonyms
            else self._value_by_form.get(surface_form.casefold(), surface_form)
        )

    def get_surface_forms(self) -> list[SurfaceForm]:
        """Return every (surface form, canonical value) pair."""
        return [
            (surface_form, value)
            for value, synonyms_of_value in self.synonyms.items()
            for surface_form in (value, *synonyms_of_value)
        ]


def find_entry_owner(slot: str, catalog: RawCatalog) -> str:
    """Unlike `resolve_entry_owner`, allow a shared entry that only a later source or the model defines."""
    shared_names = {entry: () for entry in catalog.values() if isinstance(entry, str)}
    return resolve_entry_owner(slot, {**shared_names, **catalog})


def get_catalog_values(catalog: RawCatalog, slot: str) -> ValueList | None:
    """Return the values that `catalog` lists for `slot`, or `None`."""
    entry = to_catalog({slot: catalog.get(find_entry_owner(slot, catalog))}, "the catalog")[slot]
    if isinstance(entry, str) or not entry.values:
        return None
    value_list = ValueList(is_private=not entry.store, attributes=entry.get_attributes())
    values, synonyms = entry.get_surface_forms()
    for value in values:
        value_list.add_value(value)
    for synonym, value in synonyms:
        value_list.add_value(value, [synonym])
    return value_list


class ImportedCatalog:
    """The entity types of each slot. A slot with several types, in different intents or files, accepts them all."""

    def __init__(self) -> None:
        self._lists: dict[str, dict[ValueList, None]] = {}

    def add_list(self, slot: str, values: ValueList) -> None:
        self._lists.setdefault(slot, {})[values] = None

    def to_dict(self) -> dict[str, Any]:
        catalog: dict[str, Any] = {}
        first_slot_by_lists: dict[frozenset[ValueList], str] = {}
        for slot, lists in self._lists.items():
            first_slot = first_slot_by_lists.setdefault(frozenset(lists), slot)
            if first_slot != slot and "values" in catalog.get(first_slot, ()):
                catalog[slot] = first_slot
            elif entry := _build_entry(slot, list(lists)):
                catalog[slot] = entry
        return catalog


def _build_entry(slot: str, lists: list[ValueList]) -> dict[str, Any]:
    merged = ValueList()
    for value_list in lists:
        for value, synonyms_of_value in value_list.synonyms.items():
            merged.add_value(value, synonyms_of_value)
    entry = _merge_type_options(slot, [value_list.type_options for value_list in lists if value_list.type_options])
    if merged.synonyms:
        entry["values"] = [
            {"value": value, "synonyms": list(synonyms_of_value)} if synonyms_of_value else value
            for value, synonyms_of_value in merged.synonyms.items()
        ]
        # A type already rejects unparsable text, and a closed list would also reject valid values.
        if "type" not in entry and all(value_list.is_closed for value_list in lists):
            entry["closed"] = True
    if requires := {intent: needs for value_list in lists for intent, needs in value_list.requires.items()}:
        entry["requires"] = requires
    if any(value_list.is_private for value_list in lists):
        entry["store"] = False
    return entry


def _merge_type_options(slot: str, type_options: list[dict[str, Any]]) -> dict[str, Any]:
    type_names = sorted({value_list["type"] for value_list in type_options})
    if len(type_names) > 1:
        log.warning(
            'The slot "%s" is declared as %s, so it gets no type; rename one use.', slot, " and ".join(type_names)
        )
    if len(type_names) != 1:
        return {}
    common: dict[str, Any] = {"type": type_names[0]}
    for key, combine in (("min", min), ("max", max), ("pattern", join_patterns)):
        if all(key in value_list for value_list in type_options):
            common[key] = combine([value_list[key] for value_list in type_options])
    return common


def join_patterns(patterns: list[str]) -> str:
    """Return a regular expression that matches any of `patterns`."""
    distinct = list(dict.fromkeys(patterns))
    return distinct[0] if len(distinct) == 1 else "|".join(f"(?:{pattern})" for pattern in distinct)
