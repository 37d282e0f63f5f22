"""Parse concurrent requests in batches, off the event loop."""

import asyncio
import contextlib
import logging
import re
import traceback
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from mondegreen.errors import DataError, MondegreenError
from mondegreen.formats.reading import iter_records
from mondegreen.inference.model import Model
from mondegreen.records import Record
from mondegreen.results import Result
from mondegreen.serving.limits import MAX_BATCH_SIZE
from mondegreen.serving.metrics import Metrics
from mondegreen.serving.reloading import ReloadingModel

log = logging.getLogger(__name__)

# The cost of a parse follows the size of its request. Up to this size it takes milliseconds.
_MAX_QUEUED_BYTES = 8_192


class InternalParseError(MondegreenError):
    """A parse raised an unexpected exception."""


class RequestBatcher:
    """Records that arrive during one parse form the next batch. No record waits for a batch to fill."""

    def __init__(self, served_model: ReloadingModel, metrics: Metrics) -> None:
        self._served_model = served_model
        self._metrics = metrics
        self._queue: list[tuple[object, asyncio.Future[Result | MondegreenError]]] = []
        self._drain_task: asyncio.Task[None] | None = None
        self._queue_executor = ThreadPoolExecutor(1)

    async def parse(self, body: object, byte_count: int = 0) -> Result:
        """Return the result for one record. A large request, by `byte_count`, bypasses the queue."""
        if byte_count > _MAX_QUEUED_BYTES:
            return (await self.parse_batch([body], byte_count))[0]
        future = asyncio.get_running_loop().create_future()
        self._queue.append((body, future))
        if self._drain_task is None or self._drain_task.done():
            self._drain_task = asyncio.create_task(self._flush_queue())
        outcome = await future
        if isinstance(outcome, MondegreenError):
            raise outcome
        return outcome

    async def parse_batch(self, bodies: Sequence[object], byte_count: int) -> list[Result]:
        """Return a result for each of `bodies`. Large requests share a thread pool that small ones never wait for."""
        executor = None if byte_count > _MAX_QUEUED_BYTES else self._queue_executor
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(executor, self._parse_bodies, self._served_model.model, bodies)

    async def _flush_queue(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            batch, self._queue = self._queue[:MAX_BATCH_SIZE], self._queue[MAX_BATCH_SIZE:]
            model, bodies = self._served_model.model, [body for body, _ in batch]
            outcomes = await loop.run_in_executor(self._queue_executor, self._parse_independently, model, bodies)
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if not future.cancelled():
                    future.set_result(outcome)

    def _parse_independently(self, model: Model, bodies: list[object]) -> Sequence[Result | MondegreenError]:
        """Return a result or an error for each of `bodies`, so that one caller's error never reaches another."""
        if len(bodies) > 1:
            with contextlib.suppress(MondegreenError):
                return self._parse_bodies(model, bodies)
            return [outcome for body in bodies for outcome in self._parse_independently(model, [body])]
        try:
            return self._parse_bodies(model, bodies)
        except MondegreenError as error:
            return [error]

    def _parse_bodies(self, model: Model, bodies: Sequence[object]) -> list[Result]:
        records: list[Record] = []
        results: list[Result] = []
        try:
            # Both lists keep the items that were produced before an error, which locates it.
            records.extend(map(read_record, bodies))
            results.extend(model.parse_many(records))
        except DataError as error:
            index = len(records) if len(records) < len(bodies) else len(results)
            raise DataError(f"record {index + 1}: {re.sub(r'^record \d+[:,] ', '', str(error))}") from None
        except MondegreenError:
            raise
        except Exception as error:
            raise report_parse_failure(error) from None
        self._metrics.count_results(results)
        return results


def report_parse_failure(error: Exception) -> InternalParseError:
    """Log the traceback of the unexpected `error`, and return the error for the caller."""
    # The exception's message is omitted because it may quote the utterance.
    log.error("A parse raised %s:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return InternalParseError("the parse failed; the server's log has the traceback")


def read_record(body: object) -> Record:
    """Return the one record in `body`. Read in sequence, two callers' streamed messages would form one utterance."""
    if isinstance(body, Record):
        return body
    if not isinstance(body, Mapping):  # a string would be read as a path on this machine
        raise DataError('not a JSON object; send one such as {"hypotheses": ["call hugh"]}')
    records = list(iter_records([body]))
    if len(records) != 1:
        raise DataError(f"holds {len(records)} finished utterances; send one channel's final result")
    return records[0]
