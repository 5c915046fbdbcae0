"""Declarations that change nothing, so that their order among each other does not matter."""

from __future__ import annotations

from functools import lru_cache

from analyzer.nodes import number_value, property_name, string_value, unwrap
from analyzer.scopes import Binding
from analyzer.tree import Node

_QUERIES = frozenset(
    {
        *("count", "findInventoryItem", "items", "emptySlotCount"),
        *("findBlock", "findBlocks", "blockAt", "nearestEntity"),
        *("offset", "floored", "plus", "minus", "distanceTo"),
        *("ceil", "min", "max", "includes", "startsWith", "endsWith"),
    }
)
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
    """As in `const wanted = 3`."""
    value = _sole_value(statement)
    return value is not None and (number_value(value), string_value(value)) != (None, None)


@lru_cache(maxsize=65536)
def only_reads(statement: Node) -> bool:
    """As in `const held = bot.inventory.count(id)`."""
    value = _sole_value(statement)
    return value is not None and only_queries(value)


def only_queries(expression: Node) -> bool:
    return not any(map(_has_effect, expression.walk()))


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


def _has_effect(node: Node) -> bool:
    if node.type == "call_expression":
        return property_name(unwrap(node["function"])) not in _QUERIES
    if node.type == "new_expression":
        return node["constructor"].text != "Vec3"
    return node.type in _EFFECTS or "delete" in node.tokens
