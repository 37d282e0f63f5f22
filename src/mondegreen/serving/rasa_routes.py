"""The part of Rasa's HTTP API that an NLU server answers."""

import asyncio
import contextlib
import functools
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from fastapi import FastAPI, HTTPException, Request, Response

from mondegreen.errors import MondegreenError
from mondegreen.serving import openapi
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.batching import RequestBatcher, read_record
from mondegreen.serving.bodies import build_json_response, read_json, to_http_exception
from mondegreen.serving.rasa_messages import RasaAdapter
from mondegreen.serving.reloading import ReloadingModel

# The release whose API this is. Clients compare it with their own.
_RASA_VERSION = "3.6.21"
_REASONS = {401: "NotAuthenticated", 403: "NotAuthorized", 500: "ParsingError"}


def add_routes(app: FastAPI, served_model: ReloadingModel, batcher: RequestBatcher, access: AccessPolicy) -> None:
    get_adapter = functools.lru_cache(maxsize=1)(RasaAdapter)

    @app.post("/model/parse", tags=["Rasa"], openapi_extra=openapi.RASA_PARSE_OPERATION)
    @_use_rasa_errors
    async def parse_message(request: Request) -> Response:
        """Rasa's parse data for a message: an utterance, a button's payload, or a record with `hypotheses` as JSON."""
        body, byte_count = await read_json(request)
        fields = body if isinstance(body, dict) else {}
        # A bot sends the token in the body, and other clients of Rasa send it in the query.
        access.check_request(request, fields.get("token"), request.query_params.get("token"))
        text, adapter = _get_text(fields), get_adapter(served_model.model)
        if message := adapter.parse_payload(text):
            return build_json_response(message)
        record = read_record({"now": adapter.get_current_time()} | _decode_record(text))
        result = await batcher.parse(record, byte_count)
        if result.rejected and (simplified := await asyncio.to_thread(adapter.simplify_periods, record)):
            result = adapter.select_result(result, await batcher.parse(simplified, byte_count))
        return build_json_response(await asyncio.to_thread(adapter.build_parse_data, record, result))

    @app.get("/status", tags=["Rasa"], openapi_extra=openapi.PROTECTED_OPERATION)
    @_use_rasa_errors
    async def get_status(request: Request) -> Response:
        """Which model is being served."""
        access.check_request(request, request.query_params.get("token"))
        return build_json_response(
            {"model_file": served_model.name, "model_id": served_model.id, "num_active_training_jobs": 0}
        )

    @app.get("/version", tags=["Rasa"])
    async def get_version() -> Response:
        """The release of Rasa whose API is served. Needs no token."""
        return build_json_response({"version": _RASA_VERSION, "minimum_compatible_version": _RASA_VERSION})


def _get_text(fields: dict[str, Any]) -> str:
    text = fields.get("text")
    if isinstance(text, list) and text:  # Rasa reads only the first
        text = text[0]
    if not isinstance(text, str):
        raise HTTPException(400, 'the body has no "text" string; send {"text": "..."}')
    return text


def _decode_record(text: str) -> dict[str, Any]:
    """Return the record that `text` holds as JSON, or else a record of `text`. A bot can forward only one string."""
    with contextlib.suppress(msgspec.DecodeError, RecursionError):
        if text.startswith("{") and "hypotheses" in (record := msgspec.json.decode(text)):
            return record
    return {"hypotheses": [text]}


def _use_rasa_errors(route: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    @functools.wraps(route)
    async def wrapper(request: Request) -> Response:
        try:
            return await route(request)
        except (HTTPException, MondegreenError) as error:
            http_error = to_http_exception(error)
        status = 400 if http_error.status_code == 422 else http_error.status_code  # Rasa has no 422
        failure = {
            "version": _RASA_VERSION,
            "status": "failure",
            "message": http_error.detail,
            "help": None,
            "code": status,
        }
        reason = _REASONS.get(status, "BadRequest")
        return build_json_response(failure | {"reason": reason, "details": {}}, status, http_error.headers)

    return wrapper
