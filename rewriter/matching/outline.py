"""One entry as the rewriter sees it: its terms, its functions and the size of any part."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate

from analyzer.entries import Entry
from analyzer.hosts.profile import Host
from analyzer.library import Skill
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.terms import Terms


class Outline:
    """It depends on the entry's name and code alone, so it outlives changes to other entries."""

    def __init__(self, entry: Entry, host: Host) -> None:
        self.entry, self.host = entry, host
        self.name, self.source, self.scopes = entry.name, entry.source, entry.scopes
        self.terms = Terms(entry, host)

    @cached_property
    def functions(self) -> list[Binding]:
        """The top-level ones. There are none if the code has a construct that pins it in place."""
        if self.source.of_type("with_statement") or "eval" in self.scopes.free or self._is_strict:
            return []
        bindings = self.scopes.top.bindings.values()
        return [binding for binding in bindings if binding.function and not binding.reassigned]

    def size(self, nodes: Iterable[Node]) -> int:
        """In tokens."""
        return sum(self._tokens_before[n.stop] - self._tokens_before[n.index] for n in nodes)

    def steps(self, nodes: Iterable[Node]) -> int:
        """The statements in them, at any depth."""
        return sum(self._steps_before[n.stop] - self._steps_before[n.index] for n in nodes)

    def messages(self, nodes: Iterable[Node]) -> int:
        """The statements in them that only say something."""
        return sum(self._messages_before[n.stop] - self._messages_before[n.index] for n in nodes)

    def comments(self, start: int, end: int) -> list[Node]:
        comments = self.source.comments
        first, last = (bisect_left(comments, at, key=lambda c: c.start) for at in (start, end))
        return comments[first:last]

    @cached_property
    def _tokens_before(self) -> list[int]:
        return [0, *accumulate(map(_own_tokens, self.source.nodes))]

    @cached_property
    def _steps_before(self) -> list[int]:
        return [0, *accumulate(map(int, map(_is_step, self.source.nodes)))]

    @cached_property
    def _messages_before(self) -> list[int]:
        return [0, *accumulate(map(int, map(_is_message, self.source.nodes)))]

    @property
    def _is_strict(self) -> bool:
        statements = self.source.of_type("expression_statement")
        return any(statement.children[0].text[1:-1] == "use strict" for statement in statements)


def outline_of(program: Program, name: str) -> Outline:
    return _outline(name, program.library[name].code, program.host)


@lru_cache(maxsize=4096)
def _outline(name: str, code: str, host: Host) -> Outline:
    return Outline(Entry(Skill(name, code)), host)


def is_offered(program: Program, outline: Outline, function: Binding) -> bool:
    """Whether other entries reach this very function by its name."""
    meaning = program.lookup(function.name)
    return isinstance(meaning, Definition) and meaning.entry.name == outline.name


def is_live(program: Program, outline: Outline, function: Binding) -> bool:
    """In a shared scope, a function that a later one of its name replaces never runs."""
    return not program.host.linker.joins or is_offered(program, outline, function)


def _is_step(node: Node) -> bool:
    """`if (done) return;` is one step, and not two."""
    return node.type.endswith(("_statement", "_declaration")) and node.role != "consequence"


def _is_message(node: Node) -> bool:
    if node.type != "expression_statement" or node.role == "consequence":
        return False
    callee = node.children[0].field("function")
    return callee is not None and callee.text in ("bot.chat", "console.log")


def _own_tokens(node: Node) -> int:
    if node.parent is not None and node.parent.type in ("string", "regex"):
        return 0
    if node.type in ("string", "regex"):
        return 1
    return len(node.tokens) or int(not node.children)
