"""The runs of statements that could be replaced by a call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from analyzer.nodes import FUNCTIONS, enclosing_function
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node
from rewriter.flow.purity import cannot_fail, declares_constant, only_reads
from rewriter.matching.outline import Outline
from rewriter.matching.terms import Term

LONGEST_RUN = 24
"""The most statements in a fragment. The whole body of a function is one at any length."""
LONGEST_JOB = 10
"""The most statements in a job that is not a whole function."""
SMALLEST = 14
"""The fewest tokens in a fragment. A call is not much shorter."""


class Fragment:
    """A run of statements in one block, with any earlier declarations that can sink down to it."""

    def __init__(
        self, outline: Outline, owner: Binding, run: Sequence[Node], sunk: Sequence[Node] = ()
    ) -> None:
        self.outline = outline
        self.owner = owner
        """The top-level function that contains the fragment."""
        self.run, self.sunk = tuple(run), tuple(sunk)
        self.statements = (*sunk, *run)
        self.size = outline.size(self.statements)
        self.terms: tuple[Term, ...] = tuple(map(outline.terms.of, self.statements))
        self.shape = hash(tuple(term.shape for term in self.terms))

    @property
    def skill(self) -> str:
        return self.outline.name

    @property
    def bot_name(self) -> str:
        return self.outline.terms.bot_name(self.run[0])

    @cached_property
    def function(self) -> Node:
        """The innermost function around the fragment."""
        function = enclosing_function(self.run[0])
        assert function is not None
        return function

    @property
    def steps(self) -> int:
        """The number of statements, at any depth. `if (done) return;` counts as one."""
        statements = (n for n in self.nodes if n.type.endswith(("_statement", "_declaration")))
        return sum(each.role != "consequence" for each in statements)

    @cached_property
    def is_whole_function(self) -> bool:
        return self._fills_function and self.run[-1] is self.function["body"].children[-1]

    @cached_property
    def is_whole_work(self) -> bool:
        """Whether the fragment is a whole function, except perhaps for a closing message."""
        if not self._fills_function:
            return False
        rest = self.function["body"].children[len(self.run) :][:2]
        return not rest or (len(rest) == 1 and self.outline.is_message(rest[0]))

    @property
    def _fills_function(self) -> bool:
        first = self.function["body"].children[0]
        return self.function is self.owner.function and self.run[0] is first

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


def fragments_of(outline: Outline) -> tuple[Fragment, ...]:
    """The fragments of an entry, in source order."""
    return tuple(
        fragment
        for owner in outline.functions
        for block in _blocks(owner)
        for fragment in _fragments_in(outline, owner, block)
        if fragment.size >= SMALLEST
    )


def _blocks(owner: Binding) -> Iterator[Node]:
    """The blocks of a function. A class's are left out, as their code is strict only there."""
    assert owner.function is not None
    for node in owner.function.walk():
        if node.type == "statement_block" and all(a.type != "class_body" for a in node.ancestors()):
            yield node


def _fragments_in(outline: Outline, owner: Binding, block: Node) -> Iterator[Fragment]:
    statements = block.children
    for start in range(len(statements)):
        movable = _movable_to(outline, statements, start)
        for stop in range(start + 1, min(start + LONGEST_RUN, len(statements)) + 1):
            run = statements[start:stop]
            yield Fragment(outline, owner, run)
            sunk = _needed_only_by(outline, run, movable) if len(run) < LONGEST_JOB else []
            if sunk != statements[start - len(sunk) : start]:
                yield Fragment(outline, owner, run, sunk)
    if len(statements) > LONGEST_RUN and block.parent and block.parent.type in FUNCTIONS:
        yield Fragment(outline, owner, statements)


def _movable_to(outline: Outline, statements: list[Node], start: int) -> list[Node]:
    """The declarations that can move down to `start`, nearest first.

    A constant may pass any statement, and a query only other queries.
    """
    movable, only_readings = [], True
    for statement in reversed(statements[max(0, start - LONGEST_JOB) : start]):
        only_readings = only_readings and only_reads(outline.deeds, statement)
        if only_readings or declares_constant(statement):
            movable.append(statement)
    return movable


def _needed_only_by(outline: Outline, run: list[Node], movable: list[Node]) -> list[Node]:
    """The movable declarations that only the run uses.

    A query passes another only if that cannot throw, so that the first error stays first.
    """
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
        elif not is_constant and not cannot_fail(outline.deeds, statement):
            is_barred = True
    return sunk
