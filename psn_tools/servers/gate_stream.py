"""A warm gate for other programs: a line of JSON in, a line of JSON out."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from pydantic import BaseModel, ValidationError

from analyzer.errors import PsnError
from psn_tools.libraries.inputs import MAX_TEXT_BYTES, decode, parse_json
from psn_tools.servers.requests import Arguments, Code, Goal, Start, world_of
from psn_tools.text.validation import describe_invalid
from psn_tools.tools.gating import verdict_as_json
from psn_tools.tools.retrieval import code_with_callees
from psn_tools.tools.workspace import Workspace

_SOURCE = "the request"


class _Check(BaseModel, extra="forbid", strict=True):
    code: Code
    preserve: bool = False
    skills: list[str] = []
    description: str = ""
    world: Start = None
    goal: Goal = None
    args: Arguments = []


class _Retrieve(BaseModel, extra="forbid", strict=True):
    retrieve: list[str]


def serve(workspace: Workspace, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answers each request in turn until the input ends. One that fails is a refusal."""
    for line in _lines(requests):
        try:
            reply = _answer(workspace, line)
        except PsnError as error:
            feedback = f"The code could not be checked: {error}"
            reply = {"accepted": False, "findings": [], "feedback": feedback, "error": str(error)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. One over the limit is cut to a byte more than the limit."""
    while line := stream.readline(MAX_TEXT_BYTES + 1):
        rest = line
        while len(rest) > MAX_TEXT_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_TEXT_BYTES + 1)
        if line.strip():
            yield line


def _answer(workspace: Workspace, line: bytes) -> dict[str, Any]:
    request, library = _request(line), workspace.reload()
    if isinstance(request, _Retrieve):
        return {"code": code_with_callees(library, *request.retrieve)}
    world = world_of(request.world, workspace.settings.seed)
    options = request.model_dump(exclude={"code", "world"})
    return verdict_as_json(workspace.gate.check(request.code, world=world, **options))


def _request(line: bytes) -> _Check | _Retrieve:
    if len(line) > MAX_TEXT_BYTES:
        raise PsnError(f"{_SOURCE} is larger than {MAX_TEXT_BYTES // 1_000_000} MB")
    value = parse_json(decode(line, _SOURCE), _SOURCE)
    if not isinstance(value, dict):
        raise PsnError(f'{_SOURCE} must be a JSON object, such as {{"code": "…"}}')
    try:
        return (_Retrieve if "retrieve" in value else _Check).model_validate(value)
    except ValidationError as error:
        raise PsnError(f"{_SOURCE}: {describe_invalid(error)}") from None
