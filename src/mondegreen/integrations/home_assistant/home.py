"""The floors, areas, exposed entities and satellites of one Home Assistant."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from mondegreen.catalog.schema import MAX_VALUE_LENGTH, Requirements
from mondegreen.errors import DataError
from mondegreen.formats.yaml_files import read_yaml_documents
from mondegreen.text.tokenization import split_words

type _Name = Annotated[str, Meta(min_length=1, max_length=MAX_VALUE_LENGTH)]


class _Named(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: _Name
    aliases: tuple[_Name, ...] = ()

    @property
    def surface_forms(self) -> tuple[str, ...]:
        return self.name, *self.aliases


class Floor(_Named, frozen=True):
    pass


class Area(_Named, frozen=True):
    floor: str | None = None


class Entity(_Named, frozen=True):
    entity_id: Annotated[str, Meta(pattern=r"^\w+\.\w+$")]
    area: str | None = None
    device_class: str | None = None
    is_name_registered: bool = True
    """Whether Home Assistant's intents find the entity by `name`. If not, they are sent `entity_id`."""

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def attributes(self) -> dict[str, str]:
        return {"domain": self.domain} | ({"device_class": self.device_class} if self.device_class else {})


class Satellite(Struct, frozen=True):
    entity_id: str | None = None
    device_id: str | None = None
    area: str | None = None


class Home(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    entities: tuple[Entity, ...]
    areas: tuple[Area, ...] = ()
    floors: tuple[Floor, ...] = ()
    satellites: tuple[Satellite, ...] = ()
    language: str | None = None

    @cached_property
    def floors_by_area(self) -> dict[str | None, str | None]:
        return {area.name: area.floor for area in self.areas}

    def find_satellite_area(self, entity_id: object, device_id: object) -> str | None:
        """Return the area of the satellite with `entity_id`, or else of the device with `device_id`."""
        areas = [satellite.area for satellite in self.satellites if entity_id and satellite.entity_id == entity_id]
        areas += [satellite.area for satellite in self.satellites if device_id and satellite.device_id == device_id]
        return next(filter(None, areas), None)

    def build_catalog(self, requires: Requirements | None = None) -> dict[str, Any]:
        """Return closed lists for the slots `name`, `area` and `floor`. `requires` limits each name's intents."""
        names: dict[str, Any] = _build_entry(self.entities) | ({"requires": requires} if requires else {})
        for item in names["values"]:
            namesakes = self._entities_by_name[item["value"]]
            shared = set.intersection(*(set(entity.attributes.items()) for entity in namesakes))
            item["attributes"] = dict(sorted(shared))
        return {"name": names, "area": _build_entry(self.areas), "floor": _build_entry(self.floors)}

    @cached_property
    def _entities_by_name(self) -> dict[str, list[Entity]]:
        entities: dict[str, list[Entity]] = {}
        for entity in self.entities:
            entities.setdefault(entity.name, []).append(entity)
        return entities


def _build_entry(items: Iterable[_Named]) -> dict[str, Any]:
    aliases: dict[str, list[str]] = {}
    for item in items:
        aliases.setdefault(item.name, []).extend(item.aliases)
    return {"values": [{"value": name, "synonyms": synonyms} for name, synonyms in aliases.items()], "closed": True}


def read_home_file(path: str) -> Home:
    """Return the home in the JSON or YAML file at `path`. References to areas and floors may be in any letter case."""
    documents = read_yaml_documents(path)
    try:
        home = msgspec.convert(documents[0] if documents else None, Home, strict=False)
    except msgspec.ValidationError as error:
        raise DataError(f'{path}: not a home with "entities", "areas", "floors" and "satellites": {error}') from None

    def resolve_references[T: Struct](items: tuple[T, ...], field: str, targets: Iterable[_Named]) -> tuple[T, ...]:
        names = {split_words(form): target.name for target in targets for form in target.surface_forms}
        resolved = []
        for item in items:
            if (reference := getattr(item, field)) and split_words(reference) not in names:
                raise DataError(f'{path}: the {field} "{reference}" is not among "{field}s"; add it there')
            resolved.append(msgspec.structs.replace(item, **{field: names.get(split_words(reference or ""))}))
        return tuple(resolved)

    return msgspec.structs.replace(
        home,
        areas=resolve_references(home.areas, "floor", home.floors),
        entities=resolve_references(home.entities, "area", home.areas),
        satellites=resolve_references(home.satellites, "area", home.areas),
    )
