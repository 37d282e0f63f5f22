"""JSON request and response bodies, and the HTTP status of each error."""

from collections.abc import Mapping
from typing import Any

import msgspec
from fastapi import HTTPException, Request, Response
from starlette.exceptions import HTTPException as StarletteHTTPException
from starlette.requests import ClientDisconnect

from mondegreen.serving.batching import InternalParseError
from mondegreen.serving.limits import MAX_BODY_BYTES


async def read_json(request: Request) -> tuple[Any, int]:
    """Return the decoded body, whatever its Content-Type, and its size in bytes. One over the limit is not read."""
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_size(len(body))
        return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf")), len(body)
    except ClientDisconnect:
        raise HTTPException(400, "the body is truncated") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON in UTF-8: {error}") from None


def _check_size(byte_count: int) -> None:
    if byte_count > MAX_BODY_BYTES:
        raise HTTPException(413, f"the body is over the limit of {MAX_BODY_BYTES:,} bytes; send less at a time")


def build_json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def to_http_exception(error: Exception) -> StarletteHTTPException:
    """Return `error` if it is an HTTP error, else a 500 for an internal failure or a 422 for invalid input."""
    if isinstance(error, StarletteHTTPException):
        return error
    return HTTPException(500 if isinstance(error, InternalParseError) else 422, str(error))
