"""The part of the Pipecat and LiveKit integrations that needs neither framework."""

import asyncio
import inspect
import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from mondegreen.errors import DataError, UsageError
from mondegreen.formats.asr.segments import Segment, Utterance
from mondegreen.inference.model import Model
from mondegreen.integrations.name_repair import NameMatcher
from mondegreen.records import MAX_CONTEXT_LENGTH, Hypothesis
from mondegreen.results import Command
from mondegreen.text.tokenization import split_words

log = logging.getLogger(__name__)

type Handler = Callable[..., Any]
"""Takes slot values as keyword arguments, and returns the text to speak or `None`. It may be a coroutine function."""

# Segments that never become part of a turn, such as those of a muted caller, are evicted.
_MAX_SEGMENT_COUNT = 256
# What the LLM's context records, so that it does not take a handled request for an open one.
_SILENT_SUCCESS_RECORD = "Done."
_FAILURE_RECORD = "That request failed, and may be partly done."


class Turn(NamedTuple):
    transcript: str
    """With catalog names repaired."""
    calls: Sequence[partial[Any]] = ()
    """One bound handler per command, or none if the turn is for the LLM."""


class Reply(NamedTuple):
    speech: str
    """The text to speak, which may be empty."""
    record: str
    """The assistant message for the LLM's context."""


class CommandRouter:
    """Decides whether each turn of one conversation goes to `handlers`, which are keyed by intent, or to the LLM.

    `catalog` replaces the model's entries for this conversation, and may be reassigned during it.
    """

    def __init__(
        self, model: Model, handlers: Mapping[str, Handler], *, catalog: Mapping[str, Any] | None = None
    ) -> None:
        intents = model.info()["intents"]
        if unknown := sorted(handlers.keys() - set(intents)):
            raise UsageError(f'handlers: the model has no intent "{unknown[0]}"; it has {", ".join(intents)}')
        self.catalog = catalog
        self.hypotheses: Sequence[Hypothesis] = ()
        """The n-best list of the latest turn, before any repair."""
        self._model, self._handlers = model, dict(handlers)
        self._segments: deque[Segment] = deque(maxlen=_MAX_SEGMENT_COUNT)
        self._command_lock = asyncio.Lock()

    def add_segment(self, hypotheses: Sequence[Hypothesis]) -> None:
        """Store the n-best list of one final transcript. A turn may consist of several."""
        if hypotheses and hypotheses[0].text:
            self._segments.append(list(hypotheses))

    async def parse_turn(self, transcript: str, context: str | None = None) -> Turn:
        """Return the turn that the framework ended with `transcript`. `context` is the agent's previous message."""
        final_hypotheses = self._pop_hypotheses(transcript)
        self.hypotheses = (Hypothesis(transcript, final_hypotheses[0].score if final_hypotheses else None),)
        self.hypotheses += final_hypotheses[1:]
        try:
            turn = await asyncio.to_thread(self._parse_hypotheses, self.hypotheses, context)
        except DataError as error:  # A turn over the length limit, or an invalid catalog.
            log.warning("The turn goes to the LLM unchanged: %s", error)
            return Turn(transcript)
        # A framework that times out waiting for a final transcript ends the turn with a partial one.
        return turn if final_hypotheses else Turn(turn.transcript)

    async def run_commands(self, turn: Turn) -> Reply:
        """Call the handlers of `turn` in spoken order. An exception is logged, and skips the remaining ones."""
        replies, failure = [], ""
        try:
            async with self._command_lock:
                for call in turn.calls:
                    reply = call() if inspect.iscoroutinefunction(call) else await asyncio.to_thread(call)
                    replies.append(await reply if inspect.isawaitable(reply) else reply)
        except Exception:
            log.exception("A command handler failed")
            failure = _FAILURE_RECORD
        speech = " ".join(reply for reply in replies if isinstance(reply, str))
        return Reply(speech, f"{speech} {failure}".strip() or _SILENT_SUCCESS_RECORD)

    def _pop_hypotheses(self, transcript: str) -> tuple[Hypothesis, ...]:
        """Return the joined n-best list of the latest segments that spell `transcript`, or none if none do."""
        remainder, indices = "".join(split_words(transcript)), []
        for index in reversed(range(len(self._segments))):
            if (letters := "".join(split_words(self._segments[index][0].text))) and remainder.endswith(letters):
                remainder = remainder.removesuffix(letters)
                indices.append(index)
        if remainder or not indices:
            self._segments.clear()
            return ()
        segments = [self._segments.popleft() for _ in range(indices[0] + 1)]
        return Utterance([segments[index] for index in reversed(indices)]).build_hypotheses()

    def _parse_hypotheses(self, hypotheses: Sequence[Hypothesis], context: str | None) -> Turn:
        result = self._model.parse(hypotheses, context=context and context[-MAX_CONTEXT_LENGTH:], catalog=self.catalog)
        registry = self._model.get_slot_registry(self.catalog)
        # Slots can share a list. A typed entry's values, such as codes, are for an extractor.
        indexes = dict.fromkeys(slot.catalog_index for slot in registry.all if slot.catalog_index and not slot.type)
        texts, slot_values = [entry.text for entry in hypotheses], {slot.value for slot in result.slots}
        transcript = NameMatcher(texts, indexes, registry.g2p, slot_values).repair_transcript()
        calls = [call for command in result.commands if (call := self._bind_handler(command))]
        # The LLM gets the whole turn, so running only some of its commands would run those twice.
        return Turn(transcript, calls if len(calls) == len(result.commands) else ())

    def _bind_handler(self, command: Command) -> partial[Any] | None:
        """Return the handler of `command` bound to its slots, or `None` if they do not fit the handler's signature."""
        handler = self._handlers.get(command.intent or "")
        arguments = {slot.name: slot.value for slot in command.slots if slot.value is not None}
        if handler is None or len(command.intents) > 1 or len(arguments) < len(command.slots):
            return None
        try:
            inspect.signature(handler).bind(**arguments)
        except TypeError:
            return None
        return partial(handler, **arguments)
