"""Idle and stalled clients, against a real server."""

import contextlib
import signal
import socket
import threading
import time
from urllib.parse import urlsplit

import httpx2
import pytest
import uvicorn
from servers import StubModel, build_result, run_server, wait_until, wrap_model

from mondegreen.serving import limits
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.app import create_app
from mondegreen.serving.connections import MonitoredHttpProtocol

HEADERS = b"POST /parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n"
PARTIAL_REQUESTS = [b"", HEADERS[:20], HEADERS + b"{"]


class SlowModel(StubModel):
    def parse_many(self, records):
        time.sleep(1.5 if records[0].text == "slow" else 0)
        return super().parse_many(records)


@pytest.fixture(scope="module")
def address():
    """A server in this process, whose timeouts are half a second."""
    model = wrap_model(SlowModel(build_result(["call"])))
    server = uvicorn.Server(
        uvicorn.Config(create_app(model, AccessPolicy()), http=MonitoredHttpProtocol, log_config=None)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(limits, "REQUEST_TIMEOUT_SECONDS", 0.5)
        monkeypatch.setattr(limits, "IDLE_TIMEOUT_SECONDS", 0.5)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        wait_until(lambda: server.started)
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


def open_connection(address, sent):
    connection = socket.create_connection(address, timeout=60)
    connection.sendall(sent)
    return connection


def test_idle_and_half_sent_connections_are_closed(address, caplog):
    requests = [*PARTIAL_REQUESTS, HEADERS + b"{}", HEADERS + b"{}" + HEADERS[:20]]
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(open_connection(address, sent)) for sent in requests]
        status_lines = [connection.makefile("rb").read()[:12] for connection in connections]
    assert status_lines == [b"", b"", b"", b"HTTP/1.1 200", b"HTTP/1.1 200"]
    assert caplog.text == ""


def test_the_timeout_does_not_cover_the_parse(address):
    response = httpx2.post(f"http://127.0.0.1:{address[1]}/parse", json={"text": "slow"}, timeout=60)
    assert response.json()["intent"] == "call"


def test_stalled_clients_block_neither_new_callers_nor_shutdown(model_directory):
    with run_server(model_directory / "typed.mdg", descriptor_limit=128) as server, contextlib.ExitStack() as stack:
        address = "127.0.0.1", urlsplit(server.url).port
        for sent in PARTIAL_REQUESTS * 60:
            stack.enter_context(open_connection(address, sent))
        finishing = stack.enter_context(open_connection(address, HEADERS + b"{"))
        assert httpx2.get(f"{server.url}/health", timeout=10).status_code == 200
        server.process.send_signal(signal.SIGTERM)
        finishing.sendall(b"}")
        assert finishing.recv(12) == b"HTTP/1.1 200"
        assert server.process.stderr.read() == ""
