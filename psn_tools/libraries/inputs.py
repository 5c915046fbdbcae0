"""Reads what users give us: bytes within a limit, UTF-8, JSON and TOML. Errors name the source."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any, BinaryIO

from analyzer.errors import PsnError

MAX_FILE_BYTES = 100_000_000
MAX_TEXT_BYTES = 10_000_000
"""For what is written by hand or by a model: settings, plans, tasks and replies."""
_FIRST_READ = 65_536
"""Asking for the whole limit reserves that much memory, for each small file."""


def read_stream(stream: BinaryIO, source: Path | str, limit: int) -> bytes:
    """Counts the bytes that come, since a device or a pipe has no size to ask for."""
    data = stream.read(min(_FIRST_READ, limit + 1))
    if len(data) == _FIRST_READ:
        data += stream.read(limit + 1 - len(data))
    if len(data) > limit:
        raise PsnError(f"{source}: the file is larger than {limit // 1_000_000} MB")
    return data


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, path, limit)
    except OSError as error:
        raise PsnError(f"{path}: {error.strerror}") from None


def decode(data: bytes, source: Path | str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise PsnError(f"{source}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None


def read_toml(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(decode(read_file(file, MAX_TEXT_BYTES), file))
    except ValueError as error:
        raise PsnError(f"{file}: not valid TOML: {error}") from None
    except RecursionError:
        raise PsnError(f"{file}: the TOML is nested too deeply") from None


def read_json(file: Path) -> Any:
    return parse_json(decode(read_file(file), file), file)


def parse_json(text: str, source: Path | str, *, allow_nan: bool = False) -> Any:
    """Refuses a key that stands twice, as one of its values would be dropped in silence.

    `allow_nan` is for files that Python programs wrote, which may hold NaN and Infinity.
    """

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        value: dict[str, Any] = {}
        for key, item in pairs:
            if key in value:
                raise PsnError(f"{source}: the key {key!r} stands twice; remove or rename one")
            value[key] = item
        return value

    def number(written: str) -> float:
        if not (math.isfinite(value := float(written)) or allow_nan):
            raise PsnError(f"{source}: not valid JSON: {written} is not a finite number")
        return value

    try:
        return json.loads(
            text, object_pairs_hook=without_repeats, parse_float=number, parse_constant=number
        )
    except json.JSONDecodeError as error:
        raise PsnError(f"{source}: not valid JSON: {_explain(error)}") from None
    except (RecursionError, ValueError):
        raise PsnError(f"{source}: the JSON is nested too deeply or has a huge number") from None


def _explain(error: json.JSONDecodeError) -> str:
    text, place = error.doc.strip(), f"line {error.lineno}, column {error.colno}"
    if not text:
        return "it is empty"
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
        return f"it is cut short: what is open at {place} is never closed"
    if text.startswith(("{", "[")) and not text.endswith(("}", "]")):
        return f"it is cut short: it stops making sense at {place}"
    return f"{error.msg.removesuffix(' at').lower()} at {place}"
