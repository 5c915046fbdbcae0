"""A light copy of tree-sitter's tree.

Its own nodes are made anew on every access and find their parent by a search from the root. Ours
are built once, know their parent, and can be dictionary keys.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Literal, NamedTuple

from analyzer.edits import Edit
from analyzer.frozen import frozen

Form = Literal["script", "body", "module", "typescript"]
"""A script declares functions. A body is the inside of one `async` function that takes the bot. A
module is an ES module or CommonJS, in JavaScript or in TypeScript."""
MODULE_FORMS = ("module", "typescript")
_AROUND_A_BODY = ("async function $body(bot){", "\n}")


class Node:
    """A named node. `type` and `role` are tree-sitter's type and field names."""

    __slots__ = (
        "children",
        "end",
        "index",
        "parent",
        "role",
        "source",
        "start",
        "stop",
        "tokens",
        "type",
    )

    def __init__(
        self, source: Source, parent: Node | None, type: str, role: str | None, start: int, end: int
    ) -> None:
        self.source = source
        self.parent = parent
        self.type = type
        self.role = role
        self.start = start
        self.end = end
        self.children: list[Node] = []
        """The named children, without comments."""
        self.tokens: tuple[str, ...] = ()
        """The anonymous children: keywords, operators and punctuation."""
        self.index = len(source.nodes)
        self.stop = self.index + 1
        """This node and all below it are `source.nodes[index:stop]`."""

    def field(self, role: str) -> Node | None:
        for child in self.children:
            if child.role == role:
                return child
        return None

    def __getitem__(self, role: str) -> Node:
        """A field that the grammar requires, which code without syntax errors always has."""
        for child in self.children:
            if child.role == role:
                return child
        raise KeyError(f"{self.type} has no {role}")

    @property
    def text(self) -> str:
        return self.source.data[self.start : self.end].decode()

    @property
    def line(self) -> int:
        return self.source.line_of(self.start)

    def walk(self) -> list[Node]:
        """This node and all below it, in source order."""
        return self.source.nodes[self.index : self.stop]

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def contains(self, other: Node) -> bool:
        return self.source is other.source and self.index <= other.index < self.stop

    def __repr__(self) -> str:
        return f"<{self.type} at line {self.line}: {self.text[:40]!r}>"


@frozen
class Problem:
    """Why an engine would refuse the code. Offsets are bytes."""

    message: str
    start: int
    end: int


class Written(NamedTuple):
    """A TypeScript type, as far as it is read: `mineflayer.Bot`, `any`, or else empty."""

    name: str
    is_result: bool = False
    """The type is a function that gives this."""


@frozen
class Erased:
    """What was blanked out of TypeScript, by byte offsets."""

    declared: dict[int, Written] = field(default_factory=dict)
    """By the start of a name or, for a function's result, of its parameters."""
    casts: dict[tuple[int, int], Written] = field(default_factory=dict)
    present: set[tuple[int, int]] = field(default_factory=set)
    """The expressions that are marked as not null."""
    implied: list[Edit] = field(default_factory=list)
    """The code that a compiler would add, such as the members of an enum."""
    unrunnable: list[str] = field(default_factory=list)
    """What has an effect that the JavaScript lacks."""


_NOTHING_ERASED = Erased()
_INDEX = attrgetter("index")


class Source:
    """Parsed code. With `problems`, the tree is empty, so no analysis meets a broken node."""

    def __init__(self, code: str, form: Form = "script") -> None:
        before, after = _AROUND_A_BODY if form == "body" else ("", "")
        self.form = form
        self.code = f"{before}{code}{after}"
        """The JavaScript that is parsed: a body is in its function, and types are blanked out."""
        self.data = self._written = self.code.encode(errors="replace")
        self.own = range(len(before), len(self.data) - len(after))
        """The bytes that the author wrote. Their lines are those of `code`."""
        self.erased = _NOTHING_ERASED
        self.nodes: list[Node] = []
        """Every node, in source order."""
        self.comments: list[Node] = []
        """Each has a parent, but is not among its children."""
        self.token_count = 0
        """Comments aside. A string or a template's text counts as one token."""
        self.problems: tuple[Problem, ...] = ()
        self.declared_despite_problems: tuple[str, ...] = ()
        """The top-level names that broken code seems to declare, so its callers are not blamed."""

    @property
    def root(self) -> Node:
        return self.nodes[0]

    def of_type(self, *types: str) -> list[Node]:
        """The nodes of these types, in source order."""
        if len(types) == 1:
            return self._by_type.get(types[0], [])[:]
        found: list[Node] = []
        for type in types:
            found += self._by_type.get(type, ())
        found.sort(key=_INDEX)
        return found

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of a byte offset in what the author wrote, from 1, in characters."""
        offset = min(max(offset, self.own.start), self.own.stop)
        line = self.line_of(offset)
        before = self._written[max(self.line_starts[line - 1], self.own.start) : offset]
        return line, len(before.decode(errors="ignore")) + 1

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.data.split(b"\n")[:-1])]

    @cached_property
    def _by_type(self) -> dict[str, list[Node]]:
        by_type: dict[str, list[Node]] = {}
        for node in self.nodes:
            by_type.setdefault(node.type, []).append(node)
        return by_type
