"""Results as commands for Home Assistant, which executes whatever it is told and reads no confidence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace
from wyoming.intent import Entity, Intent

from mondegreen.formats.datasets.home_assistant import DELAYED_COMMAND, DOMAIN_DEPENDENT_INTENTS, FROM_SPEAKER, NEGATIVE
from mondegreen.results import Command, Result, Slot

if TYPE_CHECKING:
    from mondegreen.integrations.home_assistant.verbs import VerbMatcher

THRESHOLD = 2 / 3
"""A wrong command must be undone and repeated, so it costs two refusals. Below this, refusing costs less."""
_OBSOLETE_SLOT = "name_requires"
"""A guess at the verb's domain, which some models of format 4 give."""


def build_intent(name: str, slots: Mapping[str, str], response: str | None = None) -> Intent:
    """Return the Wyoming intent `name`. A comma-separated `domain` or `device_class` in `slots` becomes a list."""
    entities = [
        Entity(slot, value.split(",") if slot in ("domain", "device_class") and "," in value else value)
        for slot, value in slots.items()
    ]
    return Intent(name, entities, response)


def build_intents(result: Result, text: str, language: str) -> list[Intent]:
    """Return the intents to execute for `result`, the parse of `text`, or none if any part of it is unresolved."""
    verbs = None
    if any(intent.name in DOMAIN_DEPENDENT_INTENTS for intent in result.intents):
        from mondegreen.integrations.home_assistant.verbs import VerbMatcher

        verbs = VerbMatcher(text, result.slots, language)
    intents_by_command = [_convert_command(command, verbs) for command in result.commands]
    return [intent for intents in intents_by_command for intent in intents] if all(intents_by_command) else []


def _convert_command(command: Command, verbs: VerbMatcher | None) -> list[Intent]:
    if any(slot.value is None or slot.name == FROM_SPEAKER for slot in command.slots):
        return []  # without that slot, the command would be wider than the one spoken
    if any(slot.name == DELAYED_COMMAND for slot in command.slots):
        return []  # Home Assistant's own agent would run the text later, unchecked
    if len(command.intents) > 1 and command.slots:
        return []  # a command does not say which slot goes with which intent
    slots = [replace(s, name=s.name.removesuffix(NEGATIVE)) for s in command.slots if s.name != _OBSOLETE_SLOT]
    intents: list[Intent] = []
    for intent, group in product(command.intents, _group_slots(slots)):
        values = {slot.name: slot.value or "" for slot in group}
        if verbs and intent.name in DOMAIN_DEPENDENT_INTENTS:
            if values.keys().isdisjoint(("name", "area", "floor")) and values.keys() != {"domain"}:
                return []  # only "all the lights" and the like may select the whole home
            if not (domains := verbs.find_domains(intent.name, group)):
                return []
            values["domain"] = ",".join(sorted(domains))
        if (converted := build_intent(intent.name, values)) not in intents:
            intents.append(converted)
    return intents


def _group_slots(slots: Sequence[Slot]) -> list[list[Slot]]:
    """Return sets of `slots` with no name twice, since Home Assistant keeps only the last of a name.

    Slots that occur once go with every set. Several repeated names must alternate, as in "the hall to 20 and the study
    to 50"; otherwise the grouping is ambiguous, and no set is returned.
    """
    counts = Counter(slot.name for slot in slots)
    shared = [slot for slot in slots if counts[slot.name] == 1]
    repeated = [slot for slot in slots if counts[slot.name] > 1]
    if not repeated:
        return [shared]
    size = len(counts) - len(shared)
    repeated_groups = [repeated[start : start + size] for start in range(0, len(repeated), size)]
    if any(len({slot.name for slot in group}) < size for group in repeated_groups):
        return []
    return [group + shared for group in repeated_groups]
