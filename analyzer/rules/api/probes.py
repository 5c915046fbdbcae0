"""Ways in which code allows for a member or a row that may be missing."""

from __future__ import annotations

from typing import Literal

from analyzer.dependence import question
from analyzer.entries import ASSIGNMENTS
from analyzer.nodes import operator, outermost, property_name, string_value
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.atoms import Atom, kind_of, present, shape_of
from analyzer.values.consumers import consumer, consumers
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS
from analyzer.values.operators import EQUALITIES

Lenience = Literal["probe", "fallback"]
"""A probe asks whether the thing exists before using it. A fallback does without it."""
_THINGS = ("Block", "Item", "Entity", "Vec3")


def lenience(facts: Facts, access: Node, name: str) -> Lenience | None:
    role, node = consumer(access)
    parent = node.parent
    if parent is None or "typeof" in parent.tokens or _is_guarded(facts, access, name):
        return "probe"
    if _is_compared_with_nothing(parent):
        return "probe"
    if role in ("tested", "fallback") and _guards_a_use(facts, access, name):
        return "probe"
    if role == "fallback" or node is not outermost(access) or parent.field("optional_chain"):
        return "fallback"
    return _through_variable(facts, access) if role == "kept" else None


def _is_compared_with_nothing(parent: Node) -> bool:
    if parent.type != "binary_expression" or operator(parent) not in EQUALITIES:
        return False
    return any(side.type in ("undefined", "null") for side in parent.children)


def _is_guarded(facts: Facts, access: Node, name: str) -> bool:
    """A test on the way here has asked for the same member."""
    return any(
        _asks_in_vain(facts, node, name) or (node.type == "string" and string_value(node) == name)
        for test, _ in facts.control.conditions(access)
        if not test.type.startswith("switch")
        for node in test.walk()
    )


def _asks_in_vain(facts: Facts, node: Node, name: str) -> bool:
    """Whether the node reads a member of this name from something that may lack it."""
    if property_name(node) != name:
        return False
    owners = present(facts.value(node["object"]))
    return not owners or not all(_has(facts, owner, name) for owner in owners)


def _has(facts: Facts, owner: Atom, name: str) -> bool:
    is_standard = name in STANDARD_MEMBERS.get(kind_of(owner) or "", ())
    return is_standard or facts.host.member(shape_of(owner) or "", name) is not None


def _guards_a_use(facts: Facts, access: Node, name: str) -> bool:
    others = facts.inference.entries[access.source].source.of_type("member_expression")
    return any(
        test.contains(access)
        for other in others
        if other is not access and _asks_in_vain(facts, other, name)
        for test, _ in facts.control.conditions(other)
    )


def _through_variable(facts: Facts, access: Node) -> Lenience | None:
    roles = consumers(facts.inference.entries[access.source].scopes, access)
    role, node = roles[0]
    is_asked = node.parent is not None and "typeof" in node.parent.tokens
    return "fallback" if is_asked or (role in ("tested", "fallback") and len(roles) > 1) else None


def is_assigned_anywhere(facts: Facts, owner: Atom, name: str) -> bool:
    """Whether some skill or helper may give such an object a member of this name."""
    given = _sorts_given(facts.program, name)
    # A `name` or a `position` is given to all manner of the library's own objects.
    is_common = any(facts.host.member(shape, name) for shape in _THINGS)
    return _sort_of(owner) in given or (None in given and not is_common)


@question
def _sorts_given(program: Program, name: str) -> list[str | None]:
    sorts = {
        _sort_of(atom)
        for entry in program.assigners(name)
        for assignment in entry.source.of_type(*ASSIGNMENTS)
        if property_name(assignment["left"]) == name
        for atom in Facts.of(program, entry).value(assignment["left"]["object"])
    }
    return sorted(sorts, key=str)


def _sort_of(atom: Atom) -> str | None:
    return shape_of(atom) or kind_of(atom)
