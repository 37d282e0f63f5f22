"""Resolve an interpretation to the entities that it affects."""

from collections.abc import Iterable

from hassil import TextSlotList
from msgspec import Struct
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from mondegreen.formats.datasets.home_assistant import DOMAIN_DEPENDENT_INTENTS
from mondegreen.integrations.home_assistant.home import Entity, Home
from mondegreen.integrations.home_assistant.names import VARIANT_PREFIX, NameIndex, normalize_name
from mondegreen.integrations.home_assistant.templates import (
    NULL_INTENTS,
    OPENING_DOMAINS,
    Interpretation,
    Templates,
    format_value,
    matches_attributes,
    uses_satellite_area,
)
from mondegreen.text.cues import get_cues
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import split_words

TARGET_SLOTS = ("name", "area", "floor", "domain", "device_class")
_MAX_TIMER_NAME_DISTANCE = 0.3
# Nobody expects these in the room where they speak, unlike "the window" or "the door".
_OUTDOOR_CLASSES = ("garage", "gate")
_THERMOMETER_ATTRIBUTES = {"domain": "sensor", "device_class": "temperature"}
_PRONOUN = "<pronoun>"
# The responses read `slots.name`, which would be spoken as an entity id.
_RESTORE_NAME = "{% set slots = dict(slots, name=state.name) %}"


class HomeCommand(Struct, frozen=True):
    """An intent for Home Assistant."""

    intent: str
    slots: dict[str, str]
    response: str | None = None
    """One of Home Assistant's own templates, which it renders. It never holds a user's text."""
    entities: frozenset[Entity] = frozenset()
    free_text: tuple[str, ...] = ()

    @property
    def parameters(self) -> dict[str, str]:
        """The slots that do not select `entities`."""
        target_slots = ("name",) if _has_area_parameter(self.intent) else TARGET_SLOTS
        return {name: value for name, value in self.slots.items() if not self.entities or name not in target_slots}

    @property
    def is_read_only(self) -> bool:
        return self.intent.startswith(("HassGet", "HassClimateGet", "HassTimerStatus"))

    @property
    def is_action(self) -> bool:
        return not self.is_read_only and self.intent not in NULL_INTENTS

    @property
    def is_named(self) -> bool:
        return bool(self.entities) and "name" in self.slots

    @property
    def effect(self) -> tuple[object, ...]:
        """Equal for commands that do the same, however they name their entities."""
        return self.intent, self.entities, frozenset(self.parameters.items())

    @property
    def is_opening(self) -> bool:
        """Whether it unlocks or opens something."""
        return any(entity.domain in OPENING_DOMAINS.get(self.intent, ()) for entity in self.entities)


class Refusal(Exception):
    """No action is taken. `error_key` and `variables` select and fill one of Home Assistant's error responses."""

    def __init__(self, error_key: str = "no_intent", **variables: str) -> None:
        self.error_key, self.variables = error_key, variables


class Situation(Struct, frozen=True):
    area: str | None = None
    """The satellite's area."""
    referent: HomeCommand | None = None
    """The command whose target a pronoun refers to."""


