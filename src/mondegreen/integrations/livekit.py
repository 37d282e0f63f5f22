"""LiveKit Agents: handle known commands before the LLM, and repair catalog names in the other turns."""

from collections.abc import AsyncIterable, AsyncIterator
from contextlib import aclosing
from typing import Any, override

from livekit import rtc
from livekit.agents import Agent, ModelSettings, StopResponse, llm, stt

from mondegreen.formats.asr.responses import extract_final_segment
from mondegreen.integrations.voice_agent import CommandRouter

__all__ = ["CommandAgent", "CommandRouter"]


class CommandAgent(Agent):
    """An `Agent` that gives each turn to `router` first. The other keyword arguments are those of `Agent`."""

    def __init__(self, router: CommandRouter, **options: Any) -> None:
        super().__init__(**options)
        self.router = router

    @override
    async def stt_node(
        self, audio: AsyncIterable[rtc.AudioFrame], model_settings: ModelSettings
    ) -> AsyncIterator[stt.SpeechEvent]:
        """Yield the recognizer's events, and store each final transcript's alternatives, which the session discards."""
        async with aclosing(Agent.default.stt_node(self, audio, model_settings)) as events:
            async for event in events:
                if event.type == stt.SpeechEventType.FINAL_TRANSCRIPT:
                    self.router.add_segment(extract_final_segment(event))
                yield event

    @override
    async def on_user_turn_completed(self, turn_ctx: llm.ChatContext, new_message: llm.ChatMessage) -> None:
        """Repair `new_message`. If it holds known commands, run them and raise `StopResponse` to skip the LLM."""
        if not (transcript := new_message.text_content):
            return
        prompts = (message.text_content for message in reversed(turn_ctx.messages()) if message.role == "assistant")
        turn = await self.router.parse_turn(transcript, next(prompts, None))
        new_message.content = [turn.transcript]
        if not turn.calls:
            return
        reply = await self.router.run_commands(turn)
        # `StopResponse` drops the user message, and an interrupted reply would be missing from the context.
        messages = [new_message, llm.ChatMessage(role="assistant", content=[reply.record])]
        chat_context = self.chat_ctx.copy()
        chat_context.insert(messages)
        await self.update_chat_ctx(chat_context)
        self.session.history.insert(messages)
        if reply.speech:
            self.session.say(reply.speech, add_to_chat_ctx=False)
        raise StopResponse
