"""One worker's application: the routes, the page, and the background tasks."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from importlib import metadata, resources
from typing import TYPE_CHECKING

from fastapi import FastAPI, Response
from fastapi_offline import FastAPIOffline

from mondegreen.serving import extract_routes, openapi, rasa_routes, routes
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.batching import RequestBatcher
from mondegreen.serving.connections import ConnectionMonitor
from mondegreen.serving.metrics import Metrics, RequestTimingMiddleware
from mondegreen.serving.reloading import ReloadingModel
from mondegreen.serving.wyoming_server import WyomingServer

if TYPE_CHECKING:
    from mondegreen.serving.home_service import HomeService

_PAGE_FILES = {
    "/": ("index.html", "text/html"),
    "/page.js": ("page.js", "text/javascript"),
    "/render.js": ("render.js", "text/javascript"),
    "/page.css": ("page.css", "text/css"),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    served_model: ReloadingModel,
    access: AccessPolicy,
    wyoming_listener: socket.socket | None = None,
    home: HomeService | None = None,
) -> FastAPI:
    metrics = Metrics()
    batcher = RequestBatcher(served_model, metrics)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        monitor = ConnectionMonitor()
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(asyncio.create_task(served_model.watch_files(metrics.count_reload)).cancel)
            stack.callback(asyncio.create_task(monitor.enforce_deadlines()).cancel)
            if wyoming_listener is not None:
                await stack.enter_async_context(
                    WyomingServer(served_model, batcher, monitor, home).accept_connections(wyoming_listener)
                )
            yield {"connection_monitor": monitor}

    app = FastAPIOffline(
        title="mondegreen",
        version=metadata.version("mondegreen"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # the default is a service on the internet
        lifespan=lifespan,
    )
    app.add_middleware(RequestTimingMiddleware, metrics=metrics)
    routes.add_routes(app, served_model, batcher, metrics, access)
    extract_routes.add_routes(app, served_model, access)
    rasa_routes.add_routes(app, served_model, batcher, access)
    for path, (name, media_type) in _PAGE_FILES.items():
        _add_page_file(app, path, name, media_type)
    openapi.add_components(app)
    return app


def _add_page_file(app: FastAPI, path: str, name: str, media_type: str) -> None:
    content = resources.files("mondegreen.serving").joinpath("page", name).read_bytes()

    @app.get(path, include_in_schema=False)
    async def get_page_file() -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=media_type)