class TargetResolver:
    def __init__(self, home: Home, templates: Templates, g2p: GraphemeToPhoneme) -> None:
        self._home, self._templates, self._g2p = home, templates, g2p
        self._phonetic_keys = {entity.name: g2p.encode_words(split_words(entity.name)) for entity in home.entities}
        self.names = NameIndex(home, templates, g2p)

    def build_lists(self, text: str, situation: Situation) -> dict[str, TextSlotList]:
        """Return hassil's lists for `text`. Only the names that occur in it are listed, since hassil tries each."""
        names = [
            (key.removeprefix(VARIANT_PREFIX), key, dict(attributes))
            for key in self.names.find_keys(text)
            for attributes in dict.fromkeys(tuple(e.attributes.items()) for e in self.names.entities_by_key[key])
        ]
        if situation.referent and situation.referent.entities:
            attributes = min(situation.referent.entities, key=lambda entity: entity.entity_id).attributes
            names += [(pronoun, _PRONOUN, attributes) for pronoun in self._templates.data.pronouns]
        lists = {"name": names, **{slot: self.names.find_locations(slot, text) for slot in ("area", "floor")}}
        return {slot: TextSlotList.from_tuples(rows, allow_template=False) for slot, rows in lists.items()}  # type: ignore[arg-type]

    def resolve_command(self, interpretation: Interpretation, situation: Situation) -> HomeCommand:
        """Return the command for `interpretation`, or raise `Refusal` if it has no target or an ambiguous one."""
        intent, block = interpretation.intent, interpretation.block
        slots = {name: format_value(value) for name, value in block.slots.items()} | interpretation.slots
        if slots.get("item", "").lower() in self._templates.data.pronouns:  # "we're out of flour, add it to the list"
            raise Refusal
        if "Timer" in intent and "name" in slots:
            slots["name"] = self._correct_timer_name(slots["name"])
        if intent == "HassClimateGetTemperature" and (sensor := self._find_area_thermometer(slots.get("area"))):
            slots, response = {"name": self._get_reference(sensor)}, self._templates.get_response("HassGetState", "one")
            return HomeCommand("HassGetState", slots, response and _RESTORE_NAME + response, frozenset([sensor]))
        response = self._templates.get_response(intent, block.response)
        domains = set(slots["domain"].split(",")) if "domain" in slots else self._templates.name_domains.get(intent)
        entities: list[Entity] = []
        if interpretation.has_entity_name and slots["name"] == _PRONOUN and situation.referent:
            entities = _resolve_pronoun(interpretation, slots, situation.referent)
        elif interpretation.has_entity_name:
            entities = [self._find_named_entity(interpretation, slots, situation)]
            slots["name"] = self._get_reference(entities[0])
            if intent in DOMAIN_DEPENDENT_INTENTS:
                slots["domain"] = entities[0].domain
        elif uses_satellite_area(block):
            entities = self._find_nearby_entities(intent, slots, domains, situation)
        elif domains and (intent != "HassGetState" or "domain" in slots):
            entities = self._find_entities(intent, slots, domains)
        if response and "slots.name" in response and any(slots.get("name") == e.entity_id for e in entities):
            response = _RESTORE_NAME + response
        return HomeCommand(intent, slots, response, frozenset(entities), interpretation.free_text)

    def _find_area_thermometer(self, area: str | None) -> Entity | None:
        """Return the only temperature sensor of `area`, unless that has a thermostat."""
        entities = [e for e in self._home.entities if area and e.area == area]
        sources = [e for e in entities if e.domain == "climate" or e.attributes == _THERMOMETER_ATTRIBUTES]
        return sources[0] if len(sources) == 1 and sources[0].domain == "sensor" else None

    def _correct_timer_name(self, name: str) -> str:
        """Return the device name that sounds like `name`, if any. A timer is often named after an appliance.

        Home Assistant finds a timer by its exact name, so two mishearings of one name must come out the same.
        """
        words = split_words(name)
        # In "called route for for a minute", the name has lost or gained a word.
        if not words or get_cues(self._templates.language).function_words & {words[0], words[-1]}:
            raise Refusal
        key = self._g2p.encode_words(words)
        matches = extract(key, self._phonetic_keys, scorer=Levenshtein.normalized_distance, limit=2)
        if not matches or matches[0][1] > _MAX_TIMER_NAME_DISTANCE:
            return name
        if len(matches) > 1 and matches[1][1] < 2 * matches[0][1]:
            raise Refusal
        return matches[0][2]

    def _find_named_entity(self, interpretation: Interpretation, slots: dict[str, str], situation: Situation) -> Entity:
        name, namesakes = slots["name"].removeprefix(VARIANT_PREFIX), self.names.entities_by_key[slots["name"]]
        entities = [entity for entity in namesakes if matches_attributes(interpretation.block, entity.attributes)]
        if not (entities := self._filter_by_location(interpretation.intent, entities, slots)):
            raise _build_missing_error("entity", name, slots)
        if len(entities) > 1:
            entities = [entity for entity in entities if entity.area and entity.area == situation.area]
        if len(entities) != 1:
            raise Refusal("duplicate_entities", entity=name)
        return entities[0]

    def _find_nearby_entities(
        self, intent: str, slots: dict[str, str], domains: set[str] | None, situation: Situation
    ) -> list[Entity]:
        """Return the entities in the satellite's area, or else the home's only one. Adds the target to `slots`."""
        error = Refusal()
        if situation.area:
            slots["area"] = situation.area
            try:
                return self._find_entities(intent, slots, domains) if domains else []
            except Refusal as refusal:
                error = refusal
                del slots["area"]
        entities = self._find_entities(intent, slots, domains) if domains and not _has_area_parameter(intent) else []
        is_opening = HomeCommand(intent, slots, entities=frozenset(entities)).is_opening
        if len(entities) != 1 or entities[0].domain == "light":
            raise error
        if is_opening and entities[0].device_class not in _OUTDOOR_CLASSES:
            raise error
        slots["name"] = self._get_reference(entities[0])
        return entities

    def _find_entities(self, intent: str, slots: dict[str, str], domains: set[str]) -> list[Entity]:
        device_classes = slots["device_class"].split(",") if "device_class" in slots else None
        entities = [
            entity
            for entity in self._filter_by_location(intent, self._home.entities, slots)
            if entity.domain in domains and (not device_classes or entity.device_class in device_classes)
        ]
        if not entities:
            category = "device_class" if device_classes else "domain"
            raise _build_missing_error(category, min(device_classes or domains), slots)
        return entities

    def _filter_by_location(self, intent: str, entities: Iterable[Entity], slots: dict[str, str]) -> list[Entity]:
        area, floor = None if _has_area_parameter(intent) else slots.get("area"), slots.get("floor")
        return [
            entity
            for entity in entities
            if area in (None, entity.area) and floor in (None, self._home.floors_by_area.get(entity.area))
        ]

    def _get_reference(self, entity: Entity) -> str:
        """Return the entity's name, or its id where the name would reach another entity or none."""
        is_unique = len(self.names.entities_by_key.get(normalize_name(entity.name), ())) == 1
        # Home Assistant reads the name "all" as every entity.
        return entity.name if is_unique and entity.is_name_registered and entity.name != "all" else entity.entity_id


