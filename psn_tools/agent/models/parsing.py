"""Finds the JSON object of a reply among thoughts, fences and prose."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from psn_tools.text.validation import describe_invalid

R = TypeVar("R")

_DECODER = json.JSONDecoder(strict=False)  # Weak models put real line breaks into strings.
_FAULTS_SHOWN = 4


def read_reply(reply_type: type[R], text: str) -> tuple[R | None, str]:
    """The last object of the right form, or else what is wrong with the text."""
    if not (answer := _without_thoughts(text).strip()):
        return None, "the reply is empty"
    problem = "the reply holds no JSON object"
    for value in reversed(list(_objects(answer))):
        try:
            return TypeAdapter(reply_type).validate_python(value), ""
        except ValidationError as error:
            problem = f"the reply is malformed ({describe_invalid(error, most=_FAULTS_SHOWN)})"
    return None, problem


def _without_thoughts(text: str) -> str:
    """The text after a `<think>` block.

    Some chat templates open it, so a reply has only its end.
    """
    _, closed, rest = text.partition("</think>")
    if text.lstrip().startswith("<think>"):
        return rest
    return rest if closed and not text.lstrip().startswith(("{", "```")) else text


def _objects(text: str) -> Iterator[Any]:
    end = 0
    while (start := text.find("{", end)) >= 0:
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            end = max(error.pos, start + 1)
        except RecursionError:
            return
        else:
            yield value
