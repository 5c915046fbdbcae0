"""Writes a library to `--out`: as a copy in its own form, or as an export in another."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.libraries.formats.finding import library_file
from psn_tools.libraries.formats.host_note import HOST_FILE, HOST_KEY, host_note
from psn_tools.libraries.formats.journal import Change, Journal
from psn_tools.libraries.formats.run_folder import is_run
from psn_tools.libraries.formats.scripts import (
    Scripts,
    read_scripts,
    require_distinct,
    script_name,
)
from psn_tools.libraries.formats.shared_file import NOTE, WithSharedFile, note_for
from psn_tools.libraries.formats.stored import StoredLibrary, encode_like
from psn_tools.libraries.formats.writing import require_same_keys
from psn_tools.libraries.transaction import (
    Access,
    Transaction,
    require_free,
    transaction,
    write_files,
)


def check_copy_target(stored: StoredLibrary, out: Path, force: bool = False) -> None:
    """Refuses a bad target for a copy. Call this before long work too, to report it at once."""
    is_folder = not _is_json(out) if is_run(stored.path) else _is_folder_copy(stored, out)
    _check_target(stored, out, is_folder, force)


def write_copy(stored: StoredLibrary, library: Library, out: Path, force: bool = False) -> None:
    """Writes a copy in the form of the original. A target without a suffix is a folder."""
    if is_run(stored.path):
        export(stored, library, out, force)
        return
    check_copy_target(stored, out, force)
    require_same_keys(stored, library)
    changed = {**stored.files, **stored.render(library)}
    files = {name: data for name, data in changed.items() if data is not None}
    shared = {}
    if isinstance(stored, WithSharedFile) and stored.name in files:
        shared = {stored.file.name: files[stored.name], NOTE: note_for(stored.file.name)}
    if not _is_folder_copy(stored, out):
        if shared:
            raise PsnError(f"{out}: the copy needs its shared file beside it, so name a folder")
        write_files({out: files[stored.path.name]}, stored.copy_access())
    elif isinstance(stored, Scripts):
        access = dict.fromkeys(files, stored.copy_access())
        _write_scripts(files, out, access | {n: stored.copy_access([n]) for n in stored.files})
    else:
        _write_json_folder(stored, files[stored.path.name], shared, out)


def export(stored: StoredLibrary, library: Library, out: Path, force: bool = False) -> None:
    """Exports a library: to a `.json` path as Voyager's `skills.json`, to any other as scripts."""
    _check_target(stored, out, not _is_json(out), force)
    note = host_note(library.host)
    if _is_json(out):
        noted = {HOST_KEY: note} if note else {}
        records = {s.name: {"code": s.code, "description": s.description, **noted} for s in library}
        write_files({out: _json(records)}, stored.copy_access())
        return
    if not len(library):
        raise PsnError(f"{stored.path} has no skill to export")
    files = {script_name(skill.name): _text(skill.code) for skill in library}
    require_distinct(files)
    files |= {HOST_FILE: _json(note)} if note else {}
    _write_scripts(files, out, dict.fromkeys(files, stored.copy_access()))


def _check_target(stored: StoredLibrary, out: Path, is_folder: bool, force: bool) -> None:
    source, target = stored.path.resolve(), out.resolve()
    if out.exists() and out.samefile(source):
        raise PsnError(f"{out} is the library itself; name another path")
    if source.is_dir() and target.is_relative_to(source) and is_folder:
        raise PsnError(f"{out} lies inside the library, which would then hold each skill twice")
    if not is_folder:
        require_free(out, force)
    elif out.exists() and not out.is_dir():
        raise PsnError(f"{out} exists and is not a folder; name a new folder")
    elif out.is_dir() and any(out.iterdir()):
        if source.is_relative_to(target) or Path.cwd().is_relative_to(target):
            raise PsnError(f"{out} holds the library or the working folder; name a new folder")
        if not force:
            raise PsnError(
                f"{out} exists and is not an empty folder; name a new folder, or pass --force to "
                "replace the library in it"
            )


def _write_scripts(files: Mapping[str, bytes], out: Path, access: Mapping[str, Access]) -> None:
    """Writes scripts into a folder. Only scripts are replaced, and `psn undo` brings them back."""
    _require_no_other_library(out, None)
    journal = Journal(out)
    with journal.lock():
        journal.recover()
        old = read_scripts(out, {}) if out.exists() else {}
        names = [name for name in {**files, **old} if old.get(name) != files.get(name)]
        if not names:
            return
        kept = {name: Access.of(out / name) for name in old}
        before, after = ({name: side.get(name) for name in names} for side in (old, files))
        change = Change(before, after, {**access, **kept})
        journal.commit(change, Access(0o600), undoable=bool(old))


def _write_json_folder(
    stored: StoredLibrary, data: bytes, beside: Mapping[str, bytes], out: Path
) -> None:
    # A JSON library is only found in a folder under its usual name.
    file = out / ("graph.json" if stored.path.name == "graph.json" else "skills.json")
    _require_no_other_library(out, file)
    with transaction() as files:
        if stored.library.fixed_keys:
            _copy_folder(files, stored.root / "vectordb", out / "vectordb", stored.copy_access())
        elif (out / "vectordb").exists():
            raise PsnError(f"{out / 'vectordb'} would not match the new library; move it away")
        if NOTE not in beside and (out / NOTE).exists():
            files.remove(out / NOTE)
        for name, other in beside.items():
            files.put(out / name, other, stored.copy_access())
        files.put(file, data, stored.copy_access())


def _copy_folder(files: Transaction, source: Path, target: Path, access: Access) -> None:
    files.make_folder(target)
    for path in filter(Path.is_file, target.rglob("*")):
        if not (source / path.relative_to(target)).is_file():
            files.remove(path)
    for path in filter(Path.is_file, source.rglob("*")):
        files.put(target / path.relative_to(source), path.read_bytes(), access)


def _require_no_other_library(out: Path, ours: Path | None) -> None:
    if (file := library_file(out)) and file != ours:
        raise PsnError(f"{file} would be read in place of what is written to {out}; move it away")


def _is_folder_copy(stored: StoredLibrary, out: Path) -> bool:
    return stored.path.is_dir() or out.is_dir() or not out.suffix


def _is_json(out: Path) -> bool:
    return out.suffix.lower() == ".json"


def _json(value: object) -> bytes:
    return _text(json.dumps(value, indent=2, ensure_ascii=False))


def _text(text: str) -> bytes:
    return encode_like(text.rstrip("\n") + "\n", b"")
