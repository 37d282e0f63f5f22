"""Open the ports and run the workers."""

import contextlib
import functools
import gc
import logging
import os
import re
import socket
import sys
from typing import TYPE_CHECKING

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from mondegreen.errors import UsageError
from mondegreen.serving.access import TOKEN_VARIABLE, AccessPolicy, is_loopback
from mondegreen.serving.app import create_app
from mondegreen.serving.connections import MonitoredHttpProtocol
from mondegreen.serving.limits import IDLE_TIMEOUT_SECONDS
from mondegreen.serving.metrics import enable_multiprocess_metrics
from mondegreen.serving.reloading import ReloadingModel

if TYPE_CHECKING:
    from mondegreen.serving.home_service import HomeService

log = logging.getLogger(__name__)

# Applied in each worker too, which starts with no logging set up.
_LOGGING_CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        "mondegreen": {"handlers": ["stderr"], "level": "INFO"},
        "uvicorn": {"handlers": ["stderr"], "level": "WARNING"},
    },
}


def run(
    served_model: ReloadingModel,
    host: str,
    port: int,
    wyoming_port: int | None,
    workers: int,
    home: HomeService | None = None,
) -> None:
    """Serve `served_model` from `workers` processes until SIGINT or SIGTERM."""
    token = _read_token()
    with contextlib.ExitStack() as stack:
        http_listener = stack.enter_context(_open_listener(host, port, "--port"))
        wyoming_listener = (
            None if wyoming_port is None else stack.enter_context(_open_listener(host, wyoming_port, "--wyoming-port"))
        )
        access = AccessPolicy(token, is_loopback(http_listener.getsockname()[0]))
        config = uvicorn.Config(
            # Workers get the model that loaded here, so one that restarts while the file is corrupt still serves.
            functools.partial(_create_worker_app, served_model, access, wyoming_listener, home),
            factory=True,
            workers=workers,
            http=MonitoredHttpProtocol,
            ws="none",
            log_config=_LOGGING_CONFIG,
            access_log=False,  # a query may hold the token
            proxy_headers=False,
            timeout_keep_alive=IDLE_TIMEOUT_SECONDS,
            timeout_graceful_shutdown=10,
        )
        _log_addresses(served_model, access, http_listener, wyoming_listener)
        if workers > 1:
            stack.enter_context(enable_multiprocess_metrics())
            Multiprocess(config, sockets=[http_listener]).run()
        else:
            with contextlib.suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([http_listener])


def _create_worker_app(
    served_model: ReloadingModel, access: AccessPolicy, wyoming_listener: socket.socket | None, home: HomeService | None
) -> FastAPI:
    # Requests in flight hold thousands of objects, which the default of 700 would scan repeatedly.
    gc.set_threshold(20_000)
    # A parse releases the GIL dozens of times. Beside a large request, it would wait the default 5 ms each time.
    sys.setswitchinterval(0.0005)
    return create_app(served_model, access, wyoming_listener, home)


def _read_token() -> str | None:
    token = os.environ.get(TOKEN_VARIABLE)
    # An empty value is usually a secret that was not injected, and must not disable authentication.
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise UsageError(f"{TOKEN_VARIABLE} must be printable ASCII with no spaces, and not empty; correct or unset it")
    return token


def _open_listener(host: str, port: int, option: str) -> socket.socket:
    if not host:
        raise UsageError("--host is empty; give an address, or 0.0.0.0 for all of this machine's")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}; change --host or {option}") from None
    # Connections inherit this. Without it, the second of two small writes waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _log_addresses(
    served_model: ReloadingModel,
    access: AccessPolicy,
    http_listener: socket.socket,
    wyoming_listener: socket.socket | None,
) -> None:
    log.info("Serving %s at http://%s", served_model.name, _format_address(http_listener))
    if wyoming_listener is not None:
        log.info("Wyoming is at tcp://%s", _format_address(wyoming_listener))
    if not access.loopback_only and access.token is None:
        log.warning("Anyone who can reach this machine can use the model; set %s to ask for a token.", TOKEN_VARIABLE)
    if not access.loopback_only and wyoming_listener is not None:
        log.warning("Wyoming has no authentication; keep its port inside a network that you trust.")


def _format_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"[{host}]:{port}" if listener.family == socket.AF_INET6 else f"{host}:{port}"
