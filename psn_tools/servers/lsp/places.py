"""Turns places in a skill's code into the editor's positions, and back."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from analyzer.entries import Entry
from analyzer.findings import Finding
from analyzer.tree import Node
from psn_tools.servers.lsp.projects import Project

Place = tuple[int, int]
"""A line and a column, from 1, in characters."""


@dataclass
class Places:
    """Converts positions for one request. It caches the lines of each file."""

    project: Project
    codec: PositionCodec
    _lines: dict[Path, list[str]] = field(default_factory=dict)

    def of_finding(self, finding: Finding) -> lsp.Range:
        ends = (finding.line, finding.column), (finding.end_line, finding.end_column)
        return lsp.Range(*(self._position(finding.skill, end) for end in ends))

    def of_bytes(self, entry: Entry, start: int, end: int) -> lsp.Range:
        ends = map(entry.source.position, (start, end))
        return lsp.Range(*(self._position(entry.name, end) for end in ends))

    def of_file(self, path: Path) -> lsp.Range:
        lines = self._lines_of(path)
        end = lsp.Position(len(lines) - 1, self.codec.client_num_units(lines[-1]) - 1)
        return lsp.Range(lsp.Position(0, 0), end)

    def in_file(self, path: Path, position: lsp.Position) -> Place:
        place = self.codec.position_from_client_units(self._lines_of(path), position)
        return place.line + 1, place.character + 1

    def leaf_at(self, entry: Entry, place: Place) -> Node | None:
        """The name or the string at a place in the file. The place just after it counts too."""

        def located(offset: int) -> Place:
            found = self.project.stored.locate(entry.name, *entry.source.position(offset))
            return found.line, found.column

        leaves = [
            n for n in entry.source.nodes[1:] if not n.children and n.start in entry.source.own
        ]
        index = bisect_right(leaves, place, key=lambda leaf: located(leaf.start)) - 1
        if index < 0 or located(leaves[index].end) < place:
            return None
        return leaves[index].parent if leaves[index].type == "string_fragment" else leaves[index]

    def _position(self, skill: str, place: Place) -> lsp.Position:
        found = self.project.stored.locate(skill, *place)
        position = lsp.Position(found.line - 1, found.column - 1)
        return self.codec.position_to_client_units(self._lines_of(found.path), position)

    def _lines_of(self, path: Path) -> list[str]:
        if path not in self._lines:
            self._lines[path] = self.project.lines(path)
        return self._lines[path]
