"""The parts of the OpenAPI description that FastAPI cannot infer, derived from the record and result types."""

from typing import Any

import msgspec
from fastapi import FastAPI

from mondegreen.catalog.schema import CatalogItem
from mondegreen.normalization import ValueType
from mondegreen.records import Record
from mondegreen.results import Result

(_RECORD, _RESULT, _CATALOG_ITEM, _), _SCHEMAS = msgspec.json.schema_components(
    [Record, Result, CatalogItem, ValueType], ref_template="#/components/schemas/{name}"
)

_VALUES = {"type": "array", "items": {"anyOf": [{"type": "string"}, {"type": "integer"}, _CATALOG_ITEM]}}
_SCHEMAS["CatalogEntry"] = {
    "title": "CatalogEntry",
    "description": "One slot's values or type.",
    "anyOf": [
        _VALUES | {"description": "The values."},
        {"type": "string", "description": "The name of another slot, whose entry is shared."},
        {
            "type": "object",
            "properties": {
                "values": _VALUES,
                "closed": {"type": "boolean", "description": "A value outside `values` is returned as null."},
                **_SCHEMAS.pop("ValueType")["properties"],
            },
        },
    ],
}
_SCHEMAS["Record"]["properties"]["catalog"] = {
    "type": ["object", "null"],
    "additionalProperties": {"$ref": "#/components/schemas/CatalogEntry"},
    "examples": [{"contact": ["Hugh Fairweather"], "minutes": {"type": "number", "min": 1, "max": 120}}],
}

_FIELD_DESCRIPTIONS = {
    "Record": {
        "id": "Copied to the result.",
        "text": "Typed text. Read only when there is no `hypotheses`.",
        "hypotheses": "The n-best list, best first, or a recogniser's own response. `[]` is silence.",
        "context": "What the system had just said.",
        "catalog": "Entries by slot name, which replace the model's for this call only.",
        "expect": "The slot, or slots, that the system had just asked for.",
        "now": 'The time that "tomorrow" starts from, in ISO 8601. By default, the server\'s clock.',
    },
    "Result": {
        "commands": "What to carry out, in spoken order, each with its own slots. Empty if `rejected`.",
        "reason": "Why the result is rejected; null if it is not.",
        "intents": "The union of the commands' intents.",
        "slots": "The union of the commands' slots.",
        "ranking": "The likeliest intents, accepted or not.",
        "confidence": "The probability that the whole result is right.",
    },
}


def _build_request_body(schema: dict[str, Any], example: object) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}}


def _build_batch_schema(schema: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, {"type": "array", "items": schema}]}


PROTECTED_OPERATION: dict[str, Any] = {
    "security": [{"token": []}, {}],
    "responses": {
        "401": {"description": "The token is missing or wrong."},
        "403": {"description": "The request is cross-origin."},
    },
}

PARSE_OPERATION = {
    **PROTECTED_OPERATION,
    **_build_request_body(
        _build_batch_schema(_RECORD), {"hypotheses": ["call you", "call hugh"], "context": "Who next?"}
    ),
    "responses": {
        **PROTECTED_OPERATION["responses"],
        "200": {"content": {"application/json": {"schema": _build_batch_schema(_RESULT)}}},
        "400": {"description": "The body is not JSON."},
        "413": {"description": "The body or the batch is over its limit."},
        "422": {"description": "A record cannot be used; `detail` says why."},
    },
}

RASA_PARSE_OPERATION = {
    **PROTECTED_OPERATION,
    **_build_request_body(
        {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}, {"text": "call hugh"}
    ),
    "responses": {
        **PROTECTED_OPERATION["responses"],
        "400": {"description": "The body is not JSON, or has no text that can be used; `message` says why."},
        "413": {"description": "The body is over its limit."},
    },
}


def add_components(app: FastAPI) -> None:
    """Add the schemas to the OpenAPI description of `app`. Call this after the last route is added."""
    for name, descriptions in _FIELD_DESCRIPTIONS.items():
        for field, text in descriptions.items():
            _SCHEMAS[name]["properties"][field]["description"] = text
    components = {"schemas": _SCHEMAS, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    description = app.openapi() | {"components": components}
    app.openapi = lambda: description  # type: ignore[method-assign]  # the way that FastAPI documents
