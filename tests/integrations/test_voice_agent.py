import asyncio
import time
from pathlib import Path

import pytest

import mondegreen
from mondegreen import Hypothesis, MondegreenError
from mondegreen.inference.model import Model
from mondegreen.integrations.voice_agent import CommandRouter
from mondegreen.results import Command, Intent, Result, Slot

MODEL = mondegreen.load(Path(__file__).parents[1] / "models/format-3.mdg")


def build_command(intent, *slots):
    slots = tuple(Slot(name, value, 0.9, "exact", value, 0, 0, 1, ()) for name, value in slots)
    return Command(intent, (Intent(intent, 0.9),), slots, 0.9)


@pytest.fixture
def set_commands(monkeypatch):
    def replace_parse(*commands):
        result = Result(None, not commands, None, None, 0.9, (), (), (), None, commands)
        monkeypatch.setattr(Model, "parse", lambda *_, **__: result)

    return replace_parse


def parse_turn(router, *segments, transcript=None):
    for segment in segments:
        router.add_segment([Hypothesis(text) for text in segment])
    return asyncio.run(router.parse_turn(transcript or " ".join(segment[0] for segment in segments)))


def test_commands_run_in_spoken_order_with_their_own_slots(set_commands):
    async def call_contact(contact):
        return f"Calling {contact}."

    set_commands(build_command("on", ("room", "attic")), build_command("call", ("contact", "Wren")))
    router = CommandRouter(MODEL, {"call": call_contact, "on": lambda room, level="100": f"{room} at {level}."})
    reply = asyncio.run(router.run_commands(parse_turn(router, ["anything"])))
    assert reply == ("attic at 100. Calling Wren.", "attic at 100. Calling Wren.")


@pytest.mark.parametrize(
    "command",
    [
        build_command("call", ("contact", "Wren")),
        build_command("on"),
        build_command("on", ("room", None)),
        build_command("on", ("room", "attic"), ("room", "study")),
        build_command("on", ("room", "attic"), ("level", "20")),
    ],
    ids=["no handler", "missing slot", "unknown value", "repeated slot", "extra slot"],
)
def test_one_command_that_fits_no_handler_sends_the_whole_turn_to_the_llm(set_commands, command):
    set_commands(build_command("on", ("room", "attic")), command)
    assert not parse_turn(CommandRouter(MODEL, {"on": lambda room: None}), ["anything"]).calls


def test_a_failed_handler_is_recorded_and_stops_the_turn(set_commands, caplog):
    set_commands(*(build_command("on", ("room", room)) for room in ("attic", "moon", "study")))
    router = CommandRouter(MODEL, {"on": lambda room: {"attic": "One.", "study": "Three."}[room]})
    reply = asyncio.run(router.run_commands(parse_turn(router, ["anything"])))
    assert reply.speech == "One."
    assert "failed" in reply.record
    assert "KeyError" in caplog.text


def test_a_turn_has_only_its_own_segments():
    router = CommandRouter(MODEL, {})
    parse_turn(router, ["muted"], ["Call", "tall"], ["mm"], ["Wren.", "ren"], ["next", "text"], transcript="Call Wren.")
    assert [hypothesis.text for hypothesis in router.hypotheses] == ["Call Wren.", "tall ren"]
    parse_turn(router, transcript="next")
    assert [hypothesis.text for hypothesis in router.hypotheses] == ["next", "text"]


def test_a_turn_that_ends_in_a_partial_transcript_is_not_acted_on():
    router = CommandRouter(MODEL, {"on": lambda room: None})
    assert parse_turn(router, ["turn on the"], ["loft lights"]).calls
    assert not parse_turn(router, ["turn on the"], transcript="turn on the loft lights").calls


def test_names_come_from_the_conversations_catalog():
    router = CommandRouter(MODEL, {}, catalog={"contact": ["Rosalind Pike"]})
    assert parse_turn(router, ["was rosalind pyke born in may"]).transcript == "was Rosalind Pike born in may"
    assert router.hypotheses[0].text == "was rosalind pyke born in may"


def test_an_overlong_turn_goes_to_the_llm_unchanged():
    transcript = 200 * "turn on the loft lights "
    assert parse_turn(CommandRouter(MODEL, {"on": print}), [transcript]) == (transcript, ())


def test_a_handler_for_an_unknown_intent_is_an_error():
    with pytest.raises(MondegreenError, match='no intent "lights_on"'):
        CommandRouter(MODEL, {"lights_on": print})


def test_parsing_and_synchronous_handlers_do_not_block_the_event_loop(monkeypatch):
    tick_counts, parse = [0], Model.parse

    def wait_for_tick():
        count, deadline = tick_counts[0], time.monotonic() + 5
        while tick_counts[0] == count:
            assert time.monotonic() < deadline
            time.sleep(0.001)

    async def run_turn():
        router = CommandRouter(MODEL, {"on": lambda room: wait_for_tick() or room})
        router.add_segment([Hypothesis("turn on the loft lights")])
        return await router.run_commands(await router.parse_turn("turn on the loft lights"))

    async def count_ticks():
        task = asyncio.create_task(run_turn())
        while not task.done():
            tick_counts[0] += 1
            await asyncio.sleep(0.001)
        return task.result()

    monkeypatch.setattr(Model, "parse", lambda *arguments, **options: wait_for_tick() or parse(*arguments, **options))
    assert asyncio.run(count_ticks()).speech == "attic"
