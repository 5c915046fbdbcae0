"""What every form of library has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar

from analyzer.library import Library
from psn_tools.libraries.inputs import read_file
from psn_tools.libraries.transaction import Access

Contents = Mapping[str, bytes | None]
"""Files by their path below a library's root. None stands for no file."""


@dataclass(frozen=True)
class Location:
    path: Path
    line: int
    column: int


class StoredLibrary(ABC):
    """A library together with the files that it was read from."""

    path: Path
    """The file that holds the library, or the folder of its files."""
    library: Library
    files: Mapping[str, bytes]
    """The files as they were read, by their path below `root`."""
    notes: tuple[str, ...] = ()
    """What the user should be told about how it was read."""
    why_host: str = "it is the default for a library of this form"
    why_version: str = "the host's own"
    former_names: Mapping[str, str] = MappingProxyType({})
    """The old name of a skill that is renamed, by the new one. It keeps its file or its record."""
    keeps_descriptions: ClassVar[bool] = True

    @property
    def root(self) -> Path:
        return root_of(self.path)

    @property
    def tests_path(self) -> Path:
        """Where the user's own tests are, if there are any."""
        is_folder = self.path.is_dir()
        return (
            self.path / "skills.tests.json" if is_folder else self.path.with_suffix(".tests.json")
        )

    def privacy(self, names: Iterable[str] = ()) -> Access:
        """Permissions for a new file in the library with text from these files, or else from
        all."""
        return Access.strictest(self._guards(names) or [self.path])

    def copy_access(self, names: Iterable[str] = ()) -> Access:
        """Permissions for a copy or a report with text from these files.

        It belongs to its maker.
        """
        return Access.strictest([*self._guards(names), self.path]).for_maker()

    def _guards(self, names: Iterable[str]) -> list[Path]:
        """The files, and the folders between them and the root."""
        files = [Path(name) for name in list(names) or self.files]
        folders = {folder for file in files for folder in file.parents[:-1]}
        return list(filter(Path.exists, (self.root / each for each in (*files, *folders))))

    @abstractmethod
    def render(self, library: Library) -> Contents:
        """The files that must change for them to hold this library instead."""

    @abstractmethod
    def locate(self, skill: str, line: int, column: int) -> Location:
        """Where a place in a skill's code stands in the files."""

    def may_come_or_go(self, skill: str) -> bool:
        return not self.library.fixed_keys

    def current_files(self) -> Mapping[str, bytes]:
        """What `files` would be if they were read now."""
        return {name: read_file(self.root / name) for name in self.files}

    def record(self, skill: str) -> Mapping[str, Any]:
        """All that the form stores about a skill, such as its conditions."""
        return {}


def root_of(path: Path) -> Path:
    """The folder of a library's files. A path that does not exist yet is taken for a folder."""
    return path.parent if path.exists() and not path.is_dir() else path


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """Encodes text with the original's byte-order mark and line endings."""
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    encoding = "utf-8-sig" if original.startswith("\ufeff".encode()) else "utf-8"
    # Half of a surrogate pair can only come from a JSON escape, and goes back as one.
    return text.encode(encoding, errors="backslashreplace")
