import pytest
from msgspec.structs import replace
from servers import build_result

from mondegreen import Intent
from mondegreen.augmentation.english import load_dictionary
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.integrations.home_assistant.agent import HomeAgent
from mondegreen.integrations.home_assistant.targets import Refusal
from mondegreen.integrations.home_assistant.templates import load_templates

IN_THE_DEN = {"satellite_id": "assist_satellite.one"}


class CredulousModel:
    """Supports every intent with certainty, so that each refusal is the agent's own."""

    def __init__(self, templates):
        self.g2p = build_g2p(templates.language, load_dictionary(templates.language))
        self.result = replace(build_result([]), ranking=tuple(Intent(name, 1.0) for name in templates.intents.intents))

    def get_slot_registry(self, catalog):
        return self

    def parse(self, text):
        return self.result


def build_agent(home):
    templates = load_templates(home.language)
    return HomeAgent(CredulousModel(templates), home, templates)


@pytest.fixture(scope="module")
def agent(home):
    return build_agent(home)


def test_a_distant_match_needs_the_support_of_the_model(agent, monkeypatch):
    text = "squish on a highland pedant"
    assert describe_commands(agent, text) == "TurnOn light.island"
    monkeypatch.setattr(agent.model, "result", build_result(["HassGetState"]))
    assert describe_commands(agent, text) == ""


def describe_commands(agent, text, context=IN_THE_DEN):
    """Return each command as its intent, its entity ids and its parameters."""
    try:
        commands = agent.handle_text(text, context)
    except Refusal:
        return ""
    return "; ".join(
        " ".join([c.intent[4:], *sorted(e.entity_id for e in c.entities), *map("=".join, sorted(c.parameters.items()))])
        for c in commands
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Unlock the main door.", "TurnOff lock.main"),
        ("Close the side gate", "TurnOff cover.gate"),
        ("Set the arc lamp to 30%", "LightSet light.arc brightness=30"),
        ("Set the side gate to 30%", "SetPosition cover.gate position=30"),
        ("Could you put the kettle on?", "TurnOn switch.kettle"),
        ("Is the main door locked?", "GetState lock.main state=locked"),
        ("turn off the TV", "TurnOff media_player.tv"),
        # Variants of names
        ("Lock the shed door", "TurnOn lock.shed"),
        ("Turn on the arc light", "TurnOn light.arc"),
        ("Turn of the charger", "TurnOff switch.charger"),
        ("Turn on the three D printer", "TurnOn switch.printer"),
        ("Start the vacuum", "VacuumStart vacuum.dusty"),
        ("Turn off the telly", "TurnOff media_player.tv"),
        ("Open the gate", "TurnOn cover.gate"),
        ("Lock all the doors", "TurnOn lock.main lock.shed"),
        ("How warm is the kitchen?", "GetState sensor.kitchen"),
        ("Relax", "TurnOn scene.relax"),
        # Courtesies and reasons
        ("How about turning on the kettle?", "TurnOn switch.kettle"),
        ("Turn off the arc lamp, it's too bright", "TurnOff light.arc"),
        ("Close the side gate because the dog got out", "TurnOff cover.gate"),
        # The satellite's area
        ("Turn on the lights", "TurnOn light.arc"),
        ("Pause", "MediaPause media_player.tv"),
        ("Turn on the cooler", "TurnOn fan.den"),
        ("Set the temperature to twenty and a half degrees", "ClimateSetTemperature climate.pump temperature=20.5"),
        # Recognition errors
        ("turn of the arc lamb", "TurnOff light.arc"),
        ("lock the mane door", "TurnOn lock.main"),
        ("turn on the lights and the kitchen", "TurnOn light.island"),
        # Free text
        ("Add salt and pepper to my shopping list", "ShoppingListAddItem item=salt and pepper"),
        ("Add milk, no, bread to my shopping list", "ShoppingListAddItem item=bread"),
        ("Play Hey Jude on the den TV", "MediaSearchAndPlay media_player.tv search_query=Hey Jude"),
        ("Play it's now or never on the TV", "MediaSearchAndPlay media_player.tv search_query=it's now or never"),
        ("Play bebop, please.", "MediaSearchAndPlay media_player.tv search_query=bebop"),
        ("Set a pasta timer for 9 minutes", "StartTimer minutes=9 name=pasta"),
        ("Cancel the cattle timer", "CancelTimer name=Kettle"),
        # Delays
        ("unlock the main door in 10 minutes", "StartTimer conversation_command=unlock the main door minutes=10"),
        ("kill the kettel in half an hour", "StartTimer conversation_command=turn off the Kettle minutes=30"),
        (
            "Twenty five minutes from now, lock the main door",
            "StartTimer conversation_command=lock the main door minutes=25",
        ),
        # Several commands, corrections and repetitions
        ("Lock the main door and close the side gate", "TurnOn lock.main; TurnOff cover.gate"),
        ("Turn the kettle and the arc lamp off", "TurnOff switch.kettle; TurnOff light.arc"),
        ("Turn on the arc lamp and set it to 20", "TurnOn light.arc; LightSet light.arc brightness=20"),
        (
            "Play bebop and turn off the kettle",
            "MediaSearchAndPlay media_player.tv search_query=bebop; TurnOff switch.kettle",
        ),
        ("It's freezing, turn on the kettle", "TurnOn switch.kettle"),
        ("Turn on the kettle, not the arc lamp", "TurnOn switch.kettle"),
        ("Unlock the main door, sorry, lock it", "TurnOn lock.main"),
        ("Set the arc lamp to 40, no, 70", "LightSet light.arc brightness=70"),
        ("Don't open the side gate, turn on the the kettle", "TurnOn switch.kettle"),
    ],
)
def test_a_request_gives_its_commands(agent, text, expected):
    assert describe_commands(agent, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Close the main door",
        "Open the main door",
        "Turn off the main door light",
        "Close the main door in 10 minutes",
        "Unlock the main door tomorrow",
        "Unlock the rain door",
        "Unlock the main door, never mind",
        "Don't unlock the main door",
        "The main door is unlocked",
        "Turn on the cellar lights",
        "Turn on the porch lights",
        "Turn on the lava lamp",
        "I'm going to get up and open the side gate",
        "Turn on the arc lamp at 7",
        "Turn on the lights, not the arc lamp",
        "It's dark in the kitchen, turn on the lights",
        "Don't turn on the kettle and turn on the arc lamp",
        "Turn on the kettlebell",
        "Turn on the kitchen sauna",
        "Turn off the lights except the arc lamp",
        "Turn on the kettle and the sauna",
        "Turn on the kettle and turn off the kettle",
        "Turn on the kettle and lock the main door in 5 minutes",
        "Turn the arc lamp down 20 percent",
        "Unlock all the doors",
        "Dim the arc lamp by 20 percent",
        "Set the arc lamp to 150 percent",
        "I turned on the kettle",
        "Kettle",
        "I need to relax",
        "Turn off the bathroom AC",
        "Add it to the shopping list",
        "Turn on the kettle, I'm kidding",
        "Turn on the phone charger",
        "Turn on the den speaker",
        "Unlock the door",
        "the activate the kettel",
        "Turn on the kettle, I'm not sure",
        "Turn on the kettle, we're leaving at five",
        "Turn on the kettle, I'm cold and start the sauna",
        "Unlock the main door, it's a test",
        "Turn it off",
        "",
        "turn on the kettle and " * 20,
    ],
)
def test_a_doubtful_request_gives_no_command(agent, text):
    assert describe_commands(agent, text) == ""


