"""Finds code that breaks what every proof assumes, so that no proof is tried on it.

A proof takes names to mean what their scopes say, a read to have no effect, and a function to show
only what it does.
"""

from __future__ import annotations

from functools import lru_cache

from analyzer.entries import Entry
from analyzer.equivalence.literals import HOOKS
from analyzer.equivalence.names import LibraryFunction, meaning, outer_names
from analyzer.equivalence.values import UnknownError, not_understood
from analyzer.nodes import FUNCTIONS, key_name, parameters, property_name, unwrap
from analyzer.program import Program
from analyzer.scopes import Scopes
from analyzer.tree import Node

_NAMES = frozenset({"eval", "await", "undefined", "Function", "Proxy", "Reflect", "Symbol"})
_MEMBERS = frozenset(
    {"defineProperty", "defineProperties", "__defineGetter__", "prototype", "stack", "callee"}
)
_DECLARING_ROLES = ("name", "parameter")


def check_entry(program: Program, entry: Entry) -> None:
    """Raises `UnknownError` for an entry about which nothing may be proved."""
    if entry.source.problems:
        raise UnknownError(f"{entry.name} has a syntax error")
    if entry.skill.form != "script":
        raise UnknownError(f"{entry.name} is not a script, and only scripts are proved")
    if oddity := _first_oddity(entry.scopes):
        raise not_understood(*oddity)
    for binding in entry.scopes.top.bindings.values():
        meaning(program, entry, binding.declarations[0])


def passes_the_bot(program: Program, entry: Entry) -> bool:
    """Whether an entry gives the bot to each function of the library whose first parameter is
    `bot`."""

    def is_passed(name: Node) -> bool:
        found, user = meaning(program, entry, name), name.parent
        if not isinstance(found, LibraryFunction) or found.is_supplied or user is None:
            return True
        if [each.name for each in parameters(found.function)[:1]] != ["bot"]:
            return True
        if name.role != "function":
            return user.type == "unary_expression"
        return [each.text for each in user["arguments"].children[:1]] == ["bot"]

    names = outer_names(entry, entry.source.root)
    return program.memo(("passes the bot", entry), lambda: all(map(is_passed, names)))


@lru_cache(maxsize=4096)
def _first_oddity(scopes: Scopes) -> tuple[Node, str] | None:
    described = ((node, _oddity(node, scopes)) for node in scopes.top.node.walk())
    return next((each for each in described if each[1]), None)


def _oddity(node: Node, scopes: Scopes) -> str:
    """What is odd about the node, or nothing."""
    match node.type:
        case "with_statement":
            return "`with`"
        case "expression_statement" if node.children[0].type == "string":
            return "directive"
        case "undefined" if node.role in _DECLARING_ROLES:
            return "name `undefined`"
        case "method_definition" if not {"get", "set"}.isdisjoint(node.tokens):
            return "accessor"
        case "method_definition" | "pair" if (key := key_name(node.children[0])) in HOOKS:
            return f"key `{key}`"
        case "member_expression" | "subscript_expression" if property_name(node) in _MEMBERS:
            return f"member `{property_name(node)}`"
        case "assignment_expression" if _sets_a_method(node, scopes):
            return "replaced method"
        case "property_identifier":
            return "escaped name" * ("\\" in node.text)
        case kind if "identifier" in kind and ("\\" in node.text or node.text in _NAMES):
            return f"name `{node.text}`"
    return ""


def _sets_a_method(assignment: Node, scopes: Scopes) -> bool:
    target, value = unwrap(assignment["left"]), unwrap(assignment["right"])
    binding = scopes.binding(value) if value.type == "identifier" else None
    is_function = value.type in FUNCTIONS or bool(binding and binding.function)
    is_member = target.type in ("member_expression", "subscript_expression")
    return is_member and (is_function or property_name(target) in HOOKS)
