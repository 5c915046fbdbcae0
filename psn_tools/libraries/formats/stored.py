"""What every form of library has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from analyzer.library import Library

MAX_FILE_BYTES = 100_000_000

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
    """As they were read, by their path below `root`."""

    @property
    def root(self) -> Path:
        return root_of(self.path)

    @abstractmethod
    def render(self, library: Library) -> Contents:
        """The files that must change for them to hold this library instead."""

    @abstractmethod
    def locate(self, skill: str, line: int, column: int) -> Location:
        """Where a place in a skill's code stands in the files."""

    def record(self, skill: str) -> Mapping[str, Any]:
        """All that the form stores about a skill, such as its conditions."""
        return {}


def root_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def read_file(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise PsnError(f"{path}: the file is larger than {MAX_FILE_BYTES // 1_000_000} MB")
    return path.read_bytes()


def decode(data: bytes, path: Path | str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise PsnError(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from None


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """With the original's byte-order mark and line endings."""
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    encoding = "utf-8-sig" if original.startswith("\ufeff".encode()) else "utf-8"
    # Half of a surrogate pair can only come from a JSON escape, and goes back as one.
    return text.encode(encoding, errors="backslashreplace")
