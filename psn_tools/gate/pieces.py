"""Cuts an entry into its top-level statements, each with its comments."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.tree import Node

_REMARK = re.compile(rb"[ \t]*//[^\r\n]*")


@dataclass(frozen=True)
class Piece:
    """A top-level statement, from the end of the one before it. Offsets are in bytes."""

    node: Node
    start: int
    end: int
    declares: frozenset[str]
    uses: frozenset[str]

    @property
    def lead(self) -> str:
        """The comments and the space before the statement."""
        return self.node.source.data[self.start : self.node.start].decode()

    @property
    def remark(self) -> str:
        """The comment that follows the statement on its line."""
        return self.node.source.data[self.node.end : self.end].decode()


def pieces_of(entry: Entry) -> list[Piece]:
    pieces: list[Piece] = []
    for node in entry.source.root.children:
        bindings = [b for each in node.walk() if (b := entry.scopes.declared.get(each))]
        declares = frozenset(b.name for b in bindings if b.scope.kind == "entry")
        references = [r for each in node.walk() if (r := entry.scopes.references.get(each))]
        uses = frozenset(r.name for r in references if not r.binding or not r.binding.scope.parent)
        remark = _REMARK.match(entry.source.data, node.end)
        end = remark.end() if remark else node.end
        pieces.append(Piece(node, pieces[-1].end if pieces else 0, end, declares, uses))
    return pieces


def needed(pieces: list[Piece], names: Iterable[str]) -> list[Piece]:
    """The pieces that declare these names, and all that those use."""
    declaring: dict[str, list[Piece]] = {}
    for piece in pieces:
        for name in piece.declares:
            declaring.setdefault(name, []).append(piece)
    pending, found = list(names), set()
    while pending:
        for piece in declaring.pop(pending.pop(), ()):
            found.add(piece)
            pending += piece.uses
    return [piece for piece in pieces if piece in found]
