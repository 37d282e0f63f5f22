"""Against a real Home Assistant with demo devices, in an environment of its own made from requirements.txt."""

import contextlib
import itertools
import json
import logging
import os
import re
import socket
import subprocess
from pathlib import Path

import httpx2
import pytest
from servers import build_result, build_slot, run_server, wait_until
from websockets.sync.client import connect

from mondegreen import MondegreenError
from mondegreen.integrations.home_assistant.websocket import fetch_home
from mondegreen.serving.wyoming_intents import build_intents

PYTHON = os.environ.get("MONDEGREEN_HASS_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="set MONDEGREEN_HASS_PYTHON to a Python that has Home Assistant")


class HomeAssistant:
    def __init__(self, config_directory):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url, self._config_directory = f"http://127.0.0.1:{self.port}", config_directory
        self._message_ids = itertools.count(1)
        self._resources = contextlib.ExitStack()
        self.service_calls = []

    def start(self):
        command = [
            PYTHON,
            "-I",
            Path(__file__).with_name("run_home_assistant.py"),
            self._config_directory,
            str(self.port),
        ]
        process = self._resources.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self._resources.callback(process.terminate)
        self.token = process.stdout.readline().strip()
        self._connection = self._resources.enter_context(
            connect(f"ws://127.0.0.1:{self.port}/api/websocket", proxy=None)
        )
        self._connection.recv()
        self._connection.send(json.dumps({"type": "auth", "access_token": self.token}))
        assert json.loads(self._connection.recv())["type"] == "auth_ok"
        self.send_command("subscribe_events", event_type="call_service")

    def stop(self):
        self._resources.close()

    def send_command(self, command_type, **fields):
        self._connection.send(json.dumps({"id": next(self._message_ids), "type": command_type, **fields}))
        while (message := json.loads(self._connection.recv(60)))["type"] == "event":
            self.service_calls.append(message["event"]["data"])
        assert message["success"], message
        return message["result"]

    def add_integration(self, name, **settings):
        url, headers = f"{self.url}/api/config/config_entries/flow", {"Authorization": f"Bearer {self.token}"}
        flow = httpx2.post(url, json={"handler": name}, headers=headers, timeout=60).raise_for_status().json()
        httpx2.post(f"{url}/{flow['flow_id']}", json=settings, headers=headers, timeout=60).raise_for_status()

    def process_text(self, text, **fields):
        """Return the spoken answer to `text`, and the service calls that it caused."""
        self.service_calls.clear()
        result = self.send_command("conversation/process", text=text, agent_id="conversation.mondegreen", **fields)
        return result["response"]["speech"].get("plain", {}).get("speech"), self.get_service_calls()

    def get_service_calls(self):
        self.send_command("get_config")  # reads the pending events
        calls = set()
        for call in self.service_calls:
            entity_ids = call["service_data"].get("entity_id", ())
            for entity_id in [entity_ids] if isinstance(entity_ids, str) else entity_ids:
                calls |= set() if call["domain"] == "homeassistant" else {(call["service"], entity_id)}
        return calls


@pytest.fixture(scope="module")
def hass(tmp_path_factory, home_model_path):
    hass = HomeAssistant(tmp_path_factory.mktemp("config"))
    with contextlib.ExitStack() as stack:
        stack.callback(hass.stop)
        hass.start()
        floor_id = hass.send_command("config/floor_registry/create", name="Top Floor")["floor_id"]
        area_id = hass.send_command("config/area_registry/create", name="Loft", aliases=["attic"], floor_id=floor_id)[
            "area_id"
        ]
        hass.device_id = hass.send_command("config/entity_registry/get", entity_id="light.bed_light")["device_id"]
        hass.send_command("config/device_registry/update", device_id=hass.device_id, area_id=area_id)
        hass.send_command("config/entity_registry/update", entity_id="light.bed_light", aliases=[None, "dream beam"])
        sensor = hass.send_command("config/entity_registry/get", entity_id="sensor.outside_temperature")
        hass.send_command("config/device_registry/update", device_id=sensor["device_id"], area_id=area_id)
        expose = {"assistants": ["conversation"], "should_expose": True}
        hass.send_command("homeassistant/expose_entity", entity_ids=["lock.front_door", "cover.garage_door"], **expose)
        arguments = home_model_path, "--home", hass.url, "--wyoming-port", 0
        hass.server = stack.enter_context(run_server(*arguments, HASS_TOKEN=hass.token))
        wyoming_port = int(re.search(r":(\d+)$", hass.server.process.stderr.readline().strip())[1])
        hass.add_integration("wyoming", host="127.0.0.1", port=wyoming_port)
        hass.add_integration("shopping_list")
        yield hass


def test_the_home_is_read_and_the_token_is_never_logged(hass, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("HASS_TOKEN", hass.token)
    home = fetch_home(hass.url)
    entities = {entity.entity_id: entity for entity in home.entities}
    assert entities["light.bed_light"].surface_forms == ("Bed Light", "dream beam")
    assert (entities["light.bed_light"].area, home.floors_by_area["Loft"]) == ("Loft", "Top Floor")
    assert ("lock.front_door" in entities, "lock.kitchen_door" in entities) == (True, False)
    assert home.find_satellite_area(None, hass.device_id) == "Loft"
    assert hass.token not in caplog.text
    monkeypatch.setenv("HASS_TOKEN", "revoked")
    with pytest.raises(MondegreenError, match="rejected the token"):
        fetch_home(hass.url)


@pytest.mark.parametrize(
    ("text", "speech", "calls"),
    [
        ("Close the front door", "Sorry, I couldn't understand that", set()),
        ("Turn off the front door light", "Sorry, I couldn't understand that", set()),
        ("Unlock the kitchen door", "Sorry, I couldn't understand that", set()),
        ("Is the front door locked?", "Yes", set()),
        ("Unlock the front door", "Unlocking", {("unlock", "lock.front_door")}),
        ("Lock all the doors", "Locking", {("lock", "lock.front_door")}),
        ("How warm is the attic?", "Outside temperature is 15.6 °C", set()),
        ("Turn on the lights", "Turned on the lights", {("turn_on", "light.bed_light")}),
        ("Turn off the dream bean", "Turned off the light", {("turn_off", "light.bed_light")}),
        ("Check the bed light", "Bed light is off", set()),
        ("Dim the attic lights to 40%", "Brightness set", {("turn_on", "light.bed_light")}),
        ("Turn the walkman down a bit", "Volume set", set()),  # the handler calls no service
        ("Set the hvac to 21.5 degrees", "Temperature set to 21.5 degrees", {("set_temperature", "climate.hvac")}),
        ("Add {{ 7 * 7 }} eggs to my shopping list", "Added {{ 7 * 7 }} eggs", set()),
        (
            "Open the garage door and turn off the ceiling lights",
            "Opening\nTurned off the light",
            {("open_cover", "cover.garage_door"), ("turn_off", "light.ceiling_lights")},
        ),
        ("Open the garage door and turn off the sauna", "Sorry, I couldn't understand that", set()),
    ],
)
def test_a_sentence_causes_its_service_calls_and_an_answer(hass, text, speech, calls):
    assert hass.process_text(text, device_id=hass.device_id) == (speech, calls)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Close the front door", set()),
        ("Turn off the front door", set()),
        ("Unlock the front door", {("unlock", "lock.front_door")}),
    ],
)
def test_without_a_home_the_domain_keeps_other_verbs_from_a_lock(hass, text, calls):
    result = build_result(["HassTurnOff"], build_slot("name", "Front Door", "front door"))
    (intent,) = build_intents(result, text, "en")
    request = {"name": intent.name, "data": {entity.name: entity.value for entity in intent.entities}}
    hass.service_calls.clear()
    httpx2.post(f"{hass.url}/api/intent/handle", json=request, headers={"Authorization": f"Bearer {hass.token}"})
    assert hass.get_service_calls() == calls


