"""A library on disk together with a warm gate, through which it is saved."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Self

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.gate.gate import Gate, gate_settings
from psn_tools.gate.verdict import Verdict
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.writing import write_in_place
from psn_tools.libraries.settings import Settings, find_settings


class Workspace:
    """Keeps a library's files and its gate in step. It follows `psn.toml`, as the commands do."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        refuse_unchecked: bool | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.path = Path(path)
        self.settings = settings or find_settings(self.path)
        self.gate_options = gate_settings(self.settings, refuse_unchecked)
        self.stored = open_library(self.path, self.settings)
        self.gate = self._new_gate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.gate.close()

    @property
    def library(self) -> Library:
        """The library as it was last read or saved."""
        return self.stored.library

    def reload(self) -> Library:
        """Take in what has changed on disk. The gate keeps what it knows of the rest."""
        self.stored = open_library(self.path, self.settings)
        known, library = self.gate.library, self.library
        if replace(known, skills={}) != replace(library, skills={}):
            self.gate.close()
            self.gate = self._new_gate()
        elif list(known) != list(library):
            self.gate.follow(library)
        return library

    def save(self, change: Verdict | Library) -> list[Path]:
        """Write a change that the gate accepted, or a whole library, which the gate judges first.

        Gives the files that changed, and `psn undo` takes them back. Raises `PsnError` if the gate
        refuses, or if the files are no longer as they were read.
        """
        if isinstance(change, Library):
            change = self.gate.judge(self.gate.library.changes_to(change))
        if not change.accepted:
            raise PsnError(f"nothing was saved. {change.feedback}")
        before = self.gate.library
        try:
            written = write_in_place(self.stored, self.gate.accept(change))
        except (PsnError, OSError):
            self.gate.follow(before)
            raise
        self.reload()
        return written

    def _new_gate(self) -> Gate:
        return Gate(self.library, **self.gate_options)
