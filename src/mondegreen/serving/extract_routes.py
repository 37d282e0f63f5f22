"""`POST /extract`: `Extractor` over HTTP."""

import asyncio
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Request, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from mondegreen.errors import DataError
from mondegreen.extraction.decoder import Verification
from mondegreen.extraction.extractor import Extractor
from mondegreen.inference.model import Model
from mondegreen.results import Slot
from mondegreen.serving import openapi
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.bodies import build_json_response, read_json
from mondegreen.serving.reloading import ReloadingModel

_CACHE_SIZE = 16


class ExtractRequest(Struct, forbid_unknown_fields=True):
    entry: Annotated[Any, Meta(description="A catalog entry, or the name of a slot in the served model's catalog.")]
    hypotheses: Annotated[Any, Meta(description="The n-best list, best first, or a recogniser's own response.")]
    claimed: Annotated[str | int, Meta(description="A value to verify instead of extracting one.")] | UnsetType = UNSET
    language: Annotated[str | None, Meta(description="A tag such as en-GB. By default, the served model's.")] = None
    now: Annotated[str | None, Meta(description="The reference time, in ISO 8601.")] = None


def add_routes(app: FastAPI, served_model: ReloadingModel, access: AccessPolicy) -> None:
    @lru_cache(maxsize=_CACHE_SIZE)
    def build_extractor(entry: bytes, language: str) -> Extractor:
        return Extractor(msgspec.json.decode(entry), language)

    @lru_cache(maxsize=_CACHE_SIZE)
    def build_slot_extractor(model: Model, name: str) -> Extractor:
        slots = model.get_slot_registry(None)
        entry = slots.by_name[name].catalog_entry if name in slots.by_name else None
        if entry is None or not (entry.value_type or entry.forms):
            raise DataError(f'the served model has no type or list for the slot "{name}"; give a catalog entry')
        return Extractor.from_decoder(name, entry.get_decoder(slots.g2p.language))

    def handle_request(model: Model, body: ExtractRequest) -> Slot | Verification | None:
        if isinstance(body.entry, str):
            if body.language is not None:
                raise DataError('"language" cannot be set for a slot of the served model; leave it out')
            extractor = build_slot_extractor(model, body.entry)
        else:
            extractor = build_extractor(msgspec.json.encode(body.entry), body.language or model.info()["language"])
        if body.claimed is UNSET:
            return extractor.extract(body.hypotheses, body.now)
        return extractor.verify(body.hypotheses, body.claimed, body.now)

    @app.post("/extract", openapi_extra=_build_operation())
    async def extract(request: Request) -> Response:
        """The value of one catalog entry as a slot, or null. With `claimed`, whether that value was said."""
        access.check_request(request)
        raw, _ = await read_json(request)
        try:
            body = msgspec.convert(raw, ExtractRequest)
        except msgspec.ValidationError as error:
            raise DataError(f"cannot extract: {error}") from None
        return build_json_response(await asyncio.to_thread(handle_request, served_model.model, body))


def _build_operation() -> dict[str, Any]:
    schemas = msgspec.json.schema_components([ExtractRequest, Verification])[1]
    schemas["ExtractRequest"]["properties"]["entry"]["$ref"] = "#/components/schemas/CatalogEntry"
    example = {
        "entry": {"type": "code", "pattern": r"[A-Z]{2}-\d{4}"},
        "hypotheses": ["b for bravo x double one oh four"],
    }
    result = {"anyOf": [{"$ref": "#/components/schemas/Slot"}, {"type": "null"}, schemas["Verification"]]}
    return openapi.PROTECTED_OPERATION | {
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": schemas["ExtractRequest"], "example": example}},
        },
        "responses": {
            **openapi.PROTECTED_OPERATION["responses"],
            "200": {"content": {"application/json": {"schema": result}}},
            "400": {"description": "The body is not JSON."},
            "413": {"description": "The body is over its limit."},
            "422": {"description": "The entry or the hypotheses cannot be used; `detail` says why."},
        },
    }
