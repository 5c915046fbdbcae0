"""Finds out which form a path holds, and reads it."""

from __future__ import annotations

from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from analyzer.errors import PsnError
from psn_tools.libraries.formats.finding import doubts, find_library
from psn_tools.libraries.formats.journal import Journal
from psn_tools.libraries.formats.json_forms import read_json_library
from psn_tools.libraries.formats.run_folder import is_run
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.shared_file import with_noted_file
from psn_tools.libraries.formats.stored import StoredLibrary, is_script
from psn_tools.libraries.hosting import hosted
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import hint

# Named and not imported, since the agent is built on this package.
_RUN_READER = "psn_tools.agent.store.library:StoredRun"


def open_library(path: Path, settings: Settings | None = None) -> StoredLibrary:
    """Writes nothing, not even to repair what a kill left."""
    settings = settings or Settings()
    try:
        stored = _read(find_library(path, settings.helpers))
        stored.notes += tuple(doubts(path, stored.path, settings.helpers))
        stored.library = hosted(stored, settings)
        return with_noted_file(stored)
    except OSError as error:
        raise PsnError(f"{error.filename or path}: {error.strerror}") from None


def _read(path: Path) -> StoredLibrary:
    if is_run(path):
        return cast(StoredLibrary, resolve_name(_RUN_READER)(path))
    overlay = Journal(path).overlay()
    if not (path.is_dir() or is_script(path)):
        if overlay:
            raise PsnError(
                f"{path}: a change to it and its shared file was interrupted; run "
                f"{hint('undo', path)} first"
            )
        return read_json_library(path)
    stored = Scripts(path, overlay)
    if overlay:
        stored.notes += (
            f"A change to {path} was interrupted, and psn reads the library as it was before. "
            f"Your host would load a mix of old and new files: run {hint('undo', path)} first.",
        )
    return stored
