"""The runs of statements that could be replaced by a call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from analyzer.nodes import FUNCTIONS, enclosing_function
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node
from rewriter.flow.purity import declares_constant, only_reads
from rewriter.matching.outline import Outline
from rewriter.matching.terms import Term

LONGEST_RUN = 24
"""In statements. The whole body of a function is a fragment at any length."""
SMALLEST = 14
"""In tokens. A call is not much shorter."""


class Fragment:
    """A run of statements in one block, with any earlier declarations that can sink down to it."""

    def __init__(
        self, outline: Outline, owner: Binding, run: Sequence[Node], sunk: Sequence[Node] = ()
    ) -> None:
        self.outline = outline
        self.owner = owner
        """The top-level function in which it stands."""
        self.run, self.sunk = tuple(run), tuple(sunk)
        self.statements = (*sunk, *run)
        self.size = outline.size(self.statements)
        self.steps = outline.steps(self.statements)
        self.terms: tuple[Term, ...] = tuple(map(outline.terms.of, self.statements))
        self.shape = hash(tuple(term.shape for term in self.terms))

    @property
    def skill(self) -> str:
        return self.outline.name

    @cached_property
    def function(self) -> Node:
        """The innermost one around it."""
        function = enclosing_function(self.run[0])
        assert function is not None
        return function

    @property
    def lines(self) -> int:
        return sum(statement.text.count("\n") + 1 for statement in self.statements)

    @property
    def messages(self) -> int:
        return self.outline.messages(self.statements)

    @cached_property
    def is_whole_function(self) -> bool:
        body = self.function["body"]
        return self.function is self.owner.function and tuple(body.children) == self.statements

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for statement in self.statements for node in statement.walk()]

    @cached_property
    def references(self) -> list[Reference]:
        references = self.outline.scopes.references
        return [references[node] for node in self.nodes if node in references]

    @cached_property
    def declared(self) -> list[Binding]:
        declared = self.outline.scopes.declared
        return list(dict.fromkeys(declared[node] for node in self.nodes if node in declared))

    @cached_property
    def global_names(self) -> frozenset[str]:
        local = self.outline.terms.local
        return frozenset(use.name for use in self.references if local(use.node) is None)

    def contains(self, node: Node) -> bool:
        if self.run[0].index <= node.index < self.run[-1].stop:
            return True
        return any(statement.contains(node) for statement in self.sunk)

    def declares(self, binding: Binding | None) -> bool:
        return bool(binding and binding.declarations and self.contains(binding.declarations[0]))

    def overlaps(self, other: Fragment) -> bool:
        return self.outline is other.outline and (
            any(map(self.contains, other.statements)) or any(map(other.contains, self.statements))
        )


@lru_cache(maxsize=4096)
def fragments_of(outline: Outline) -> tuple[Fragment, ...]:
    """In source order."""
    return tuple(
        fragment
        for owner in outline.functions
        for block in _blocks(owner)
        for fragment in _fragments_in(outline, owner, block)
        if fragment.size >= SMALLEST
    )


def _blocks(owner: Binding) -> Iterator[Node]:
    """The code of a class is strict, and would not be so elsewhere."""
    assert owner.function is not None
    for node in owner.function.walk():
        if node.type == "statement_block" and all(a.type != "class_body" for a in node.ancestors()):
            yield node


def _fragments_in(outline: Outline, owner: Binding, block: Node) -> Iterator[Fragment]:
    statements = block.children
    for start in range(len(statements)):
        movable = _movable_to(statements, start)
        for stop in range(start + 1, min(start + LONGEST_RUN, len(statements)) + 1):
            run = statements[start:stop]
            yield Fragment(outline, owner, run)
            sunk = _needed_only_by(outline, run, movable)
            if sunk != statements[start - len(sunk) : start]:
                yield Fragment(outline, owner, run, sunk)
    if len(statements) > LONGEST_RUN and block.parent and block.parent.type in FUNCTIONS:
        yield Fragment(outline, owner, statements)


def _movable_to(statements: list[Node], start: int) -> list[Node]:
    """Nearest first. A constant may pass anything, but a reading only other declarations."""
    movable, only_readings = [], True
    for statement in reversed(statements[max(0, start - LONGEST_RUN) : start]):
        only_readings = only_readings and only_reads(statement)
        if only_readings or declares_constant(statement):
            movable.append(statement)
    return movable


def _needed_only_by(outline: Outline, run: list[Node], movable: list[Node]) -> list[Node]:
    """Readings keep their order, so none passes one that stays."""
    sunk: list[Node] = []
    is_barred = False
    for statement in movable:
        uses = outline.scopes.declared[statement.children[0]["name"]].references
        is_needed = uses and all(
            run[0].index <= use.node.index < run[-1].stop or any(s.contains(use.node) for s in sunk)
            for use in uses
        )
        is_constant = declares_constant(statement)
        if is_needed and (is_constant or not is_barred):
            sunk.insert(0, statement)
        elif not is_constant:
            is_barred = True
    return sunk
