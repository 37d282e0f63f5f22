"""A LiveKit agent that plays a scripted call, with no server, keys or network.

Usage: livekit_agent.py restaurant.mdg

For a real call, start `RestaurantAgent` in your own `AgentSession`, with your room and your STT, LLM and TTS plugins.
"""

import asyncio
import sys

from livekit.agents import function_tool
from restaurant import INSTRUCTIONS, SCRIPT, choose_tool, create_router, describe_delivery
from scripted_livekit import ScriptedLLM, ScriptedSTT, SpeechRecorder, run_session

from mondegreen.integrations.livekit import CommandAgent


class RestaurantAgent(CommandAgent):
    @function_tool
    async def check_delivery(self) -> str:
        """Check whether the restaurant delivers to the postcode that the caller just said."""
        return await describe_delivery(self.router)


async def main(model_path: str) -> None:
    agent = RestaurantAgent(create_router(model_path), instructions=INSTRUCTIONS)
    stt, recorder = ScriptedSTT(), SpeechRecorder()

    async with run_session(agent, stt, ScriptedLLM(choose_tool), recorder):
        for hypotheses in SCRIPT:
            print("Caller:", " | ".join(hypotheses))
            await stt.emit_turn(hypotheses)
            print("Agent: ", await recorder.speech.get())


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
