"""Prometheus metrics. No label holds text from a request."""

import collections
import contextlib
import os
import tempfile
import time
from collections.abc import Iterator, Sequence

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mondegreen.results import Result

_MULTIPROCESS_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_LATENCY_BUCKETS_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self._requests = Histogram(
            "mondegreen_request_seconds",
            "Time to answer an HTTP request.",
            ["route", "status"],
            buckets=_LATENCY_BUCKETS_SECONDS,
            registry=registry,
        )
        self._results = Counter("mondegreen_results", "Utterances parsed.", ["intent", "rejected"], registry=registry)
        self._reloads = Counter("mondegreen_reloads", "Attempts to load changed files.", ["outcome"], registry=registry)

    def time_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).observe(seconds)

    def count_results(self, results: Sequence[Result]) -> None:
        for (intent, rejected), count in collections.Counter((r.intent, r.rejected) for r in results).items():
            self._results.labels(intent or "", str(rejected).lower()).inc(count)

    def count_reload(self, succeeded: bool) -> None:
        self._reloads.labels("loaded" if succeeded else "failed").inc()

    def render_exposition(self) -> bytes:
        if _MULTIPROCESS_VARIABLE not in os.environ:
            return generate_latest(self._registry)
        merged_registry = CollectorRegistry()
        MultiProcessCollector(merged_registry)
        return generate_latest(merged_registry)


@contextlib.contextmanager
def enable_multiprocess_metrics() -> Iterator[None]:
    """Make the workers that start inside this block report metrics summed over all of them."""
    with tempfile.TemporaryDirectory(prefix="mondegreen-metrics-") as directory:
        os.environ[_MULTIPROCESS_VARIABLE] = directory
        try:
            yield
        finally:
            del os.environ[_MULTIPROCESS_VARIABLE]


class RequestTimingMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start_time = time.perf_counter()

        async def send_with_timing(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "path", "other")
                self._metrics.time_request(route, message["status"], time.perf_counter() - start_time)
            await send(message)

        await self._app(scope, receive, send_with_timing)
