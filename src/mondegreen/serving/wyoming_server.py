"""The Wyoming protocol, by which Home Assistant uses the model as a conversation agent."""

import asyncio
import contextlib
import json
import socket
from collections.abc import AsyncIterator
from importlib import metadata
from typing import TYPE_CHECKING, override

from wyoming.asr import Transcript
from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event
from wyoming.info import Attribution, Describe, Info, IntentModel, IntentProgram
from wyoming.intent import IntentsStart, IntentsStop, NotRecognized, Recognize
from wyoming.ping import Ping, Pong

from mondegreen.errors import MondegreenError
from mondegreen.records import to_record
from mondegreen.serving import limits
from mondegreen.serving.batching import RequestBatcher, report_parse_failure
from mondegreen.serving.connections import ConnectionMonitor
from mondegreen.serving.reloading import ReloadingModel
from mondegreen.serving.wyoming_intents import build_intents

if TYPE_CHECKING:
    from mondegreen.serving.home_service import HomeService


class _BoundedReader(asyncio.StreamReader):
    """The library's reader would buffer as many bytes as an event claims to have."""

    @override
    async def readexactly(self, n: int) -> bytes:
        if n > limits.MAX_BODY_BYTES:
            raise ValueError("the event is too large")
        return await super().readexactly(n)


class WyomingServer:
    def __init__(
        self,
        served_model: ReloadingModel,
        batcher: RequestBatcher,
        monitor: ConnectionMonitor,
        home: HomeService | None = None,
    ) -> None:
        self._home = home
        self._served_model = served_model
        self._batcher = batcher
        self._monitor = monitor
        self._writers_by_task: dict[asyncio.Task[None], asyncio.StreamWriter] = {}

    @contextlib.asynccontextmanager
    async def accept_connections(self, listener: socket.socket) -> AsyncIterator[None]:
        server = await asyncio.get_running_loop().create_server(
            lambda: asyncio.StreamReaderProtocol(_BoundedReader(limits.MAX_BODY_BYTES), self._accept_connection),
            sock=listener,
        )
        try:
            yield
        finally:
            server.close()
            for writer in self._writers_by_task.values():
                writer.transport.abort()
            await asyncio.gather(*self._writers_by_task)

    def _accept_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._monitor.add_connection(writer.transport, limits.IDLE_TIMEOUT_SECONDS)
        task = asyncio.create_task(self._serve_connection(reader, writer))
        self._writers_by_task[task] = writer
        task.add_done_callback(self._writers_by_task.pop)

    async def _serve_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # uvloop reports a write to a closed connection as a RuntimeError.
        with contextlib.suppress(OSError, RuntimeError), contextlib.ExitStack() as stack:
            stack.callback(self._monitor.close_connection, writer.transport)
            while event := await _read_event(reader):
                self._monitor.clear_deadline(writer.transport)
                replies = await self._build_replies(event)
                self._monitor.set_deadline(writer.transport, limits.IDLE_TIMEOUT_SECONDS)
                for reply in replies:
                    await async_write_event(reply.event(), writer)

    async def _build_replies(self, event: Event) -> list[Eventable]:
        if Describe.is_type(event.type):
            return [self._build_info()]
        if Ping.is_type(event.type):
            return [Pong(text=event.data.get("text"))]
        # Home Assistant sends a transcript, where the protocol has "recognize".
        if Transcript.is_type(event.type) or Recognize.is_type(event.type):
            return await self._handle_transcript(event)
        return []

    async def _handle_transcript(self, event: Event) -> list[Eventable]:
        """Return at least one reply to `event`, because Home Assistant waits for it with no timeout."""
        text = event.data.get("text")
        if not isinstance(text, str):
            return [Error('the event has no "text" string', "bad-request")]
        try:
            commands = await self._parse_text(text, event.data.get("context"))
        except MondegreenError as error:
            return [Error(str(error), "parse-failed")]
        if not commands:
            # The text is spoken, and silence is better than English in another language's voice.
            is_english = str(event.data.get("language") or "en").startswith("en")
            return [NotRecognized("Sorry, I didn't understand that." if is_english else None)]
        return [*commands] if len(commands) == 1 else [IntentsStart(), *commands, IntentsStop()]

    async def _parse_text(self, text: str, context: object) -> list[Eventable]:
        if self._home is None:
            result = await self._batcher.parse({"hypotheses": [text]})
            language = self._served_model.model.info().get("language") or "en"
            return [*await asyncio.to_thread(build_intents, result, text, language)]
        to_record({"text": text}, "cannot parse")
        try:
            return await asyncio.to_thread(self._home.build_replies, text, context if isinstance(context, dict) else {})
        except Exception as error:
            raise report_parse_failure(error) from None

    def _build_info(self) -> Info:
        language = self._served_model.model.info().get("language")
        attribution, version = Attribution("mondegreen", ""), metadata.version("mondegreen")
        # With no language listed, Home Assistant offers the agent for every one.
        model = IntentModel(
            self._served_model.name, attribution, True, None, self._served_model.id, [language] if language else []
        )
        description = "Intents and slots from misheard speech"
        return Info(intent=[IntentProgram("mondegreen", attribution, True, description, version, [model])])


async def _read_event(reader: asyncio.StreamReader) -> Event | None:
    """Return the next event, or `None` at the end of the stream and after a malformed one, which loses the framing."""
    try:
        if event := await async_read_event(reader):
            # JSON can escape a lone surrogate, which neither the tokenizer nor a reply can encode.
            data = event.data if isinstance(event.data, dict) else {}
            event.data = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
    except EOFError, LookupError, TypeError, AttributeError, RecursionError:
        return None
    return event
