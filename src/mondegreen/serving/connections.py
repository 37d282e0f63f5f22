"""Timeouts and a connection limit, so that idle or stalled clients cannot use up a worker's file descriptors."""

import asyncio
import os
import time
from typing import override

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from mondegreen.serving import limits

_POLL_INTERVAL_SECONDS = 0.25
# For the listeners, the event loop, and the files that a reload opens.
_RESERVED_DESCRIPTOR_COUNT = 64


class ConnectionMonitor:
    """Tracks one worker's HTTP and Wyoming connections. Only one that is waiting for its client has a deadline."""

    def __init__(self) -> None:
        descriptor_limit = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else 512
        self._max_connections = max(descriptor_limit - _RESERVED_DESCRIPTOR_COUNT, descriptor_limit // 2)
        self._transports: set[asyncio.WriteTransport] = set()
        self._deadlines: dict[asyncio.WriteTransport, float] = {}
        """Ordered by the start of the wait."""

    def add_connection(self, transport: asyncio.WriteTransport, timeout: float) -> None:
        """Track a new connection. At the limit, close the one that has waited longest for its client."""
        self._transports.add(transport)
        self.set_deadline(transport, timeout)
        if len(self._transports) > self._max_connections:
            self.close_connection(next(iter(self._deadlines)))

    def set_deadline(self, transport: asyncio.WriteTransport, timeout: float) -> None:
        """Close `transport` in `timeout` seconds, unless its deadline is cleared or set again."""
        self.clear_deadline(transport)
        if transport in self._transports:
            self._deadlines[transport] = time.monotonic() + timeout

    def clear_deadline(self, transport: asyncio.WriteTransport) -> None:
        self._deadlines.pop(transport, None)

    def has_deadline(self, transport: asyncio.WriteTransport) -> bool:
        return transport in self._deadlines

    def close_connection(self, transport: asyncio.WriteTransport) -> None:
        self._transports.discard(transport)
        self.clear_deadline(transport)
        transport.abort()  # close() would wait for the client to read the write buffer

    async def enforce_deadlines(self) -> None:
        """Close expired connections until canceled. One sweep is cheaper than a timer for each request."""
        while True:
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)
            now = time.monotonic()
            for transport in [transport for transport, deadline in self._deadlines.items() if deadline < now]:
                self.close_connection(transport)


class MonitoredHttpProtocol(HttpToolsProtocol):
    """Adds the timeouts that uvicorn lacks: before the first request, within a request, and during shutdown."""

    @override
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._monitor: ConnectionMonitor = self.app_state["connection_monitor"]
        self._monitor.add_connection(transport, limits.REQUEST_TIMEOUT_SECONDS)

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._monitor.close_connection(self.transport)

    @override
    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._monitor.set_deadline(self.transport, limits.REQUEST_TIMEOUT_SECONDS)

    @override
    def on_message_complete(self) -> None:
        super().on_message_complete()
        # A refused request has its response before its body ends, and a client that reads nothing blocks the next.
        if not self.cycle.response_complete and not self.flow.write_paused:
            self._monitor.clear_deadline(self.transport)

    @override
    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._monitor.set_deadline(self.transport, limits.IDLE_TIMEOUT_SECONDS)

    @override
    def shutdown(self) -> None:
        super().shutdown()
        if self._monitor.has_deadline(self.transport):
            self._monitor.set_deadline(self.transport, limits.SHUTDOWN_TIMEOUT_SECONDS)
