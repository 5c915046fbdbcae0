"""Control flow read off the tree: what never completes, and which tests guard a node."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from analyzer.nodes import FUNCTIONS, operator, unwrap
from analyzer.tree import Node

JUMPS = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})
BLOCKS = frozenset({"statement_block", "program", "switch_case", "switch_default"})
MAX_CONDITIONS = 64


class Condition(NamedTuple):
    """`test` came out as `outcome`. It is an expression, or a `case` that was taken."""

    test: Node
    outcome: bool


def own_nodes(root: Node) -> Iterator[Node]:
    """The nodes below this one, nested functions included but not their insides."""
    nodes, index = root.source.nodes, root.index + 1
    while index < root.stop:
        node = nodes[index]
        yield node
        index = node.stop if node.type in FUNCTIONS else index + 1


def statements(block: Node) -> list[Node]:
    return [child for child in block.children if child.role != "value"]


def split(test: Node, outcome: bool) -> list[Condition]:
    """The simplest conditions that follow from an outcome: `!(a || b)` gives `!a` and `!b`."""
    test = unwrap(test)
    if test.type == "unary_expression" and operator(test) == "!":
        return split(test["argument"], not outcome)
    if test.type == "binary_expression" and operator(test) == ("&&" if outcome else "||"):
        return split(test["left"], outcome) + split(test["right"], outcome)
    return [Condition(test, outcome)]


def is_endless(loop: Node) -> bool:
    """Whether a loop has no test that can fail, as in `while (true)` and `for (;;)`."""
    test = loop.field("condition")
    return test is not None and unwrap(test).text in ("true", "1", ";")


class Control:
    def __init__(self, always_throws: Callable[[Node], bool]) -> None:
        """`always_throws` tells whether an expression calls a function that never returns."""
        self._always_throws = always_throws
        self._exits: dict[Node, bool] = {}
        self._conditions: dict[Node, tuple[Condition, ...]] = {}

    def exits(self, statement: Node | None) -> bool:
        """Whether the statement after this one can never follow it."""
        if statement is None:
            return False
        if statement not in self._exits:
            self._exits[statement] = False  # What a function that calls itself will find.
            self._exits[statement] = self._never_completes(statement)
        return self._exits[statement]

    def _never_completes(self, node: Node) -> bool:
        kind = node.type
        if kind == "expression_statement":
            return self._always_throws(node.children[0])
        if kind in BLOCKS or kind in ("else_clause", "catch_clause", "finally_clause"):
            return any(map(self.exits, node.children))
        if kind == "if_statement":
            return self.exits(node.field("alternative")) and self.exits(node["consequence"])
        if kind == "try_statement":
            handler = node.field("handler")
            both = self.exits(node["body"]) and (handler is None or self.exits(handler))
            return both or self.exits(node.field("finalizer"))
        if kind in ("while_statement", "for_statement", "do_statement") and is_endless(node):
            return all(inner.type != "break_statement" for inner in own_nodes(node))
        return kind in JUMPS

    def conditions(self, node: Node) -> tuple[Condition, ...]:
        """The tests that were passed on every way to the node, outermost first."""
        found = self._conditions.get(node)
        if found is not None:
            return found
        parent = node.parent
        if parent is None:
            return ()
        if parent.type in BLOCKS:
            self._enter(parent)
            return self._conditions[node]
        found = self._conditions[node] = (*self.conditions(parent), *_imposed(parent, node))
        return found

    def _enter(self, block: Node) -> None:
        known = self.conditions(block)
        for statement in block.children:
            self._conditions[statement] = known
            if statement.type == "if_statement":
                known = (*known, *self._left_by(statement))[-MAX_CONDITIONS:]

    def _left_by(self, branch: Node) -> list[Condition]:
        """What holds after an `if` of which one arm exits."""
        alternative = branch.field("alternative")
        if self.exits(branch["consequence"]):
            chained = alternative.children[0] if alternative else None
            more = self._left_by(chained) if chained and chained.type == "if_statement" else []
            return split(branch["condition"], False) + more
        return split(branch["condition"], True) if self.exits(alternative) else []


def _imposed(parent: Node, child: Node) -> list[Condition]:
    kind, role = parent.type, child.role
    if kind in ("if_statement", "ternary_expression") and role != "condition":
        return split(parent["condition"], role == "consequence")
    if kind == "binary_expression" and role == "right" and operator(parent) in ("&&", "||", "??"):
        return split(parent["left"], operator(parent) == "&&")
    if kind in ("while_statement", "for_statement") and role == "body":
        return [] if is_endless(parent) else split(parent["condition"], True)
    if kind == "switch_body":
        return [Condition(child, True)]
    return []
