"""The library of a run of `psn learn`, which other commands read and never write."""

from __future__ import annotations

from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.agent.store.reading import read_checkpoint
from psn_tools.libraries.formats.stored import Contents, Location, StoredLibrary


class StoredRun(StoredLibrary):
    def __init__(self, file: Path) -> None:
        checkpoint = read_checkpoint(file)
        self.path, self.files = file, {}
        self.library = Library.of(checkpoint.skills, checkpoint.host)
        self.contracts = checkpoint.memory.contracts

    def render(self, library: Library) -> Contents:
        raise PsnError(f"{self.root}: only psn learn changes a run. Use --out, or psn export it")

    def locate(self, skill: str, line: int, column: int) -> Location:
        return Location(self.root / skill, line, column)
