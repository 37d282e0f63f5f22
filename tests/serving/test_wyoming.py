import asyncio
import contextlib
import json
import socket

import pytest
from servers import StubModel, build_result, build_slot, create_client
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.event import Event, read_event
from wyoming.info import Describe, Info
from wyoming.intent import Intent, Recognize
from wyoming.ping import Ping


@contextlib.contextmanager
def serve_wyoming(model):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with create_client(model, wyoming_listener=listener):
            yield address


@pytest.fixture(scope="module")
def address(typed_model):
    with serve_wyoming(typed_model) as address:
        yield address


def send_events(address, *events):
    """Return the replies that the real client reads to `events`. A ping marks the end."""

    async def run_client():
        async with asyncio.timeout(60), AsyncTcpClient(*address) as client:
            for event in (*events, Ping().event()):
                await client.write_event(event)
            received = []
            while (event := await client.read_event()).type != "pong":
                received.append(event)
            return received

    return asyncio.run(run_client())


def get_commands(events):
    intents = [Intent.from_event(event) for event in events if Intent.is_type(event.type)]
    assert [intent.text for intent in intents if intent.text] == []  # Home Assistant would render it as a template
    event_types = {0: ["not-recognized"], 1: ["intent"]}
    framed = ["intents-start", *["intent"] * len(intents), "intents-stop"]
    assert [event.type for event in events] == event_types.get(len(intents), framed)
    return [(intent.name, {entity.name: entity.value for entity in intent.entities}) for intent in intents]


def test_it_describes_an_installed_intent_model(address):
    (event,) = send_events(address, Describe().event())
    (program,) = Info.from_event(event).intent
    assert (program.name, program.installed, program.models[0].installed) == ("mondegreen", True, True)


def test_it_answers_both_events_and_skips_unknown_ones(address):
    transcript = Transcript("打开书房的灯", context={"conversation_id": "1"}, language="zh").event()
    assert get_commands(send_events(address, Event("unknown"), transcript)) == [("lights_on", {"room": "书房"})]
    both = send_events(address, Recognize("turn off the attic and study lights").event())
    assert get_commands(both) == [("lights_off", {"room": "attic"}), ("lights_off", {"room": "study"})]
    assert get_commands(send_events(address, Transcript("").event())) == []


HALL, STUDY, DIM, BRIGHT = (
    build_slot("area", "hall"),
    build_slot("area", "study"),
    build_slot("level", "20"),
    build_slot("level", "90"),
)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (build_result(["Off"]), [("Off", {})]),
        (build_result(["Off"], build_slot("area", None, "snug")), []),
        (build_result(["Off"], HALL, build_slot("area", None, "snug")), []),
        (build_result([], HALL), []),
        (build_result(["Off"], HALL, HALL), [("Off", {"area": "hall"})]),
        (
            build_result(["Set"], HALL, STUDY, DIM),
            [("Set", {"area": area, "level": "20"}) for area in ("hall", "study")],
        ),
        (
            build_result(["Set"], HALL, DIM, STUDY, BRIGHT),
            [("Set", {"area": "hall", "level": "20"}), ("Set", {"area": "study", "level": "90"})],
        ),
        (build_result(["Set"], HALL, STUDY, DIM, BRIGHT), []),
        (build_result(["Set"], HALL, DIM, STUDY, BRIGHT, HALL), []),
        (build_result(["Time", "Date"]), [("Time", {}), ("Date", {})]),
        (build_result(["On", "Off"], HALL, STUDY), []),
        (build_result(["HassTurnOff"]), []),
        (build_result(["HassStartTimer"], build_slot("conversation_command", "close the door")), []),
    ],
)
def test_only_what_was_plainly_asked_is_commanded(result, expected):
    with serve_wyoming(StubModel(result)) as address:
        assert get_commands(send_events(address, Transcript("{{ states }}").event())) == expected


def test_the_domain_comes_from_the_verb_in_the_language_of_the_model():
    result = build_result(["HassTurnOff"], build_slot("name", "Tor", "Tor"), build_slot("name_requires", "domain=lock"))
    with serve_wyoming(StubModel(result, language="de")) as address:
        commands = get_commands(send_events(address, Transcript("Schließe das Tor").event()))
    assert commands == [("HassTurnOff", {"name": "Tor", "domain": ["cover", "valve"]})]


@pytest.mark.parametrize("data", [{}, {"text": 3}, {"text": "a" * 5000}, ["text"]], ids=lambda data: str(data)[:12])
def test_an_unusable_transcript_gets_an_error_not_silence(address, data):
    with socket.create_connection(address, timeout=60) as connection:
        connection.sendall(json.dumps({"type": "transcript", "data": data}).encode() + b"\n")
        assert read_event(connection.makefile("rb")).type == "error"


@pytest.mark.parametrize(
    "line",
    [b"POST / HTTP/1.1", b"[]", b"{}", b'{"type": "transcript", "data_length": 99999999}', b'{"data_length": "1"}'],
)
def test_a_malformed_event_closes_only_its_own_connection(address, line, caplog):
    with socket.create_connection(address, timeout=60) as connection:
        connection.sendall(line + b"\n")
        assert connection.recv(1) == b""
    assert get_commands(send_events(address, Transcript("call hugh").event())) == [("call", {"contact": "hugh"})]
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("event_type", "data", "expected_type"),
    [
        ("ping", {"text": "\ud800"}, "pong"),
        ("ping", {"text": ["\udfff"]}, "pong"),
        ("transcript", {"text": "call hugh \ud800"}, "intent"),
        ("transcript", {"text": "call hugh", "context": {"padding": "x" * 1_000_000}}, "intent"),
    ],
    ids=["surrogate", "nested surrogate", "surrogate in a transcript", "header of 1 MB"],
)
def test_an_unusual_event_gets_a_reply(address, event_type, data, expected_type, caplog):
    with socket.create_connection(address, timeout=60) as connection:
        connection.sendall(json.dumps({"type": event_type, "data": data}).encode() + b"\n")
        assert read_event(connection.makefile("rb")).type == expected_type
    assert caplog.text == ""


@pytest.mark.parametrize("sent", [b"", b'{"type": "ping"', b'{"type": "ping", "data_length": 9}\n{'])
def test_a_stalled_connection_is_closed(address, sent, monkeypatch):
    monkeypatch.setattr("mondegreen.serving.limits.IDLE_TIMEOUT_SECONDS", 0.1)
    with socket.create_connection(address, timeout=60) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""
