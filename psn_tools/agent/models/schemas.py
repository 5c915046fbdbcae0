"""The JSON schema of a reply, in the strict subset that structured output accepts."""

from __future__ import annotations

from typing import Any, get_args

from pydantic import TypeAdapter

from psn_tools.agent.concepts.operators import Draft
from sandbox.jobs.goals import StateKind

_READ_FROM_CODE = "parameters"
_KEPT = ("type", "enum")


def strict_schema(reply_type: type) -> dict[str, Any]:
    schema = TypeAdapter(reply_type).json_schema()
    if reply_type is Draft:
        # First, so that the model plans before it writes. Only the transcript keeps the plan.
        schema["properties"] = {"plan": {"type": "string"}, **schema["properties"]}
        for name in ("Precondition", "Effect"):
            schema["$defs"][name]["properties"]["kind"]["enum"] = list(get_args(StateKind))
    return _strict(schema, schema.get("$defs", {}))


def _strict(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The schema with every property required, no other allowed, and references written out."""
    if "$ref" in schema:
        return _strict(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    strict = {key: schema[key] for key in _KEPT if key in schema}
    if "items" in schema:
        strict["items"] = _strict(schema["items"], definitions)
    if "anyOf" in schema:
        strict["anyOf"] = [_strict(each, definitions) for each in schema["anyOf"]]
    if "properties" in schema:
        asked = {
            k: _strict(v, definitions)
            for k, v in schema["properties"].items()
            if k != _READ_FROM_CODE
        }
        strict |= {"properties": asked, "required": list(asked), "additionalProperties": False}
    return strict
