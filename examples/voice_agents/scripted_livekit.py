"""LiveKit Agents plugins that need no server, keys or network."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, override

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, Agent, AgentSession, llm, stt, utils
from livekit.agents.voice.io import TextOutput


class ScriptedSTT(stt.STT):
    """A streaming recognizer that detects turns itself."""

    def __init__(self) -> None:
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=True))
        self.events = asyncio.Queue[stt.SpeechEvent]()

    async def emit_turn(self, *segments: list[str]) -> None:
        """Emit a turn with a final transcript for each n-best list in `segments`."""
        self.emit_event(stt.SpeechEventType.START_OF_SPEECH)
        for hypotheses in segments:
            self.emit_event(stt.SpeechEventType.INTERIM_TRANSCRIPT, hypotheses[0])
            self.emit_event(stt.SpeechEventType.FINAL_TRANSCRIPT, *hypotheses)
        self.emit_event(stt.SpeechEventType.END_OF_SPEECH)

    def emit_event(self, event_type: stt.SpeechEventType, *hypotheses: str) -> None:
        alternatives = [stt.SpeechData("en", text) for text in hypotheses]
        self.events.put_nowait(stt.SpeechEvent(event_type, alternatives=alternatives))

    @override
    def stream(self, **options: Any) -> stt.RecognizeStream:
        return _EventStream(stt=self, conn_options=DEFAULT_API_CONNECT_OPTIONS)

    @override
    async def _recognize_impl(self, *arguments: Any, **options: Any) -> stt.SpeechEvent:
        raise NotImplementedError("ScriptedSTT only streams")


class _EventStream(stt.RecognizeStream):
    @override
    async def _run(self) -> None:
        while True:
            self._event_ch.send_nowait(await self._stt.events.get())


class ScriptedLLM(llm.LLM):
    """Calls the tool that `choose_tool` names for a user message. Otherwise it repeats the last message."""

    def __init__(self, choose_tool: Callable[[str], str | None] = lambda _: None) -> None:
        super().__init__()
        self.choose_tool = choose_tool

    @override
    def chat(self, *, chat_ctx: llm.ChatContext, **options: Any) -> llm.LLMStream:
        return _ReplyStream(self, chat_ctx=chat_ctx, tools=[], conn_options=DEFAULT_API_CONNECT_OPTIONS)


class _ReplyStream(llm.LLMStream):
    @override
    async def _run(self) -> None:
        item = self.chat_ctx.items[-1]
        if item.type == "message" and (tool_name := self._llm.choose_tool(item.text_content)):
            delta = llm.ChoiceDelta(tool_calls=[llm.FunctionToolCall(name=tool_name, arguments="{}", call_id=item.id)])
        else:
            delta = llm.ChoiceDelta(
                content=f"(The LLM reads: {item.text_content if item.type == 'message' else item.output})"
            )
        self._event_ch.send_nowait(llm.ChatChunk(id=utils.shortuuid(), delta=delta))


class SpeechRecorder(TextOutput):
    """Queues the text that a TTS plugin would speak."""

    def __init__(self) -> None:
        super().__init__(label="recorder", next_in_chain=None)
        self.speech = asyncio.Queue[str]()

    @override
    async def capture_text(self, text: str) -> None:
        self.speech.put_nowait(text)

    @override
    def flush(self) -> None:
        pass


@asynccontextmanager
async def run_session(
    agent: Agent, recognizer: stt.STT, language_model: llm.LLM, recorder: TextOutput
) -> AsyncIterator[AgentSession]:
    """Run `agent` for the duration of the block, in a session with no room and no hosted models."""
    turn_handling = {"turn_detection": "stt", "endpointing": {"min_delay": 0.05}, "interruption": {"mode": "vad"}}
    async with AgentSession(stt=recognizer, llm=language_model, vad=None, turn_handling=turn_handling) as session:
        session.output.transcription = recorder
        await session.start(agent, record=False)
        yield session
