"""A Pipecat agent that plays a scripted call, with no keys or network.

Usage: pipecat_agent.py restaurant.mdg

For a real call, replace the three scripted services with your transport and your STT, LLM and TTS services.
"""

import asyncio
import sys

from loguru import logger
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.services.llm_service import FunctionCallParams
from pipecat.turns.user_turn_strategies import ExternalUserTurnStrategies
from restaurant import INSTRUCTIONS, SCRIPT, choose_tool, create_router, describe_delivery
from scripted_pipecat import ScriptedLLM, ScriptedSTT, SpeechRecorder, run_pipeline

from mondegreen.integrations.pipecat import CommandStage


async def main(model_path: str) -> None:
    router = create_router(model_path)

    async def check_delivery(params: FunctionCallParams) -> None:
        """Check whether the restaurant delivers to the postcode that the caller just said."""
        await params.result_callback(await describe_delivery(router))

    stt, llm, tts = ScriptedSTT(), ScriptedLLM(choose_tool, INSTRUCTIONS), SpeechRecorder()
    user_aggregator, assistant_aggregator = LLMContextAggregatorPair(
        LLMContext(tools=[check_delivery]),
        user_params=LLMUserAggregatorParams(user_turn_strategies=ExternalUserTurnStrategies()),
    )
    pipeline = Pipeline([stt, CommandStage(user_aggregator, router), llm, tts, assistant_aggregator])

    async with run_pipeline(pipeline):
        for hypotheses in SCRIPT:
            print("Caller:", " | ".join(hypotheses))
            await stt.emit_turn(hypotheses)
            print("Agent: ", await tts.speech.get())


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    asyncio.run(main(sys.argv[1]))
