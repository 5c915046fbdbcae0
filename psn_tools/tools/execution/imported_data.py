"""The files that modules import and that are not code, such as a `config.json`.

No library holds them and no run reads them, so they are compared on disk.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from analyzer.modules.resolution import candidates
from analyzer.program import Program
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.inputs import read_file
from sandbox.differential.compare import Comparison


def doubting_changed_data(
    results: Sequence[Comparison], old: StoredLibrary, new: StoredLibrary, *, is_whole: bool
) -> list[Comparison]:
    """The results, with no `equivalent` for a skill that loads a changed file.

    If the whole library was compared, each such file also gets a verdict.
    """
    program = Program(old.library)
    before, after = _imported(old, program), _imported(new, Program(new.library))
    changed = [key for key in before if key in after and before[key] != after[key]]

    def doubted(result: Comparison) -> Comparison:
        skill = program.skills.get(result.name)
        if result.verdict != "equivalent" or not (skill and skill.is_module):
            return result
        loaded = {module.name for module in program.modules.reached_from([skill])}
        file = next((file for module, file in changed if module in loaded), None)
        return _doubt(result.name, f"it loads {file}, which has changed") if file else result

    files = dict.fromkeys(file for _, file in changed if is_whole)
    why = "it has changed, and runs do not read it"
    return [*map(doubted, results), *(_doubt(file, why) for file in files)]


def _doubt(name: str, reason: str) -> Comparison:
    return Comparison(name, "inconclusive", 0, 0, reason=reason)


def _imported(stored: StoredLibrary, program: Program) -> dict[tuple[str, str], object]:
    """The content of each file, by the module that imports it and its own path."""
    own = next((entry.name for entry in program.entries.values() if entry.is_module), None)
    if own is None:
        return {}
    top = stored.locate(own, 1, 1).path.absolute().parents[own.count("/")]
    return {(module, file): _content(top / file) for module, file in _files(program)}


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
