"""Declarations that change nothing, so that their order among each other does not matter."""

from __future__ import annotations

from analyzer.nodes import number_value, string_value
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.terms import STRING
from rewriter.meaning.deeds import Deeds

_EFFECTS = frozenset(
    {
        "await_expression",
        "yield_expression",
        "assignment_expression",
        "augmented_assignment_expression",
        "update_expression",
        "throw_statement",
        "spread_element",
    }
)


def declares_constant(statement: Node) -> bool:
    """Whether a statement names one literal, as in `const wanted = 3`."""
    value = _sole_value(statement)
    return value is not None and (number_value(value), string_value(value)) != (None, None)


def only_reads(deeds: Deeds, statement: Node) -> bool:
    """Whether a statement names one query's result, as in `const held =
    bot.inventory.count(id)`."""
    value = _sole_value(statement)
    return value is not None and only_queries(deeds, value)


def only_queries(deeds: Deeds, expression: Node) -> bool:
    changes = (node.type in _EFFECTS or "delete" in node.tokens for node in expression.walk())
    return deeds.effect(expression) in ("pure", "reads") and not any(changes)


def cannot_fail(deeds: Deeds, statement: Node) -> bool:
    """Whether a statement counts an item that the game has, and does nothing else."""
    value, found = _sole_value(statement), deeds.within(statement)
    if len(found) != 1 or found[0].node is not value or found[0].verb != "counts":
        return False
    return all(thing.label == STRING for thing in found[0].things) and bool(found[0].things)


def import_of(binding: Binding | None) -> Node | None:
    """The statement that loads this name from a module, which any function can repeat."""
    if binding is None or binding.kind != "const":
        return None
    around = binding.declarations[0].ancestors()
    statement = next((a for a in around if a.type.endswith(("declaration", "statement"))), None)
    if statement is None or statement.type != "lexical_declaration" or len(statement.children) > 1:
        return None
    value = statement.children[0]["value"]
    names = {node.text for node in value.walk() if node.type == "identifier"}
    return statement if names - {"bot"} == {"require"} else None


def _sole_value(statement: Node) -> Node | None:
    if statement.type != "lexical_declaration" or len(statement.children) > 1:
        return None
    declarator = statement.children[0]
    return declarator.field("value") if declarator["name"].type == "identifier" else None