@pytest.mark.parametrize("text", ["Turn on the lights", "Turn on the cooler"])
def test_without_a_satellite_nothing_is_guessed(agent, text):
    assert describe_commands(agent, text, {}) == ""


def test_a_pronoun_refers_to_the_last_target_of_its_conversation(agent, monkeypatch):
    def send_text(text, conversation_id="a"):
        return describe_commands(agent, text, {"conversation_id": conversation_id})

    send_text("Turn on the kitchen lights")
    assert send_text("Turn them off", "b") == ""
    assert send_text("Turn them off") == "TurnOff light.island"
    send_text("Lock the main door")
    assert send_text("Turn it off") == ""
    assert send_text("Are the doors locked?") == "GetState lock.main lock.shed state=locked"
    assert send_text("Unlock it") == ""
    send_text("Turn on the kettle")
    send_text("Turn on the sauna")
    assert send_text("Turn it off") == ""
    send_text("Turn on the kettle")
    monkeypatch.setattr("mondegreen.integrations.home_assistant.agent.CONVERSATION_TIMEOUT_SECONDS", 0)
    assert send_text("Turn it off") == ""


def test_commands_carry_a_domain_an_unambiguous_name_and_a_response(agent):
    (lock,), (fan,) = agent.handle_text("lock the main door"), agent.handle_text("turn on the cooler", IN_THE_DEN)
    assert (lock.slots, lock.response) == ({"name": "Main Door", "domain": "lock"}, "Locking")
    assert fan.slots["name"] == "fan.den"


def test_a_refusal_is_worded_by_home_assistant(agent):
    with pytest.raises(Refusal) as raised:
        agent.handle_text("turn on the porch lights")
    assert agent.render_refusal(raised.value) == "Sorry, I am not aware of any light in the Porch area"


def test_german(german_home):
    agent = build_agent(german_home)
    expected = {
        "Mach das Licht an": "TurnOn light.steh",
        "Schalte die Kaffe Maschine ein": "TurnOn switch.kaffee",
        "Dimme die Stehlampe auf dreißig Prozent": "LightSet light.steh brightness=30",
        "Mach die Stehlampe und die Deckenleuchte aus": "TurnOff light.steh; TurnOff light.decke",
        "Schalte die Stehlampe ein, nein, die Kaffeemaschine": "TurnOn switch.kaffee",
        "Schließe das Garagentor": "TurnOff cover.garage",
        "Mach die Stehlampe in 5 Minuten aus": "StartTimer conversation_command=Mach die Stehlampe aus minutes=5",
        "Schalte die Haustür aus": "",
        "Mach die Stehlampe nicht an": "",
        "Die Stehlampe ist an": "",
        "Schalte die Sauna ein": "",
    }
    assert {text: describe_commands(agent, text) for text in expected} == expected
