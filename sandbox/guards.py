"""Finds where a skill checks that a part of its host is there, as in `if (!bot.entity) throw …`.

The sandbox's host lacks nothing, so the code behind such a check runs only if a world makes the
check itself fail.
"""

from __future__ import annotations

from analyzer.bots import is_used_as_bot
from analyzer.entries import Entry
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from analyzer.nodes import operator, unwrap
from analyzer.tree import Node

_ACCESSES = ("member_expression", "subscript_expression")
ROW = "mcData"
"""The label of a row of the game's data, to which the run adds the row's name."""


def presence_checks(entry: Entry) -> dict[Node, str]:
    """Each tested expression, with a label for what it tests. A `typeof` is taken whole."""
    source = entry.source
    tests = source.of_type("if_statement", "ternary_expression")
    pending = [test["condition"] for test in tests]
    checks: dict[Node, str] = {}
    while pending:
        node = unwrap(pending.pop())
        sign = operator(node) if node.type in ("unary_expression", "binary_expression") else None
        if sign in ("!", "&&", "||"):
            pending += node.children
        elif sign in ("===", "!==", "==", "!="):
            pending += (side for side in map(unwrap, node.children) if side.tokens == ("typeof",))
        elif label := _label(entry, unwrap(node["argument"]) if sign == "typeof" else node):
            checks[node] = label
    return checks


def _label(entry: Entry, node: Node) -> str | None:
    if node.type == "identifier":
        binding = entry.scopes.binding(node)
        if binding is None or node.text in ("mcData", "Vec3"):
            return node.text
        if _is_bot(entry, node):
            return "bot"
        value = None if binding.reassigned else binding.initializer
        return ROW if value and _is_row(unwrap(value)) else None
    if _is_row(node):
        return ROW
    path = "".join(node.text.replace("?.", ".").split())
    is_member = node.type == "member_expression" and path.replace(".", "").isidentifier()
    root = next((each for each in node.walk() if each.type == "identifier"), None)
    if not (is_member and root and path.startswith(f"{root.text}.") and _is_bot(entry, root)):
        return None
    return f"bot.{path.partition('.')[2]}"


def _is_bot(entry: Entry, name: Node) -> bool:
    """Instrumented code serves every host, so a parameter is judged by the default host's bot."""
    if name.text == "bot":
        return True
    binding = entry.scopes.binding(name)
    if binding is None or binding.kind != "parameter":
        return False
    uses = (use.node for use in binding.references)
    return is_used_as_bot(profile(HostSettings()), binding.name, uses)


def _is_row(node: Node) -> bool:
    table = node["object"] if node.type in _ACCESSES else None
    return table is not None and table.type in _ACCESSES and table["object"].text == "mcData"
