"""Puts a changed library on disk: in place, where it can be undone, or as a copy."""

from __future__ import annotations

import shutil
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.libraries.formats.exporting import export
from psn_tools.libraries.formats.journal import Journal, write_atomically
from psn_tools.libraries.formats.reading import find_library
from psn_tools.libraries.formats.run_folder import is_run
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.stored import StoredLibrary, read_file


def write_in_place(stored: StoredLibrary, library: Library) -> list[Path]:
    """Gives the files that changed. Refuses if the library on disk is not what was read."""
    _require_same_keys(stored, library)
    after = stored.render(library)
    if not after:
        return []
    journal = Journal(stored.path)
    with journal.lock():
        _require_unchanged(stored)
        journal.commit({name: stored.files.get(name) for name in after}, after)
    return [stored.root / name for name in after]


def undo(path: Path) -> list[Path]:
    """Take back the last change in place. Gives the files that were restored."""
    journal = Journal(find_library(path))
    with journal.lock():
        return journal.undo()


def check_copy_target(stored: StoredLibrary, out: Path) -> None:
    """Call this before long work too, so that a bad target is reported at once."""
    if out.exists() and out.samefile(stored.path):
        raise PsnError(f"{out} is the library itself; use --apply to change it in place")
    if _is_folder_copy(stored, out):
        if out.is_file() or (out.is_dir() and any(out.iterdir())):
            raise PsnError(f"{out} exists and is not an empty folder; name a new folder")
        if stored.path.is_dir() and out.resolve().is_relative_to(stored.path.resolve()):
            raise PsnError(f"{out} lies inside the library, which would then hold each skill twice")


def write_copy(stored: StoredLibrary, library: Library, out: Path) -> None:
    """In the form of the original. A target without a suffix is a folder."""
    check_copy_target(stored, out)
    _require_same_keys(stored, library)
    if is_run(stored.path):
        export(library, out)
        return
    files = {**stored.files, **stored.render(library)}
    in_folder = _is_folder_copy(stored, out)
    for name, data in files.items():
        if data is not None:
            target = out / _name_in_copy(stored, name) if in_folder else out
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, data)
    if in_folder and library.fixed_keys and (stored.root / "vectordb").is_dir():
        shutil.copytree(stored.root / "vectordb", out / "vectordb")


def _is_folder_copy(stored: StoredLibrary, out: Path) -> bool:
    return stored.path.is_dir() or out.is_dir() or not out.suffix


def _name_in_copy(stored: StoredLibrary, name: str) -> str:
    """A JSON library is only found in a folder under its usual name."""
    if isinstance(stored, Scripts) or name in ("skills.json", "graph.json"):
        return name
    return "skills.json"


def _require_same_keys(stored: StoredLibrary, library: Library) -> None:
    differing = sorted(stored.library.skills.keys() ^ library.skills.keys())
    if stored.library.fixed_keys and differing:
        why = (
            "a single file holds one entry"
            if isinstance(stored, Scripts)
            else "Voyager would not start, as the entries must match the vectordb folder beside it"
        )
        raise PsnError(f"{stored.path}: cannot add or remove {', '.join(differing)}: {why}")


def _require_unchanged(stored: StoredLibrary) -> None:
    """Even a file that the change leaves alone matters, since it may call a changed skill."""
    if stored.path.is_dir():
        current = Scripts(stored.path).files
    else:
        current = {name: read_file(stored.root / name) for name in stored.files}
    for name in {**stored.files, **current}:
        if stored.files.get(name) != current.get(name):
            raise PsnError(
                f"{stored.root / name} has changed since it was read; run the command again. "
                "Nothing was written"
            )
