"""Both integrations in the real frameworks, with the examples' scripted services. `make test-agents` runs these."""

import asyncio
import importlib
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import mondegreen
from mondegreen.integrations.voice_agent import CommandRouter

ROOT = Path(__file__).parents[2]
MODEL_PATH = ROOT / "tests/models/format-3.mdg"
PACKAGES = {"pipecat": "pipecat", "livekit": "livekit.agents"}
TIMEOUT_SECONDS = 60


@pytest.fixture(params=PACKAGES)
def framework(request, monkeypatch):
    pytest.importorskip(PACKAGES[request.param], reason=f"{request.param} is not installed; run make test-agents")
    monkeypatch.syspath_prepend(ROOT / "examples/voice_agents")
    return request.param


@asynccontextmanager
async def start_pipecat_call(router, strategies=None):
    from pipecat.pipeline.pipeline import Pipeline
    from pipecat.processors.aggregators import llm_response_universal as aggregators
    from pipecat.processors.aggregators.llm_context import LLMContext
    from pipecat.turns.user_turn_strategies import ExternalUserTurnStrategies
    from scripted_pipecat import ScriptedLLM, ScriptedSTT, SpeechRecorder, run_pipeline

    from mondegreen.integrations.pipecat import CommandStage

    stt, recorder, context = ScriptedSTT(), SpeechRecorder(), LLMContext()
    params = aggregators.LLMUserAggregatorParams(user_turn_strategies=strategies or ExternalUserTurnStrategies())
    user, assistant = aggregators.LLMContextAggregatorPair(context, user_params=params)
    async with run_pipeline(Pipeline([stt, CommandStage(user, router), ScriptedLLM(), recorder, assistant])):
        yield SimpleNamespace(
            stt=stt, speech=recorder.speech, list_messages=lambda: [entry["content"] for entry in context.messages]
        )


@asynccontextmanager
async def start_livekit_call(router):
    from scripted_livekit import ScriptedLLM, ScriptedSTT, SpeechRecorder, run_session

    from mondegreen.integrations.livekit import CommandAgent

    stt, recorder, agent = ScriptedSTT(), SpeechRecorder(), CommandAgent(router, instructions="Help.")
    async with run_session(agent, stt, ScriptedLLM(), recorder):
        yield SimpleNamespace(
            stt=stt,
            speech=recorder.speech,
            list_messages=lambda: [entry.text_content for entry in agent.chat_ctx.messages() if entry.role != "system"],
        )


def run_call(framework, handlers, play_script, **options):
    """Run the coroutine function `play_script` against an agent with `handlers`."""

    async def run_script():
        router = CommandRouter(mondegreen.load(MODEL_PATH), handlers)
        start_call = {"pipecat": start_pipecat_call, "livekit": start_livekit_call}[framework]
        async with start_call(router, **options) as call, asyncio.timeout(TIMEOUT_SECONDS):
            call.router = router
            await play_script(call)

    asyncio.run(run_script())


def test_a_command_skips_the_llm_and_other_turns_reach_it_repaired(framework):
    rooms = []

    async def play_script(call):
        await call.stt.emit_turn(["turn on the"], ["loft lights", "left lights"])
        assert await call.speech.get() == "Lit."
        assert [entry.text for entry in call.router.hypotheses] == [
            "turn on the loft lights",
            "turn on the left lights",
        ]
        await call.stt.emit_turn(["why was hue fair weather so cross yesterday"])
        assert await call.speech.get() == "(The LLM reads: why was Hugh Fairweather so cross yesterday)"
        assert call.list_messages()[:2] == ["turn on the loft lights", "Lit."]

    run_call(framework, {"on": lambda room: rooms.append(room) or "Lit."}, play_script)
    assert rooms == ["attic"]


def test_an_interrupted_command_finishes_and_is_recorded(framework):
    started, resumed = asyncio.Event(), asyncio.Event()

    async def set_lights_on(room):
        started.set()
        await resumed.wait()

    async def play_script(call):
        await call.stt.emit_turn(["turn on the loft lights"])
        await started.wait()
        await call.stt.emit_turn(["what a gloomy afternoon"])
        resumed.set()
        assert await call.speech.get() == "(The LLM reads: what a gloomy afternoon)"
        assert call.list_messages()[:2] == ["turn on the loft lights", "Done."]

    run_call(framework, {"on": set_lights_on}, play_script)


@pytest.mark.parametrize("framework", ["pipecat"], indirect=True)
@pytest.mark.parametrize("is_deferred", [False, True])
def test_pipecat_acts_only_once_its_own_turn_detection_has_decided(framework, is_deferred):
    from pipecat.turns.user_start import ExternalUserTurnStartStrategy
    from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
    from pipecat.turns.user_turn_strategies import FilterIncompleteUserTurnStrategies, UserTurnStrategies

    async def play_script(call):
        await call.stt.emit_turn(["turn on the loft lights"])
        assert await call.speech.get() == ("(The LLM reads: turn on the loft lights)" if is_deferred else "Lit.")

    stop = SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.05)
    strategies_type = FilterIncompleteUserTurnStrategies if is_deferred else UserTurnStrategies
    strategies = strategies_type(start=[ExternalUserTurnStartStrategy()], stop=[stop])
    run_call(framework, {"on": lambda room: "Lit."}, play_script, strategies=strategies)


def test_the_example_answers_a_tool_call_with_the_extractor(framework, monkeypatch, capsys):
    # The stored test model stands in for the restaurant's, which would take a minute to train.
    example = importlib.import_module(f"{framework}_agent")
    monkeypatch.setattr(example, "create_router", lambda path: CommandRouter(mondegreen.load(path), {}))
    asyncio.run(asyncio.wait_for(example.main(MODEL_PATH), TIMEOUT_SECONDS))
    assert "We deliver to SO14 3TJ." in capsys.readouterr().out.splitlines()[-1]
