"""Worlds and arguments as users write them, and as we print them for a replay."""

from __future__ import annotations

import json
import re
import shlex
from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from psn_tools.libraries.inputs import parse_json, read_json
from psn_tools.libraries.world_files import FORMAT_VERSION, brief_world, world_json
from sandbox.world import Case


def read_world(file_or_json: str, seed: int = 0) -> dict[str, Any]:
    """A world's JSON, checked, from a file or from the text itself."""
    inline = re.match(r"\s*(\{|\[\s*[\[\"\]])", file_or_json)
    source = "--world" if inline else file_or_json
    value = parse_json(file_or_json, source) if inline else read_json(Path(file_or_json))
    return world_json(value, source, seed)


def read_arguments(text: str) -> list[Any]:
    if not isinstance(arguments := parse_json(text, "--args"), list):
        raise PsnError(f"--args must be a JSON list, such as '[{text}]'")
    return arguments


def case_as_json(case: Case) -> dict[str, Any]:
    return {"world": {"format": FORMAT_VERSION, **brief_world(case.world)}, "args": list(case.args)}


def replay_command(library: Path, skill: str, case: Case, flags: list[str]) -> str:
    words = ["psn", "run", str(library), skill, *flags]
    if case.args:
        words += "--args", json.dumps(case.args)
    return shlex.join([*words, "--world", json.dumps(brief_world(case.world))])
