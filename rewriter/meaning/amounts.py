"""The numbers that say how many of a thing are wanted."""

from __future__ import annotations

from analyzer.nodes import number_value, operator, outermost, property_name, unwrap
from analyzer.tree import Node
from rewriter.matching.outline import Outline

_AGAINST = ("<", "<=", ">", ">=", "===", "==", "-")


def is_amount(outline: Outline, number: Node) -> bool:
    return is_bound(outline, number) or all(_is_count(outline, u) for u in _uses(outline, number))


def is_bound(outline: Outline, number: Node) -> bool:
    """Whether a number is compared with how many things are held or have been found."""
    for use in _uses(outline, number):
        parent = use.parent
        if parent and parent.type == "binary_expression" and operator(parent) in _AGAINST:
            other = value_of(outline, next(each for each in parent.children if each is not use))
            deeds = outline.deeds.within(other)
            if property_name(other) == "length" or (deeds and deeds[0].verb == "counts"):
                return True
    return False


def value_of(outline: Outline, node: Node) -> Node:
    """For the name of a constant, what it was set to."""
    binding = outline.scopes.binding(unwrap(node))
    return unwrap((binding and not binding.reassigned and binding.initializer) or node)


def whole_number(outline: Outline, node: Node) -> int | None:
    value = value_of(outline, node)
    return int(value.text) if number_value(value) and value.text.isdecimal() else None


def _uses(outline: Outline, number: Node) -> list[Node]:
    """The number itself, or the uses of the constant that it is given to."""
    node = outermost(number)
    if node.parent and node.parent.type == "variable_declarator":
        binding = outline.scopes.declared.get(node.parent["name"])
        if binding and binding.references:
            return [outermost(use.node) for use in binding.references]
    return [node]


def _is_count(outline: Outline, node: Node) -> bool:
    around = next((each for each in node.ancestors() if each.type == "call_expression"), None)
    call = outline.deeds.call(around) if around else None
    return bool(call and call.role and call.given(call.role.count) is node)
