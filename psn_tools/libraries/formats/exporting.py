"""Writes a library anew, as Voyager's `skills.json` or as a folder of scripts."""

from __future__ import annotations

import json
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.libraries.formats.journal import write_atomically
from psn_tools.libraries.formats.scripts import script_name
from psn_tools.libraries.formats.stored import encode_like


def export(library: Library, out: Path) -> None:
    """A `.json` path gets the one file. Any other is a folder, which must be new or empty."""
    if out.suffix.lower() == ".json":
        records = {s.name: {"code": s.code, "description": s.description} for s in library}
        files = {out: json.dumps(records, indent=2, ensure_ascii=False)}
    elif out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise PsnError(
            f"{out} exists and is not an empty folder; name a new folder or a .json file"
        )
    else:
        files = {out / script_name(skill.name): skill.code.rstrip("\n") for skill in library}
        out.mkdir(parents=True, exist_ok=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_atomically(path, encode_like(f"{text}\n", b""))
