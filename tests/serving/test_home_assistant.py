import pytest

import mondegreen
from corpus import QUICK
from mondegreen.serving.wyoming_intents import build_intents

TEMPLATES = """
language: en
intents:
  HassTurnOn:
    data:
      - sentences: ["(turn|switch) on [the] lights in [the] {area}", "(turn|switch) on [the] {area} lights"]
        slots: {domain: light}
      - sentences: ["(turn|switch) on [the] (lights|lamps) [in] here [please]"]
        slots: {domain: light}
        requires_context: {area: {slot: true}}
  HassSetPosition:
    data:
      - sentences: ["(set|move) [the] {name} to {position} [percent]"]
  HassSetVolumeRelative:
    data:
      - sentences: ["[turn the] volume up by {up:step}", "[turn the] volume down by {down:step}"]
lists:
  up: {range: {from: 0, to: 100}}
  down: {range: {from: 0, to: 100, multiplier: -1}}
  position: {range: {from: 0, to: 100}}
"""
HOME = {"area": ["kitchen", "cellar", "study", "hall", "pantry"], "name": ["skylight", "garage door", "blind"]}


@pytest.fixture(scope="module")
def home_model(tmp_path_factory):
    path = tmp_path_factory.mktemp("home") / "sentences.yaml"
    path.write_text(TEMPLATES)
    return mondegreen.train(path, catalog=HOME, recipe="compact", settings=QUICK, progress=False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn on the lights in the seller", [("HassTurnOn", {"area": "cellar", "domain": "light"})]),
        ("set the sky light to forty two percent", [("HassSetPosition", {"name": "skylight", "position": "42"})]),
        ("volume up by fifty four", [("HassSetVolumeRelative", {"step": "54"})]),
        ("volume down by fifty four", [("HassSetVolumeRelative", {"step": "-54"})]),
        ("turn on the lights in the gazebo", []),
        ("turn on the lights in here", []),
        ("set the blind to 250", []),
    ],
)
def test_templates_become_commands_and_never_wider_ones(home_model, text, expected):
    commands = build_intents(home_model.parse(text), text, "en")
    assert [(command.name, {e.name: e.value for e in command.entities}) for command in commands] == expected
