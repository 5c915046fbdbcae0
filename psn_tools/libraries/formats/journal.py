"""Keeps what is needed to take back each change to a library, also one that a kill cut short.

While files are swapped, the record of the change is called `applying.json` or `undoing.json`. If it
is found later and some file is not yet swapped, the change did not happen: readers take the old
bytes from the record, and the next writer puts them back on the disk.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.projects import is_code
from psn_tools.libraries.formats.host_note import HOST_FILE
from psn_tools.libraries.formats.shared_file import NOTE, is_shared_file
from psn_tools.libraries.formats.stored import Contents, root_of
from psn_tools.libraries.inputs import MAX_FILE_BYTES, decode, parse_json, read_file
from psn_tools.libraries.transaction import Access, Transaction, sweep, transaction

FORMAT_VERSION = 1
FOLDER = ".psn"
# A record holds a library twice, in base64.
_MAX_RECORD_BYTES = 3 * MAX_FILE_BYTES


@dataclass(frozen=True)
class Change:
    before: Contents
    after: Contents
    access: Mapping[str, Access]
    """The permissions of each file that the change creates or removes."""

    def reversed(self) -> Change:
        return replace(self, before=self.after, after=self.before)


class Journal:
    """The history of one library: `.psn/<file name>/N.json`, oldest first."""

    def __init__(self, library: Path) -> None:
        self.library = library
        self.root = root_of(library)
        self.folder = self.root / FOLDER / ("folder" if library == self.root else library.name)
        self._applying = self.folder / "applying.json"
        self._undoing = self.folder / "undoing.json"

    def lock(self) -> AbstractContextManager[object]:
        """The lock to hold around `commit` and `undo`. Its file lies outside the library."""
        from filelock import FileLock

        key = hashlib.sha256(os.fsencode(self.library.resolve())).hexdigest()[:24]
        # The file stays, so the next user to change this library must be able to open it too.
        file = Path(tempfile.gettempdir(), f"psn-{key}.lock")
        return FileLock(file, mode=0o666, is_singleton=True)

    def overlay(self) -> Contents:
        """What to read in place of the files that an interrupted change had already swapped."""
        pending = self._pending()
        return (pending and self._half_swapped(pending[1])) or {}

    def commit(self, change: Change, privacy: Access, *, undoable: bool = True) -> None:
        """Makes a change and records it, with `privacy` for the record. Call `recover` first."""
        self._require(change.before, "has changed since it was read; run the command again")
        if not self._applying.resolve().is_relative_to(self.root.resolve()):
            raise PsnError(f"{self._applying} leads out of the library. Nothing was written")
        with transaction() as files:
            files.put(self._applying, _encode(change), privacy)
            self._swap(files, change.after, change.access)
            files.move(self._applying, self._next_step() if undoable else self._undone)
        self._tidy()

    def undo(self) -> list[Path]:
        """Takes back the last change, even an interrupted one.

        Gives the files that were restored.
        """
        if (restored := self.recover()) is not None:
            return [self.root / name for name in restored]
        steps = self._steps()
        if not steps:
            raise PsnError(f"{self.library}: there is no change to undo")
        change = _decode(steps[-1])
        self._require(change.after, "was edited after the change, and undoing would lose that")
        with transaction() as files:
            files.move(steps[-1], self._undoing)
            self._restore(files, change.before, change.access)
            files.move(self._undoing, self._undone)
        self._tidy()
        return [self.root / name for name in change.before]

    def _pending(self) -> tuple[Path, Change] | None:
        if self._applying.is_file():
            return self._applying, _decode(self._applying)
        if self._undoing.is_file():
            return self._undoing, _decode(self._undoing).reversed()
        return None

    def _half_swapped(self, change: Change) -> Contents | None:
        """The old side of each swapped file, or None if no file was left to swap.

        A file that is on neither side was edited by the user since, and stays.
        """
        now = {name: self._current(name) for name in change.after}
        changed = (name for name, old in change.before.items() if old != change.after[name])
        if all(now[name] != change.before[name] for name in changed):
            return None
        return {name: old for name, old in change.before.items() if now[name] == change.after[name]}

    def recover(self) -> Contents | None:
        """Makes the disk hold what readers see. Gives what it took back of a half-made change."""
        if not (pending := self._pending()):
            return None
        record, change = pending
        repair = self._half_swapped(change)
        # An interrupted change is taken back, and so an interrupted undo leaves it applied.
        is_whole = repair is None
        is_applied = is_whole if record == self._applying else not is_whole
        with transaction() as files:
            for name in change.after:
                sweep(self.root / name)
            self._restore(files, repair or {}, change.access)
            files.move(record, self._next_step() if is_applied else self._undone)
        self._tidy()
        return repair if record == self._applying else None

    def _restore(self, files: Transaction, old: Contents, access: Mapping[str, Access]) -> None:
        """Puts the old files back. A shared file goes last, as the entries call it until then."""
        outside = [name for name in old if self.library not in (self.root, self.root / name)]
        shared = {name: old[name] for name in outside if name != NOTE}
        for path in (self.root / name for name in shared):
            if not is_shared_file(path):
                raise PsnError(
                    f"{path} lies outside the library {self.library}, so it is not changed"
                )
        self._swap(files, {name: old[name] for name in old if name not in shared}, access)
        self._swap(files, shared, access)

    def _swap(self, files: Transaction, new: Contents, access: Mapping[str, Access]) -> None:
        """Stages the new files: creations first and removals last, so that no call dangles
        between."""
        for name in sorted(new, key=lambda name: (new[name] is None, (self.root / name).exists())):
            if (data := new[name]) is None:
                files.remove(self.root / name)
            else:
                files.put(self.root / name, data, access.get(name))

    def _require(self, expected: Contents, complaint: str) -> None:
        for name, data in expected.items():
            if self._current(name) != data:
                raise PsnError(f"{self.root / name} {complaint}. Nothing was written")

    def _current(self, name: str) -> bytes | None:
        path = self.root / name
        if not self._may_change(path):
            raise PsnError(f"{path} lies outside the library {self.library}, so it is not changed")
        return read_file(path) if path.is_file() else None

    def _may_change(self, path: Path) -> bool:
        """Whether an undo may touch this file. A journal may come with a downloaded library, so it
        is not trusted to name any file.

        A script beside a JSON library is only ever put back if it is a shared file: see `_restore`.
        """
        if self.library != self.root:
            return path in (self.library, self.root / NOTE) or is_code(path)
        is_ours = is_code(path) or path.name == HOST_FILE
        return is_ours and path.resolve().is_relative_to(self.root.resolve())

    def _steps(self) -> list[Path]:
        steps = (path for path in self.folder.glob("*.json") if path.stem.isdecimal())
        return sorted(steps, key=lambda path: int(path.stem))

    def _next_step(self) -> Path:
        last = max((int(step.stem) for step in self._steps()), default=0)
        return self.folder / f"{last + 1}.json"

    @property
    def _undone(self) -> Path:
        """Where a record that is of no more use waits to be deleted."""
        return self.folder / "undone.json"

    def _tidy(self) -> None:
        with suppress(OSError):  # The folders stay while they hold more history.
            self._undone.unlink(missing_ok=True)
            self.folder.rmdir()
            self.folder.parent.rmdir()


def _encode(change: Change) -> bytes:
    def packed(contents: Contents) -> dict[str, str | None]:
        return {n: None if d is None else base64.b64encode(d).decode() for n, d in contents.items()}

    sides = {"before": packed(change.before), "after": packed(change.after)}
    record = {"format": FORMAT_VERSION, **sides, "access": change.access}
    return json.dumps(record, default=vars).encode()


def _decode(path: Path) -> Change:
    def unpacked(text: str | None) -> bytes | None:
        return None if text is None else base64.b64decode(text)

    def access(mode: int, owner: list[int] | None) -> Access:
        return Access(mode & 0o777, (int(owner[0]), int(owner[1])) if owner else None)

    record = parse_json(decode(read_file(path, _MAX_RECORD_BYTES), path), path)
    try:
        if record["format"] > FORMAT_VERSION:
            raise PsnError(f"{path} was written by a newer psn; upgrade psn-tools")
        return Change(
            {name: unpacked(record["before"][name]) for name in record["after"]},
            {name: unpacked(text) for name, text in record["after"].items()},
            {name: access(**each) for name, each in record.get("access", {}).items()},
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise PsnError(f"{path}: this record of a change is damaged; delete it") from None
