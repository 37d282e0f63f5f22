"""Parse a stream of records in several processes, in order and in bounded memory."""

import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor

from mondegreen.errors import DataError
from mondegreen.inference.model import Model, iter_chunks
from mondegreen.records import Record
from mondegreen.results import Result

type _ChunkResult = tuple[list[Result], DataError | None]
"""The results up to a bad record, and that record's error."""

_model: Model


def parse_in_workers(model: Model, records: Iterator[Record], top: int | None, worker_count: int) -> Iterator[Result]:
    """Yield the result of each of `records`, parsed by `worker_count` processes."""
    pending: deque[Future[_ChunkResult]] = deque()
    with ProcessPoolExecutor(worker_count, initializer=_initialize_worker, initargs=(model,)) as pool:
        chunks, read_error = iter_chunks(records), None
        while True:
            try:
                pending.append(pool.submit(_parse_chunk, next(chunks), top))
            except StopIteration:
                break
            except DataError as error:
                read_error = error
                break
            if len(pending) > 2 * worker_count:
                yield from _iter_results(pending.popleft())
        for future in pending:
            yield from _iter_results(future)
    if read_error:
        raise read_error


def _initialize_worker(model: Model) -> None:
    global _model
    _model = model
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent handles it


def _parse_chunk(chunk: list[Record], top: int | None) -> _ChunkResult:
    results: list[Result] = []
    try:
        results.extend(_model.parse_many(chunk, top=top))
    except DataError as error:
        return results, error
    return results, None


def _iter_results(future: Future[_ChunkResult]) -> Iterator[Result]:
    results, error = future.result()
    yield from results
    if error:
        raise error
