"""Keeps what `psn lint` found in the user's cache folder, for the next lint of the same paths.

A file holds a checksum and the JSON that it covers. The checksum also covers psn's own code and the
installed packages, so a file that is damaged, or from another psn, is passed over like a missing
one. `analyzer.incremental` decides which of the findings still hold.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import analyzer.hosts
from analyzer.dependence import digest
from analyzer.entries import outline_key, recall_outlines
from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.incremental import Record, recorded_findings, relint
from analyzer.program import Program
from psn_tools.libraries.inputs import read_file
from psn_tools.tools.linting.workers import lint_on_cores

FORMAT = 1
MOST_FILES, MOST_BYTES = 64, 50_000_000
_CHECKSUM = slice(2, 66)
_BODY = slice(68, -1)


class LintCache:
    def __init__(self, paths: Sequence[Path]) -> None:
        """Make it before the libraries are opened, which then parses only what has changed.

        Without paths, nothing is read or kept.
        """
        self._file = _file_for(paths)
        self._identity = b""
        self._earlier: dict[str, Any] = {"outlines": {}, "records": {}}
        self._now: dict[str, Any] = {"outlines": {}, "records": {}}
        if self._file:
            with suppress(OSError, PsnError):
                self._identity = _identity()
                data = read_file(self._file, MOST_BYTES)
                if data[_CHECKSUM] == self._checksum(data[_BODY]):
                    self._earlier = json.loads(data[_BODY])
        recall_outlines(self._earlier["outlines"])

    def findings(self, library: Path, program: Program) -> list[Finding]:
        """Those of every rule, as `analyzer.lint.lint` gives them."""
        key = str(library.resolve())
        record: Record = relint(program, self._earlier["records"].get(key), lint_on_cores)
        self._now["records"][key] = record
        self.keep_outlines(program)
        return recorded_findings(program, record)

    def keep_outlines(self, program: Program) -> None:
        """So that the next process need not parse its entries to link them."""
        entries = (*program.entries.values(), *program.helpers)
        self._now["outlines"].update((outline_key(each.skill), each.outline) for each in entries)

    def save(self) -> None:
        """A cache that cannot be written is done without."""
        now, earlier = self._now, self._earlier
        now["records"] = now["records"] or earlier["records"]
        is_new = (
            now["records"] != earlier["records"] or now["outlines"].keys() - earlier["outlines"]
        )
        if self._file and self._identity and is_new:
            body = json.dumps(now, separators=(",", ":")).encode()
            if len(body) < MOST_BYTES // 2:
                with suppress(OSError):
                    _replace(self._file, b'["%s",%s]' % (self._checksum(body), body))
                    _prune(self._file.parent)

    def _checksum(self, body: bytes) -> bytes:
        return sha256(self._identity + body).hexdigest().encode()


def cache_folder() -> Path:
    if chosen := os.environ.get("PSN_CACHE_DIR"):
        return Path(chosen, "lint")
    from platformdirs import user_cache_path

    return user_cache_path("psn") / "lint"


def _file_for(paths: Sequence[Path]) -> Path | None:
    """None if it would lie in a library."""
    folder, *named = (Path(os.path.realpath(path)) for path in (cache_folder(), *paths))
    if not named or any(map(folder.is_relative_to, named)):
        return None
    return folder / f"{digest(sorted(map(str, named)))}.json"


@cache
def _identity() -> bytes:
    """A digest of Python's version, of each installed package's, and of the analyzer's files.

    It is taken once, as a server goes on running its old code after an upgrade.
    """
    found = sha256(repr((FORMAT, sys.version, _installed())).encode())
    own = analyzer.__path__[0]
    hosts = (root for root in analyzer.hosts.__path__ if not root.startswith(own + os.sep))
    for root in (own, str(Path(__file__).parent), *hosts):
        for file in _files_below(root):
            with open(file, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path is slower)
                found.update(os.fsencode(file) + stream.read())
    return found.digest()


def _installed() -> list[str]:
    """Folders such as `psn_tools-0.1.0.dist-info`. importlib.metadata is too slow to import."""
    names: list[str] = []
    for folder in sys.path:
        with suppress(OSError):
            names += os.listdir(folder)  # noqa: PTH208 (only names are wanted)
    return sorted(name for name in names if name.endswith(".dist-info"))


def _files_below(folder: str) -> Iterator[str]:
    for each in sorted(os.scandir(folder), key=lambda each: each.name):
        if not each.is_dir():
            yield each.path
        elif each.name != "__pycache__":
            yield from _files_below(each.path)


def _replace(file: Path, data: bytes) -> None:
    """In one step, so that no other lint meets half of it. Only its owner can read it."""
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    staged = file.with_suffix(f".{os.urandom(8).hex()}.json")
    try:
        with open(staged, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(data)
        staged.replace(file)
    finally:
        staged.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    """Keeps the files that were written last."""
    files = [(file, file.stat()) for file in folder.glob("[0-9a-f]" * 32 + "*.json")]
    files.sort(key=lambda row: -row[1].st_mtime_ns)
    size = 0
    for count, (file, status) in enumerate(files, 1):
        size += status.st_size
        if count > MOST_FILES or size > MOST_BYTES:
            file.unlink(missing_ok=True)