def _resolve_pronoun(interpretation: Interpretation, slots: dict[str, str], referent: HomeCommand) -> list[Entity]:
    """Return the entities of `referent`, and put its target in `slots`."""
    is_fitting = all(matches_attributes(interpretation.block, entity.attributes) for entity in referent.entities)
    # The response to a question about a name describes one entity.
    is_group_query = interpretation.intent == "HassGetState" and not referent.is_named
    is_group_unlock = interpretation.intent == "HassTurnOff" and sum(e.domain == "lock" for e in referent.entities) > 1
    if not is_fitting or is_group_query or is_group_unlock or slots.keys() & {"area", "floor"}:
        raise Refusal
    del slots["name"]
    slots |= {
        name: value
        for name, value in referent.slots.items()
        if name in TARGET_SLOTS and name not in referent.parameters
    }
    if interpretation.intent in DOMAIN_DEPENDENT_INTENTS:
        slots["domain"] = ",".join(sorted({entity.domain for entity in referent.entities}))
    return list(referent.entities)


def _has_area_parameter(intent: str) -> bool:
    """A vacuum is sent to an area, and need not be in it."""
    return intent == "HassVacuumCleanArea"


def _build_missing_error(category: str, value: str, slots: dict[str, str]) -> Refusal:
    location = {name: slots[name] for name in ("area", "floor") if name in slots}
    suffix = f"_in_{min(location)}" if location else ""
    return Refusal(f"no_{category}{suffix}", **{category: value}, **location)
