"""The files that modules import and that are not code, such as a `config.json`.

No run reads them, so a comparison must know whether they have changed.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from analyzer.entries import Entry
from analyzer.library import Library
from analyzer.modules.resolution import candidates
from analyzer.program import Program
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.inputs import read_file


def with_imported_data(stored: StoredLibrary) -> Library:
    """The library, with the content of these files."""
    own = next((skill.name for skill in stored.library if Entry(skill).is_module), None)
    if own is None:
        return stored.library
    top = stored.locate(own, 1, 1).path.absolute().parents[own.count("/")]
    files = _files(Program(stored.library))
    data = {(module, file): _content(top / file) for module, file in files}
    return replace(stored.library, imported_data=data)


def _files(program: Program) -> Iterator[tuple[str, str]]:
    """Each module with each file that it may mean by an import that leads to no module."""
    for name, module in program.modules.by_path.items():
        for specifier in (*module.interface.requests, *module.interface.required):
            paths = candidates(name, specifier)
            if paths and not program.modules.target(name, specifier):
                meant = paths[0], f"{paths[0]}.json", f"{paths[0]}/index.json"
                yield from ((name, path) for path in meant)


def _content(path: Path) -> object:
    """What a file holds, without the layout of JSON. None if it is not there."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return None
    data = read_file(path)
    try:
        return json.dumps(json.loads(data))
    except (ValueError, RecursionError):
        return data
