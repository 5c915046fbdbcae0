"""Pydantic's errors in the words of our own messages."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

_CAUSES = {"extra_forbidden": "unknown key", "missing": "this key is required"}


def describe_invalid(
    error: ValidationError, most: int = 1, spell: Callable[[str], str] = str
) -> str:
    """The first faults, each as `place: cause`. The items of a list count from 1."""
    # A misspelt key is also a missing one, and the misspelling is the better clue.
    faults = sorted(error.errors(), key=lambda fault: fault["type"] == "missing")
    return "; ".join(_describe(fault, spell) for fault in faults[:most])


def _describe(fault: ErrorDetails, spell: Callable[[str], str]) -> str:
    place = ""
    for key in fault["loc"]:
        if isinstance(key, int):
            place += f" {key + 1} "
        # Pydantic puts the member of a union that it tried, such as `list[int]`, among the keys.
        elif "[" not in key and not key.startswith("constrained-"):
            place += f".{spell(key)}"
    place = " ".join(part.lstrip(".") for part in place.split())
    cause = _CAUSES.get(fault["type"])
    if place and not cause and isinstance(fault["input"], str | int | float):
        place += f" = {reprlib.repr(fault['input'])}"
    cause = cause or fault["msg"][0].lower() + fault["msg"][1:]
    return f"{place}: {cause}" if place else cause
