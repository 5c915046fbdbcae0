"""What becomes of the result of an expression."""

from __future__ import annotations

from typing import Literal, NamedTuple

from analyzer.nodes import operator, outermost
from analyzer.scopes import Scopes
from analyzer.tree import Node

Role = Literal[
    "dropped", "awaited", "returned", "tested", "fallback", "operand", "owner", "argument", "kept"
]
"""`fallback` is the left of `||` or `??`. What is `kept` goes where it is not followed."""

_BY_PARENT: dict[str, Role] = {
    "expression_statement": "dropped",
    "sequence_expression": "dropped",
    "await_expression": "awaited",
    "return_statement": "returned",
    "arrow_function": "returned",
    "arguments": "argument",
    "template_substitution": "operand",
    "augmented_assignment_expression": "operand",
    "spread_element": "owner",
    "for_in_statement": "owner",
}


class Consumer(NamedTuple):
    role: Role
    node: Node
    """The expression whose parent does the consuming."""


def consumer(node: Node) -> Consumer:
    """Looks through whatever passes a value on: parentheses, branches, the right of `&&`."""
    while node.parent is not None and _passes_on(node.parent, node):
        node = node.parent
    parent = node.parent
    if parent is None:
        return Consumer("kept", node)
    if node.role == "condition":
        return Consumer("tested", node)
    if node.role == "object" or _is_unpacked(parent, node):
        return Consumer("owner", node)
    if parent.type in ("unary_expression", "binary_expression"):
        roles: dict[str, Role] = {"!": "tested", "&&": "tested", "||": "fallback", "??": "fallback"}
        return Consumer(
            roles.get(operator(parent), "kept" if "void" in parent.tokens else "operand"), node
        )
    return Consumer(_BY_PARENT.get(parent.type, "kept"), node)


def _passes_on(parent: Node, child: Node) -> bool:
    if parent.type == "binary_expression":
        return child.role == "right" and operator(parent) in ("&&", "||", "??")
    if parent.type == "ternary_expression":
        return child.role != "condition"
    is_last = parent.type == "sequence_expression" and child is parent.children[-1]
    return is_last or parent.type == "parenthesized_expression"


def _is_unpacked(parent: Node, child: Node) -> bool:
    is_value = parent.type == "variable_declarator" and child.role == "value"
    return is_value and parent["name"].type != "identifier"


def is_alternative(node: Node) -> bool:
    """Whether the expression stands on either side of `||` or `??`."""
    parent = outermost(node).parent
    return parent is not None and parent.tokens[:1] in (("||",), ("??",))


def is_assigned(node: Node) -> bool:
    """Whether the expression is the target of an assignment, of `++` or of `delete`."""
    parent = node.parent
    if parent is None:
        return False
    if parent.type in ("assignment_expression", "augmented_assignment_expression"):
        return node.role == "left"
    return parent.type == "update_expression" or "delete" in parent.tokens


def consumers(scopes: Scopes, node: Node) -> list[Consumer]:
    """As `consumer`, but a value put in a local variable is followed to the reads of it."""
    first = consumer(node)
    holder = first.node.parent
    if holder is None or holder.type not in ("variable_declarator", "assignment_expression"):
        return [first]
    binding = scopes.binding(holder.children[0])
    if binding is None or binding.scope.kind == "entry" or first.node is holder.children[0]:
        return [first]
    reads = [use.node for use in binding.references if use.reads]
    return [consumer(read) for read in reads] or [Consumer("dropped", first.node)]
