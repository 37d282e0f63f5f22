"""Pipecat: handle known commands before the LLM, and repair catalog names in the other turns."""

import asyncio
import contextlib
from typing import Any, override

from pipecat.frames.frames import Frame, LLMContextFrame, LLMContextUserTurnFrame, TranscriptionFrame, TTSSpeakFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator, UserTurnStoppedMessage
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from mondegreen.errors import DataError
from mondegreen.formats.asr.responses import extract_final_segment
from mondegreen.integrations.voice_agent import CommandRouter, Turn
from mondegreen.records import Hypothesis

__all__ = ["CommandRouter", "CommandStage"]

# The aggregator reports the end of a turn just after it starts the inference, unless a strategy defers the decision.
_TURN_STOP_TIMEOUT_SECONDS = 0.1
_IN_PROGRESS_RECORD = "That request is in progress."


class CommandStage(Pipeline):
    """Wraps `user_aggregator`, and replaces it in the pipeline."""

    def __init__(self, user_aggregator: LLMUserAggregator, router: CommandRouter) -> None:
        super().__init__([_SegmentCollector(router), user_aggregator, _CommandGate(user_aggregator, router)])


class _SegmentCollector(FrameProcessor):
    """Stores each final transcript's alternatives, which the aggregator discards."""

    def __init__(self, router: CommandRouter) -> None:
        super().__init__()
        self._router = router

    @override
    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame):
            self._router.add_segment(_extract_alternatives(frame))
        await self.push_frame(frame, direction)


def _extract_alternatives(frame: TranscriptionFrame) -> list[Hypothesis]:
    """Return the text of `frame`, followed by the other hypotheses in the recognizer's own result."""
    text, hypotheses = frame.text.strip(), list[Hypothesis]()
    with contextlib.suppress(DataError):
        # Azure's service passes on the event that holds the result.
        hypotheses = extract_final_segment(getattr(frame.result, "result", frame.result))
    if hypotheses and hypotheses[0].text == text:
        return hypotheses
    # Azure's list has lexical forms, while the frame has the display form of the first.
    return [Hypothesis(text, hypotheses[0].score if hypotheses else None), *hypotheses[1:]]


class _CommandGate(FrameProcessor):
    """Withholds the inference of a turn that the router handles."""

    def __init__(self, user_aggregator: LLMUserAggregator, router: CommandRouter) -> None:
        super().__init__()
        self._router = router
        self._transcript: str | None = None
        self._stopped_transcript: str | None = None
        self._turn_stopped = asyncio.Event()
        self._command_tasks: set[asyncio.Task[str]] = set()
        user_aggregator.add_event_handler("on_user_turn_started", self._on_turn_started)
        user_aggregator.add_event_handler("on_user_turn_stopped", self._on_turn_stopped)

    @override
    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if direction is FrameDirection.DOWNSTREAM:
            if isinstance(frame, LLMContextUserTurnFrame):
                self._transcript = None if frame.speculation else frame.text
                # A turn that a speculative inference answers is never parsed, and tools must not read the previous one.
                self._router.hypotheses = (Hypothesis(frame.text),)
            elif isinstance(frame, LLMContextFrame) and await self._handle_turn(frame.context):
                return
        await self.push_frame(frame, direction)

    @override
    async def cleanup(self) -> None:
        await asyncio.gather(*self._command_tasks)
        await super().cleanup()

    async def _on_turn_started(self, *_: object) -> None:
        self._turn_stopped.clear()

    async def _on_turn_stopped(self, aggregator: object, strategy: object, message: UserTurnStoppedMessage) -> None:
        self._stopped_transcript = message.content
        self._turn_stopped.set()

    async def _handle_turn(self, context: LLMContext) -> bool:
        """Repair the user message that ends `context`, and return whether its commands were run."""
        transcript, self._transcript = self._transcript, None
        messages: list[Any] = context.messages
        if not transcript or not _get_text(messages[-1], "user").endswith(transcript):
            return False
        message = messages[-1]
        prompt = next(filter(None, (_get_text(entry, "assistant") for entry in reversed(messages))), None)
        turn = await self._router.parse_turn(transcript, prompt)
        message["content"] = message["content"].removesuffix(transcript) + turn.transcript
        if not turn.calls or not await self._is_whole_turn(transcript):
            return False
        # An interruption cancels this coroutine, and must not leave a command half done or unrecorded.
        record: Any = {"role": "assistant", "content": _IN_PROGRESS_RECORD}
        context.add_message(record)
        task = asyncio.create_task(self._run_commands(turn, record))
        self._command_tasks.add(task)
        task.add_done_callback(self._command_tasks.discard)
        if speech := await asyncio.shield(task):
            await self.push_frame(TTSSpeakFrame(speech, append_to_context=False))
        return True

    async def _is_whole_turn(self, transcript: str) -> bool:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._turn_stopped.wait(), _TURN_STOP_TIMEOUT_SECONDS)
        return self._turn_stopped.is_set() and self._stopped_transcript == transcript

    async def _run_commands(self, turn: Turn, record: dict[str, str]) -> str:
        reply = await self._router.run_commands(turn)
        record["content"] = reply.record
        return reply.speech


def _get_text(message: Any, role: str) -> str:
    """Return the content of `message` if it is plain text from `role`, or else an empty string."""
    is_text = isinstance(message, dict) and message.get("role") == role and isinstance(message.get("content"), str)
    return message["content"] if is_text else ""
