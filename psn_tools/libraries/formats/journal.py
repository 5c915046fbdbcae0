"""Changes files all or nothing, and keeps what is needed to take each change back.

A change is written to a journal before any file is touched, and each file is replaced by a
rename. If a kill comes between two files, whoever opens the library next finishes the change.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import shutil
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from analyzer.errors import PsnError
from psn_tools.libraries.formats.stored import Contents, root_of

FORMAT_VERSION = 1
FOLDER = ".psn"


class Journal:
    """The history of one library: `.psn/<file name>/N.json`, oldest first."""

    def __init__(self, library: Path) -> None:
        self.library = library
        self.root = root_of(library)
        self.folder = self.root / FOLDER / ("folder" if library.is_dir() else library.name)
        self._applying = self.folder / "applying.json"
        self._undoing = self.folder / "undoing.json"

    def lock(self) -> AbstractContextManager[object]:
        """Hold this around `commit` and `undo`. It leaves no file among the user's."""
        from filelock import FileLock

        key = hashlib.sha256(os.fsencode(self.library.resolve())).hexdigest()[:24]
        return FileLock(Path(tempfile.gettempdir(), f"psn-{key}.lock"), is_singleton=True)

    def commit(self, before: Contents, after: Contents) -> None:
        self._require(before, "has changed since it was read; run the command again")
        self.folder.mkdir(parents=True, exist_ok=True)
        record = {"format": FORMAT_VERSION, "before": _pack(before), "after": _pack(after)}
        write_atomically(self._applying, json.dumps(record).encode())
        self.recover()

    def undo(self) -> list[Path]:
        """Gives the files that were restored."""
        self.recover()
        steps = self._steps()
        if not steps:
            raise PsnError(f"{self.library}: there is no change to undo")
        before, after = self._read(steps[-1])
        self._require(after, "was edited after the change, and undoing would lose those edits")
        steps[-1].replace(self._undoing)
        self.recover()
        return [self.root / name for name in before]

    def recover(self) -> None:
        """Finish the change that the journal says is under way, if there is one."""
        if not (self._applying.exists() or self._undoing.exists()):
            return
        with self.lock():
            if self._applying.exists():
                self._move(*self._read(self._applying))
                last = max((int(step.stem) for step in self._steps()), default=0)
                self._applying.replace(self.folder / f"{last + 1}.json")
            if self._undoing.exists():
                self._move(*reversed(self._read(self._undoing)))
                self._undoing.unlink()
                with suppress(OSError):  # They stay while they hold more history.
                    self.folder.rmdir()
                    self.folder.parent.rmdir()

    def _move(self, old: Contents, new: Contents) -> None:
        """Creations go first and removals last, so that no call dangles in between."""
        for name in sorted(new, key=lambda name: (new[name] is None, old[name] is not None)):
            data = new[name]
            if self._current(name) != old[name]:
                continue  # Done before the kill, or edited by the user since.
            if data is None:
                (self.root / name).unlink(missing_ok=True)
            else:
                write_atomically(self.root / name, data)

    def _require(self, expected: Contents, complaint: str) -> None:
        for name, data in expected.items():
            if self._current(name) != data:
                raise PsnError(f"{self.root / name} {complaint}. Nothing was written")

    def _current(self, name: str) -> bytes | None:
        path = self.root / name
        # A journal may come with a downloaded library, so it is not trusted to name any file.
        is_script = path.suffix.lower() == ".js" and self.library.is_dir()
        inside = is_script and path.resolve().is_relative_to(self.root.resolve())
        if not inside and path != self.library:
            raise PsnError(f"{path} lies outside the library {self.library}, so it is not changed")
        return path.read_bytes() if path.exists() else None

    def _steps(self) -> list[Path]:
        steps = (path for path in self.folder.glob("*.json") if path.stem.isdecimal())
        return sorted(steps, key=lambda path: int(path.stem))

    def _read(self, path: Path) -> tuple[Contents, Contents]:
        try:
            record = json.loads(path.read_bytes())
            if record["format"] > FORMAT_VERSION:
                raise PsnError(f"{path} was written by a newer psn; upgrade psn-tools")
            before, after = _unpack(record["before"]), _unpack(record["after"])
            return {name: before[name] for name in after}, after
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PsnError(f"{path}: this record of a change is damaged; delete it") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old bytes or the new ones. A link and the file's mode are kept."""
    path = path.resolve()
    staged = path.with_name(f".{path.name}.psn-new")
    try:
        staged.unlink(missing_ok=True)
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def _pack(contents: Contents) -> dict[str, str | None]:
    return {n: None if d is None else base64.b64encode(d).decode() for n, d in contents.items()}


def _unpack(packed: dict[str, str | None]) -> Contents:
    return {n: None if text is None else base64.b64decode(text) for n, text in packed.items()}
