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
        """The top-level functions. An entry with `with`, `eval` or "use strict" offers none."""
        if self.entry.skill.form == "body":
            return []
        if self.source.of_type("with_statement") or "eval" in self.scopes.free or self._is_strict:
            return []
        bindings = self.scopes.top.bindings.values()
        return [binding for binding in bindings if binding.function and not binding.reassigned]

    def size(self, nodes: Iterable[Node]) -> int:
        """The size of these nodes, in tokens."""
        return sum(self._tokens_before[n.stop] - self._tokens_before[n.index] for n in nodes)

    def is_message(self, statement: Node) -> bool:
        """Whether a statement only says something, as a chat or a log does."""
        if statement.type != "expression_statement" or statement.role == "consequence":
            return False
        return self.deeds.effect(statement) == "talks"

    @cached_property
    def _tokens_before(self) -> list[int]:
        return [0, *accumulate(map(_own_tokens, self.source.nodes))]

    @property
    def _is_strict(self) -> bool:
        """Whether the code has a "use strict" that a new function would lack.

        A module's own holds for all that is added to it.
        """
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
    """Whether a function can run. In a shared scope, a later one of its name replaces it."""
    return not program.host.linker.joins or is_offered(program, outline, function)


def _own_tokens(node: Node) -> int:
    if node.parent is not None and node.parent.type in ("string", "regex"):
        return 0
    if node.type in ("string", "regex"):
        return 1
    return len(node.tokens) or int(not node.children)
