"""One entry as the rewriter sees it: its terms, its functions and the size of any part."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from analyzer.entries import Entry
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.terms import Terms
from rewriter.meaning.deeds import Deeds


class Outline:
    def __init__(self, entry: Entry, program: Program) -> None:
        self.entry, self.program, self.host = entry, program, program.host
        self.name, self.source, self.scopes = entry.name, entry.source, entry.scopes
        self.terms = Terms(entry, program)

    @cached_property
    def deeds(self) -> Deeds:
        return Deeds.of(self.program, self.entry)

    @cached_property
    def functions(self) -> list[Binding]:
        """The top-level ones. There are none if the code has a construct that pins it in place."""
        if self.entry.skill.form == "body":
            return []
        if self.source.of_type("with_statement") or "eval" in self.scopes.free or self._is_strict:
            return []
        bindings = self.scopes.top.bindings.values()
        return [binding for binding in bindings if binding.function and not binding.reassigned]

    def size(self, nodes: Iterable[Node]) -> int:
        """In tokens."""
        return sum(self._tokens_before[n.stop] - self._tokens_before[n.index] for n in nodes)

    def is_message(self, statement: Node) -> bool:
        """Whether it only says something."""
        if statement.type != "expression_statement" or statement.role == "consequence":
            return False
        return self.deeds.effect(statement) == "talks"

    @cached_property
    def _tokens_before(self) -> list[int]:
        return [0, *accumulate(map(_own_tokens, self.source.nodes))]

    @property
    def _is_strict(self) -> bool:
        """The directive of a whole module holds for a function that is added to it too."""
        statements = self.source.of_type("expression_statement")
        if self.entry.is_module:
            statements = [each for each in statements if each.parent is not self.source.root]
        return any(statement.children[0].text[1:-1] == "use strict" for statement in statements)


def outline_of(program: Program, name: str) -> Outline:
    return program.memo((Outline, name), lambda: Outline(program.entries[name], program))


def is_offered(program: Program, outline: Outline, function: Binding) -> bool:
    """Whether other entries reach this very function by its name.

    A module is refactored alone, so all that could call the function stands beside it.
    """
    if outline.entry.is_module:
        return True
    meaning = program.lookup(function.name)
    return isinstance(meaning, Definition) and meaning.entry.name == outline.name


def is_live(program: Program, outline: Outline, function: Binding) -> bool:
    """In a shared scope, a function that a later one of its name replaces never runs."""
    return not program.host.linker.joins or is_offered(program, outline, function)


def _own_tokens(node: Node) -> int:
    if node.parent is not None and node.parent.type in ("string", "regex"):
        return 0
    if node.type in ("string", "regex"):
        return 1
    return len(node.tokens) or int(not node.children)
