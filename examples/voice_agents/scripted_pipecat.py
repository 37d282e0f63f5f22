"""Pipecat services that need no keys or network."""

import asyncio
import dataclasses
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.llm_service import LLMService
from pipecat.services.settings import LLMSettings
from pipecat.workers.runner import WorkerRunner


class ScriptedSTT(FrameProcessor):
    """A recognizer that detects turns itself, and gives its results in Google's format."""

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)

    async def emit_turn(self, *segments: list[str]) -> None:
        """Emit a turn with a final transcript for each n-best list in `segments`."""
        await self.push_frame(frames.ProposedUserStartedSpeakingFrame())
        await asyncio.sleep(0.02)  # The interruption that starts a turn flushes the queued frames.
        for hypotheses in segments:
            result = {"is_final": True, "alternatives": [{"transcript": text} for text in hypotheses]}
            await self.push_frame(frames.InterimTranscriptionFrame(hypotheses[0], "caller", ""))
            await self.push_frame(frames.TranscriptionFrame(hypotheses[0], "caller", "", result=result))
        await self.push_frame(frames.ProposedUserStoppedSpeakingFrame())


class ScriptedLLM(LLMService):
    """Calls the tool that `choose_tool` names for a user message. Otherwise it repeats the last message."""

    def __init__(self, choose_tool: Callable[[str], str | None] = lambda _: None, instructions: str = "") -> None:
        unset = dict.fromkeys(field.name for field in dataclasses.fields(LLMSettings) if field.name != "extra")
        super().__init__(settings=LLMSettings(**unset | {"system_instruction": instructions}))
        self._choose_tool = choose_tool

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if not isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        message = frame.context.messages[-1]
        await self.push_frame(frames.LLMFullResponseStartFrame())
        if message["role"] == "user" and (tool_name := self._choose_tool(message["content"])):
            await self.run_function_calls([frames.FunctionCallFromLLM(tool_name, str(frame.id), {}, frame.context)])
        else:
            await self.push_frame(frames.LLMTextFrame(f"(The LLM reads: {message['content']})"))
        await self.push_frame(frames.LLMFullResponseEndFrame())


class SpeechRecorder(FrameProcessor):
    """Queues the text that a TTS service would speak."""

    def __init__(self) -> None:
        super().__init__()
        self.speech = asyncio.Queue[str]()

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.TTSSpeakFrame | frames.LLMTextFrame):
            self.speech.put_nowait(frame.text)
        await self.push_frame(frame, direction)


@asynccontextmanager
async def run_pipeline(pipeline: Pipeline) -> AsyncIterator[PipelineWorker]:
    """Run `pipeline` for the duration of the block."""
    worker, runner, started = PipelineWorker(pipeline, enable_rtvi=False), WorkerRunner(), asyncio.Event()
    worker.add_event_handler("on_pipeline_started", lambda *_: started.set())
    await runner.add_workers(worker)
    task = asyncio.create_task(runner.run())
    try:
        await started.wait()
        yield worker
    finally:
        await worker.queue_frame(frames.EndFrame())
        await task
