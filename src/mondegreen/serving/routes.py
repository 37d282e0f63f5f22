"""The native HTTP routes."""

import asyncio
import functools

from fastapi import FastAPI, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from mondegreen.errors import MondegreenError
from mondegreen.serving import openapi
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.batching import RequestBatcher
from mondegreen.serving.bodies import build_json_response, read_json, to_http_exception
from mondegreen.serving.examples import build_examples
from mondegreen.serving.limits import LIMITS, MAX_BATCH_SIZE
from mondegreen.serving.metrics import Metrics
from mondegreen.serving.reloading import ReloadingModel


def add_routes(
    app: FastAPI, served_model: ReloadingModel, batcher: RequestBatcher, metrics: Metrics, access: AccessPolicy
) -> None:
    # Bodies are read directly: the model validates records, and validating twice would cost as much as a parse.
    @app.post("/parse", openapi_extra=openapi.PARSE_OPERATION)
    async def parse(request: Request) -> Response:
        """A record gives a result. An array of records gives an array of results, in order."""
        access.check_request(request)
        body, byte_count = await read_json(request)
        if not isinstance(body, list):
            return build_json_response(await batcher.parse(body, byte_count))
        if len(body) > MAX_BATCH_SIZE:
            raise HTTPException(413, f"{len(body):,} records are over the limit of {MAX_BATCH_SIZE}; split the batch")
        return build_json_response(await batcher.parse_batch(body, byte_count))

    @app.get("/health")
    async def get_health() -> Response:
        """Answers once a model is being served. Needs no token."""
        return build_json_response({"status": "ok"})

    @app.get("/info", openapi_extra=openapi.PROTECTED_OPERATION)
    async def get_info(request: Request) -> Response:
        """The model's labels, recipe and validation scores, which file it is, and the limits on a request."""
        access.check_request(request)
        server_info = {
            "file": served_model.name,
            "model_id": served_model.id,
            "reload_error": served_model.error,
            "limits": LIMITS,
        }
        return build_json_response(served_model.model.info() | server_info)

    get_cached_examples = functools.lru_cache(maxsize=1)(build_examples)

    @app.get("/examples", openapi_extra=openapi.PROTECTED_OPERATION)
    async def get_examples(request: Request) -> Response:
        """Requests to try, and each slot's type, intents and first values. A private list is only counted."""
        access.check_request(request)
        return build_json_response(await asyncio.to_thread(get_cached_examples, served_model.model))

    @app.get("/metrics", response_class=Response, openapi_extra=openapi.PROTECTED_OPERATION)
    async def get_metrics(request: Request) -> Response:
        """Counts and times in Prometheus's text format."""
        access.check_request(request)
        return Response(metrics.render_exposition(), media_type=CONTENT_TYPE_LATEST)

    app.add_exception_handler(MondegreenError, _handle_error)


async def _handle_error(request: Request, error: Exception) -> Response:
    http_error = to_http_exception(error)
    return build_json_response({"detail": http_error.detail}, http_error.status_code)
