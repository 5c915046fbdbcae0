"""The one way in which psn writes files: all of them or none.

New bytes, and a copy of the old ones, are first put beside each target. Only then are the targets
swapped, by renames, so that taking a swap back needs no room on the disk.
"""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from analyzer.errors import PsnError


@dataclass(frozen=True)
class Access:
    """Who may use a new file. Without an owner, it is its maker's, and the umask applies."""

    mode: int
    owner: tuple[int, int] | None = None
    """The user, or -1 for whoever runs psn, and the group."""

    @classmethod
    def of(cls, path: Path) -> Access:
        status = path.stat()
        return cls(status.st_mode & 0o777, (status.st_uid, status.st_gid))

    @classmethod
    def strictest(cls, paths: Iterable[Path]) -> Access:
        """Permissions that let in nobody whom one of these files or folders bars."""
        first, *others = map(cls.of, paths)
        mode = first.mode
        for other in others:
            mode &= other.mode if other.owner == first.owner else other.mode & 0o707
        return replace(first, mode=mode & 0o666 | 0o600)

    def for_maker(self) -> Access:
        """These permissions for whoever runs psn.

        The group stays if it may read what others may not.
        """
        is_for_group = self.mode & 0o044 == 0o040
        return Access(self.mode, (-1, self.owner[1]) if self.owner and is_for_group else None)


class _Swap(NamedTuple):
    source: Path
    target: Path
    backup: Path | None = None


class Transaction:
    """Collects changes, which `transaction` makes in the order in which they were given."""

    def __init__(self) -> None:
        self._swaps: list[_Swap] = []
        self._made_folders: list[Path] = []
        self._scratch: set[Path] = set()

    def put(self, path: Path, data: bytes, access: Access | None = None) -> None:
        """Stages a file.

        One that exists keeps its mode and owner, and a link to it stays a link.
        """
        require_writable(path)
        path = path.resolve()
        self.make_folder(path.parent, access)
        staged, backup = self._scratch_beside(path)
        with _blaming(path):
            if not path.exists():
                _create(staged, data, access)
                self._swaps.append(_Swap(staged, path))
                return
            _create_like(backup, path.read_bytes(), path)
            _create_like(staged, data, path)
            os.utime(staged)
        self._swaps.append(_Swap(staged, path, backup))

    def remove(self, path: Path) -> None:
        require_writable(path)
        self.move(path, self._scratch_beside(path)[1])

    def move(self, source: Path, target: Path) -> None:
        """Stages a rename. The target must not exist."""
        self._swaps.append(_Swap(source, target))

    def make_folder(self, folder: Path, access: Access | None = None) -> None:
        """Makes a folder and those above it. Each gets the owner of `access`."""
        for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            missing.mkdir(exist_ok=True)
            self._made_folders.append(missing)
            _give(missing, access.owner if access else None)

    def _scratch_beside(self, path: Path) -> tuple[Path, Path]:
        sweep(path)
        self._scratch.update(_scratch_paths(path))
        return _scratch_paths(path)

    def _commit(self) -> None:
        begun: list[_Swap] = []
        try:
            for swap in self._swaps:
                begun.append(swap)
                with _blaming(swap.source if swap.target in self._scratch else swap.target):
                    swap.source.replace(swap.target)
        except BaseException:
            self._roll_back(begun)
            raise
        self._made_folders.clear()

    def _roll_back(self, begun: list[_Swap]) -> None:
        for source, target, backup in reversed(begun):
            if os.path.lexists(source):
                continue
            try:
                _ = backup.replace(target) if backup else target.replace(source)
            except OSError as error:
                self._scratch.clear()
                raise PsnError(
                    f"{target}: {error.strerror}, while a failed write was taken back. The old "
                    "bytes are kept in the hidden .psn-*.old files beside the changed ones"
                ) from None

    def _clean_up(self) -> None:
        for path in self._scratch:
            with suppress(OSError):
                path.unlink()
        for folder in reversed(self._made_folders):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def transaction() -> Iterator[Transaction]:
    """Makes the changes when the block ends. After any failure, the disk is as it was."""
    changes = Transaction()
    try:
        yield changes
        changes._commit()
    except OSError as error:
        raise PsnError(f"{error.filename}: {error.strerror}. Nothing was written") from None
    finally:
        changes._clean_up()


def write_files(files: Mapping[Path, bytes], access: Access | None = None) -> None:
    with transaction() as changes:
        for path, data in files.items():
            changes.put(path, data, access)


def require_writable(path: Path) -> None:
    """Refuses a read-only target by its mode bits, which a rename, or root, would ignore."""
    if path.exists() and not path.is_file():
        raise PsnError(f"{path} is not a regular file. Nothing was written")
    folder = next(each for each in path.resolve().parents if each.exists())
    if not folder.is_dir():
        raise PsnError(f"{folder} is not a folder. Nothing was written")
    for each in (path, folder):
        if each.exists() and not (each.stat().st_mode & 0o222 and os.access(each, os.W_OK)):
            raise PsnError(f"{each} is read-only. Nothing was written")


def require_free(out: Path, force: bool) -> None:
    """Refuses a target that exists. Call this before long work too, to report it at once."""
    require_writable(out)
    if out.exists() and not force:
        raise PsnError(f"{out} exists; name another path, or pass --force to replace it")


def sweep(path: Path) -> None:
    """Deletes what a killed transaction left beside this file."""
    for scratch in _scratch_paths(path):
        if os.path.lexists(scratch):
            scratch.unlink()


def _scratch_paths(path: Path) -> tuple[Path, Path]:
    """The paths for a file's new and old bytes. They use a hash, as its name may be too long."""
    stem = f".psn-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}"
    return path.with_name(f"{stem}.new"), path.with_name(f"{stem}.old")


def _create(path: Path, data: bytes, access: Access | None) -> None:
    """Creates a file, which stays private until it has its owner."""
    access = access or Access(0o666)
    mode = 0o600 if access.owner else access.mode
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if access.owner:
        is_given = _give(path, access.owner)
        path.chmod(access.mode if is_given else access.mode & 0o707)


def _create_like(path: Path, data: bytes, original: Path) -> None:
    access = Access.of(original)
    _create(path, data, access)
    if Access.of(path).owner != access.owner:
        raise PsnError(f"{original} would get another owner; run psn as the one that it has")
    shutil.copystat(original, path)


def _give(path: Path, owner: tuple[int, int] | None) -> bool:
    """Whether the path now has the owner's group. Only root can give it the user too."""
    if owner is None or Access.of(path).owner == owner:
        return True
    for user in (owner[0], -1):
        with suppress(PermissionError):
            os.chown(path, user, owner[1])
            return True
    return False


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Makes an error name the user's file, and not our scratch file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