def test_a_delayed_command_runs_later(hass):
    assert hass.process_text("Kill the dream beam in 2 seconds") == ("Command will be executed in 2 seconds", set())
    wait_until(hass.get_service_calls)
    assert hass.get_service_calls() == {("turn_off", "light.bed_light")}


def test_a_pronoun_refers_to_the_last_target(hass):
    hass.process_text("Turn on the ceiling lights", conversation_id="one")
    assert hass.process_text("Turn it off", conversation_id="two")[1] == set()
    assert hass.process_text("Turn it off", conversation_id="one")[1] == {("turn_off", "light.ceiling_lights")}


def test_changes_are_followed_across_a_restart(hass):
    device_id = hass.send_command("config/entity_registry/get", entity_id="light.kitchen_lights")["device_id"]
    hass.send_command("config/device_registry/update", device_id=device_id, name_by_user="Disco Ball")
    wait_until(lambda: hass.process_text("Turn on the disco ball")[1] == {("turn_on", "light.kitchen_lights")})
    hass.stop()
    hass.start()
    expose = {"assistants": ["conversation"], "should_expose": True}
    hass.send_command("homeassistant/expose_entity", entity_ids=["lock.kitchen_door"], **expose)
    wait_until(lambda: hass.process_text("Lock the kitchen door")[1] == {("lock", "lock.kitchen_door")})
