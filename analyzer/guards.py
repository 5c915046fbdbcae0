"""Whether code checks that a name exists before it uses it."""

from __future__ import annotations

from analyzer.nodes import operator, outermost, string_value, unwrap
from analyzer.tree import Node

_EXITS = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})


def is_typeof_guarded(use: Node) -> bool:
    """Whether a use is the operand of `typeof`, or is protected by such a test."""
    parent = outermost(use).parent
    if parent is not None and _is_typeof(parent, use.text):
        return True
    node = use
    for parent in use.ancestors():
        if _protects(parent, node, use.text):
            return True
        node = parent
    return False


def _protects(parent: Node, child: Node, name: str) -> bool:
    if parent.type in ("if_statement", "ternary_expression") and child.role != "condition":
        return _proves(parent["condition"], child.role == "consequence", name)
    if parent.type == "binary_expression" and child.role == "right":
        sign = operator(parent)
        return sign in ("&&", "||") and _proves(parent["left"], sign == "&&", name)
    if parent.type in ("statement_block", "program"):
        earlier = (other for other in parent.children if other.end <= child.start)
        return any(_leaves_without(statement, name) for statement in earlier)
    return False


def _leaves_without(statement: Node, name: str) -> bool:
    """Whether a statement exits if the name is missing: `if (typeof name !== "function")
    return;`."""
    if statement.type != "if_statement" or not _proves(statement["condition"], False, name):
        return False
    last = statement["consequence"]
    while last.type == "statement_block" and last.children:
        last = last.children[-1]
    return last.type in _EXITS


def _proves(test: Node, outcome: bool, name: str) -> bool:
    """Whether the name must exist when the test has this outcome."""
    test = unwrap(test)
    if test.type == "unary_expression" and operator(test) == "!":
        return _proves(test["argument"], not outcome, name)
    if test.type != "binary_expression":
        return False
    sign, sides = operator(test), (test["left"], test["right"])
    if sign in ("&&", "||"):
        both_known = outcome == (sign == "&&")
        return (any if both_known else all)(_proves(side, outcome, name) for side in sides)
    if sign not in ("==", "===", "!=", "!=="):
        return False
    equal = outcome == sign.startswith("=")
    return any(
        _is_typeof(unwrap(one), name) and equal != (string_value(other) == "undefined")
        for one, other in (sides, sides[::-1])
    )


def _is_typeof(node: Node, name: str) -> bool:
    if node.type != "unary_expression" or operator(node) != "typeof":
        return False
    return unwrap(node["argument"]).text == name
