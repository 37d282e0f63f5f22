"""Without `--home`, the domains that are sent with a model's command, whatever that model says."""

import pytest
from servers import build_slot

from mondegreen.integrations.home_assistant.verbs import VerbMatcher

SWITCHABLE = "climate fan humidifier input_boolean light media_player switch"


@pytest.mark.parametrize(
    ("text", "intent", "expected"),
    [
        ("Unlock the door, please.", "HassTurnOff", "lock"),
        ("Lock the door", "HassTurnOn", "lock"),
        ("Close the door", "HassTurnOff", "cover valve"),
        ("Turn off the door light", "HassTurnOff", "light"),
        ("Unlock the hatch and the door", "HassTurnOff", "lock"),
        ("Close the door and unlock the hatch", "HassTurnOff", "cover valve"),
        ("Unlock the hatch, no, the door", "HassTurnOff", "lock"),
        # The model has the opposite of the verb, or takes a statement for a command.
        ("Unlock the door", "HassTurnOn", ""),
        ("Lock the door", "HassTurnOff", ""),
        ("I unlocked the door", "HassTurnOff", ""),
        ("Don't unlock the hatch and the door", "HassTurnOff", ""),
        # Only a part of the utterance asks for it.
        ("If it rains, unlock the door", "HassTurnOff", ""),
        ("Unlock the door, no, close it", "HassTurnOff", SWITCHABLE),
        ("Unlock the door in ten minutes", "HassTurnOff", SWITCHABLE),
        ("Paint the door", "HassTurnOff", SWITCHABLE),
    ],
)
def test_a_name_gets_the_domains_of_its_verb(text, intent, expected):
    door, hatch = (build_slot("name", name, name) for name in ("door", "hatch"))
    assert VerbMatcher(text, [door, hatch], "en").find_domains(intent, [door]) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "intent", "expected"),
    [
        ("open the den blinds", "HassTurnOn", {"cover"}),
        ("hoping the den blinds", "HassTurnOn", set()),
        ("clothes the den blinds", "HassTurnOff", {"cover"}),
    ],
)
def test_a_class_of_covers_opens_only_for_an_exact_sentence(text, intent, expected):
    slots = [build_slot("area", "den", "den"), build_slot("device_class", "blind", "blinds")]
    assert VerbMatcher(text, slots, "en").find_domains(intent, slots) == expected


def test_an_area_with_no_kind_of_device_reaches_nothing():
    slots = [build_slot("area", "den", "den")]
    assert VerbMatcher("turn on and on in the den", slots, "en").find_domains("HassTurnOn", slots) == set()


def test_a_language_without_templates_reaches_no_lock():
    slots = [build_slot("name", "door", "door")]
    assert VerbMatcher("unlock door", slots, "tlh").find_domains("HassTurnOff", slots) == set(SWITCHABLE.split())
