"""Read catalogs from JSON, YAML and value lists, and merge them."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from mondegreen.catalog.schema import MAX_VALUES, normalize_entry, to_catalog
from mondegreen.errors import DataError
from mondegreen.formats.text_files import get_suffix, read_text, split_part
from mondegreen.formats.value_lists import RawCatalog, find_entry_owner

type _Source = str | os.PathLike[str] | Mapping[str, Any]
type CatalogSource = _Source | Iterable[_Source]
"""A mapping, a path, "slot=names.txt", or several of them, which are merged in order."""

MAX_CATALOG_ITEMS = 5 * MAX_VALUES
"""Of values and synonyms in one JSON or YAML file."""
_UNTYPED_KEYS = ("values", "closed", "store", "requires")


def read_catalog(sources: CatalogSource | None) -> dict[str, Any]:
    """Return the validated entries of `sources` as plain data.

    Entries for the same slot are merged key by key, and a later source wins. `store: false` is never overridden.
    """
    catalog: dict[str, Any] = {}
    is_single = isinstance(sources, str | os.PathLike | Mapping) or not isinstance(sources, Iterable | None)
    for source in [sources] if is_single else sources or ():  # type: ignore[union-attr]
        is_path = isinstance(source, str | os.PathLike)
        entries: Any = _read_catalog_file(*split_source(source)) if is_path else source  # type: ignore[arg-type]
        to_catalog(entries, str(source) if is_path else "the catalog")
        catalog = merge_catalogs(catalog, entries)
    return catalog


def split_source(source: str | os.PathLike[str]) -> tuple[str | None, Path]:
    """Return the slot name of a "slot=path" source, or `None` for a plain path, and the path."""
    slot, equals, path = os.fspath(source).partition("=")
    return (slot, Path(path).expanduser()) if equals and not Path(source).exists() else (None, Path(source))


def merge_catalogs(base: RawCatalog, overrides: RawCatalog) -> dict[str, Any]:
    """Return `base` with each entry updated by the keys that the same slot has in `overrides`."""
    merged = {**base, **overrides}
    for slot in overrides.keys() & base.keys():
        if not isinstance(overrides[slot], str):
            base_entry, entry = _get_entry(slot, base), normalize_entry(overrides[slot])
            if "type" in entry:  # the options of the replaced type may not apply to this one
                base_entry = {key: base_entry[key] for key in _UNTYPED_KEYS if key in base_entry}
            merged[slot] = base_entry | entry
    # A shared entry holds the same values under another slot's name, so privacy follows the sharing both ways.
    for catalog in (base, overrides):
        for slot in overrides.keys() & base.keys():
            if is_private(slot, catalog):
                merged = mark_private(merged, [slot, find_entry_owner(slot, base)])
    return merged


def merge_imported_catalog(user_catalog: RawCatalog, imported_catalog: RawCatalog) -> dict[str, Any]:
    """Return `user_catalog` merged over the lists and types that the training files declare.

    A user's list replaces an imported type, and a user's type replaces an imported list.
    """
    base = dict(imported_catalog)
    for slot in user_catalog.keys() & base.keys():
        imported_entry, entry = _get_entry(slot, imported_catalog), _get_entry(slot, user_catalog)
        if "type" in entry or ("values" in entry and "type" in imported_entry):
            base[slot] = {key: imported_entry[key] for key in ("store", "requires") if key in imported_entry}
    return merge_catalogs(base, user_catalog)


def is_private(slot: str, catalog: RawCatalog) -> bool:
    """Return whether the entry that `slot` has or shares in `catalog` sets `store: false`."""
    entry = to_catalog({slot: {"store": _get_entry(slot, catalog).get("store", True)}}, "the catalog")[slot]
    return not isinstance(entry, str) and not entry.store


def mark_private(catalog: RawCatalog, slots: Iterable[str]) -> dict[str, Any]:
    """Return `catalog` with `store: false` on the entry that each of `slots` has or shares."""
    return {
        **catalog,
        **{find_entry_owner(slot, catalog): _get_entry(slot, catalog) | {"store": False} for slot in slots},
    }


def _get_entry(slot: str, catalog: RawCatalog) -> dict[str, Any]:
    return normalize_entry(catalog.get(find_entry_owner(slot, catalog), {}))


def _read_catalog_file(slot: str | None, path: Path) -> Any:
    from mondegreen.formats.catalog_lists import read_value_list
    from mondegreen.formats.yaml_files import read_yaml_documents

    file_path, column = split_part(str(path))
    if (suffix := get_suffix(file_path)) not in (".json", ".yaml", ".yml"):
        if slot is None:
            read_text(file_path)  # a missing or unreadable file is the more useful error
            raise DataError(f"{path}: a catalog is .json or .yaml; for one slot's list or table, give SLOT={path}")
        return {slot: read_value_list(file_path, slot, column)}
    # Decoded values take many times the memory of their text, so they are counted first.
    if sum(map(read_text(path).count, "," if suffix == ".json" else ",\n")) > MAX_CATALOG_ITEMS:
        raise DataError(f"{path}: over the limit of {MAX_CATALOG_ITEMS:,} values and synonyms in one file; split it")
    documents = read_yaml_documents(str(path))
    if len(documents) != 1:
        raise DataError(f"{path}: holds {len(documents)} documents; a catalog is one")
    return documents[0] if slot is None else {slot: documents[0]}
