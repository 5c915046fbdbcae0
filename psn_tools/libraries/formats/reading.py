"""Finds out which form a path holds, and reads it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from analyzer.errors import PsnError
from analyzer.hosts.projects import is_code
from analyzer.library import DataFile
from analyzer.syntax import parse
from psn_tools.libraries.formats.finding import (
    SeveralLibrariesError,
    contents,
    doubts,
    find_library,
    script_files,
)
from psn_tools.libraries.formats.journal import Journal
from psn_tools.libraries.formats.json_forms import read_json_library
from psn_tools.libraries.formats.run_folder import is_run
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.shared_file import with_noted_file
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.hosting import hosted
from psn_tools.libraries.inputs import decode, read_file
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import hint

# Named and not imported, since the agent is built on this package.
_RUN_READER = "psn_tools.agent.store.library:StoredRun"


def open_library(path: Path, settings: Settings | None = None) -> StoredLibrary:
    """Reads the library at a path. This writes nothing, not even to repair what a kill left."""
    settings = settings or Settings()
    try:
        stored = _read(find_library(path, settings.helpers), settings)
        stored.notes += tuple(doubts(path, stored.path, settings.helpers))
        return _with_tests(with_noted_file(hosted(stored, settings)))
    except OSError as error:
        raise PsnError(f"{error.filename or path}: {error.strerror}") from None


def open_libraries(paths: Sequence[Path], settings: Settings) -> list[StoredLibrary]:
    """Reads several paths. The code files are one library, and each JSON file or run is another."""
    found: dict[Path, Path] = {}
    libraries: list[StoredLibrary] = []
    for path in paths:
        try:
            found[find_library(path, settings.helpers).resolve()] = path
        except SeveralLibrariesError:
            libraries += _each_below(path, settings)
    code = [path for real, path in found.items() if _is_code(real)]
    libraries += (open_library(path, settings) for path in found.values() if path not in code)
    if len(code) == 1:
        return [open_library(code[0], settings), *libraries]
    return [_together(code, settings), *libraries] if code else libraries


def _each_below(top: Path, settings: Settings) -> list[StoredLibrary]:
    """The libraries below a folder. Among the remaining code, each Node project is one more."""
    libraries, scripts = contents(top, settings.helpers)
    groups: dict[Path, list[Path]] = {}
    for script in scripts:
        inner = (top / each for each in reversed(script.relative_to(top).parents[:-1]))
        project = next((each for each in inner if (each / "package.json").is_file()), top)
        groups.setdefault(project, []).append(script)
    return [
        *(open_library(path, settings) for path in libraries),
        *(_together(group, settings) for group in groups.values()),
    ]


def _together(code: list[Path], settings: Settings) -> StoredLibrary:
    folders = {path: (path if path.is_dir() else path.parent).resolve() for path in code}
    common = Path(os.path.commonpath(list(folders.values())))
    root = common if code[0].is_absolute() else Path(os.path.relpath(common))
    only = [
        (folder.relative_to(common) / name).as_posix()
        for path, folder in folders.items()
        for name in (script_files(path) if path.is_dir() else [path.name])
    ]
    return with_noted_file(hosted(_read(root, settings, only), settings))


def open_text(data: bytes, name: Path | None, settings: Settings) -> StoredLibrary:
    """A library that is in no file. With a name, it is read as if that file held it."""
    name = name or Path(f"stdin{_likely_suffix(decode(data, 'standard input'))}")
    if not is_code(name):
        return hosted(read_json_library(name, data), settings)
    stored = Scripts(name.parent, {name.name: data}, settings.host, [name.name])
    return hosted(stored, settings)


def _likely_suffix(text: str) -> str:
    if text.lstrip().startswith("{") and text.lstrip("{ \t\r\n").startswith('"'):
        return ".json"
    is_typed = parse(text, "module").problems and not parse(text, "typescript").problems
    return ".ts" if is_typed else ".js"


def _is_code(path: Path) -> bool:
    return not is_run(path) and (path.is_dir() or is_code(path))


def _with_tests(stored: StoredLibrary) -> StoredLibrary:
    """Attaches the user's tests, unparsed, so that a slip in them does not stop the linter."""
    if (path := stored.tests_path).is_file():
        stored.library = replace(stored.library, tests=DataFile(str(path), read_file(path)))
    return stored


def _read(path: Path, settings: Settings, only: Sequence[str] | None = None) -> StoredLibrary:
    if is_run(path):
        return cast(StoredLibrary, resolve_name(_RUN_READER)(path))
    if not _is_code(path):
        return read_json_library(path)
    overlay = Journal(path).overlay()
    stored = Scripts(path, overlay, settings.host, only)
    if overlay:
        stored.notes += (
            f"A change to {path} was interrupted, and psn reads the library as it was before. "
            f"Your host would load a mix of old and new files: run {hint('undo', path)} first.",
        )
    return stored
