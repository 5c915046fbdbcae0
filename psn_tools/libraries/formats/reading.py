"""Finds out which form a path holds, and reads it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.libraries.formats.journal import Journal
from psn_tools.libraries.formats.json_forms import read_json_library
from psn_tools.libraries.formats.run_folder import FILE_NAME, is_run
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings

# A PSN checkpoint can hold Voyager's files too, so its own come first.
_FILES_IN_A_FOLDER = (
    FILE_NAME,
    "skill_graph/graph/graph.json",
    "graph/graph.json",
    "graph.json",
    "skills.json",
    "skill/skills.json",
)
# Named and not imported, since the agent is built on this package.
_RUN_READER = "psn_tools.agent.store.library:StoredRun"


def find_library(path: Path) -> Path:
    """The file that holds the library at this path, or else the folder of its scripts."""
    if not path.exists():
        raise PsnError(f"{path}: no such file or folder")
    inside = (path / name for name in _FILES_IN_A_FOLDER)
    return next((file for file in inside if file.is_file()), path)


def open_library(path: Path, settings: Settings | None = None) -> StoredLibrary:
    try:
        stored = _read(find_library(path))
        host = _host(stored.library.host, settings or Settings())
    except OSError as error:
        raise PsnError(f"{error.filename or path}: {error.strerror}") from None
    profile(host)  # An unknown host or game version is reported before any work starts.
    stored.library = replace(stored.library, host=host)
    return stored


def _read(path: Path) -> StoredLibrary:
    if is_run(path):
        return cast(StoredLibrary, resolve_name(_RUN_READER)(path))
    Journal(path).recover()
    if path.is_dir() or path.suffix.lower() == ".js":
        return Scripts(path)
    return read_json_library(path)


def _host(default: HostSettings, settings: Settings) -> HostSettings:
    helpers = [skill for path in settings.helpers for skill in Scripts(path).library]
    return HostSettings(
        name=settings.host or default.name,
        game_version=settings.game_version or default.game_version,
        helpers=(*default.helpers, *helpers),
        globals=(*default.globals, *settings.globals),
        bot_members=(*default.bot_members, *settings.bot_members),
    )
