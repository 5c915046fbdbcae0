"""What the tests on the way to a use leave of a variable's value."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from analyzer.nodes import operator, property_name, unwrap
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.atoms import (
    Atom,
    Text,
    Unknown,
    Value,
    doubted,
    kind_of,
    number_of,
    present,
    union,
)
from analyzer.values.control import Condition
from analyzer.values.reaching import writes_of

if TYPE_CHECKING:
    from analyzer.values.frames import Frame, Inference

_NAMES = frozenset({"identifier", "shorthand_property_identifier"})
_SOURCES = frozenset({"variable_declarator", "assignment_expression", "for_in_statement"})
_RECIPE_BOOKS = ("recipes", "recipesAll")
_MAX_WRITES = 8
_MAX_INVOLVED = 64
_ABSENT = frozenset({"null", "undefined", "0", "-1", "false", '"undefined"', "'undefined'"})


def needs_narrowing(value: Value) -> bool:
    """Whether tests could rule out some of the value: literals, arguments or mixed kinds."""
    if any(atom.via or (atom.origin and kind_of(atom) in ("string", "object")) for atom in value):
        return True
    # Counters start at 0 or 1, and are too many to be worth it.
    if any(number_of(atom) not in (None, 0, 1) for atom in value):
        return True
    return len(value) > 1 and len({kind_of(atom) for atom in value} - {None, "null"}) > 1


def narrowed(
    frame: Frame, binding: Binding, value: Value, conditions: Iterable[Condition]
) -> Value:
    """A variable's value, less whatever fails one of the tests that depend on the variable."""
    several = sum(atom.origin is not None for atom in present(value)) > 1
    for condition in conditions:
        if binding in involved(frame.inference, condition.test):
            value = union(
                frame.remember(
                    (atom, condition, binding, several),
                    partial(_surviving, frame, binding, atom, condition, several),
                )
                for atom in value
            )
    return value


def _surviving(
    frame: Frame, binding: Binding, atom: Atom, condition: Condition, several: bool
) -> Value:
    if isinstance(atom, Unknown | Text):
        return (atom,)
    holds = frame.assuming(binding, (atom,)).holds(condition)
    may_sift = holds is None and (several or atom.via)
    if may_sift and (not _finds_lack(condition) or _asks_for_recipes(frame, condition.test)):
        return doubted((atom,))
    return () if holds is False else (atom,)


def _finds_lack(condition: Condition) -> bool:
    """Whether the outcome says that a thing is absent or too few, which proves no name valid."""
    test = condition.test
    if test.type == "call_expression" or test.type.startswith("switch"):
        return False
    if test.type != "binary_expression":
        return not condition.outcome
    sign = operator(test)
    if sign in ("<", "<=", ">", ">="):
        return condition.outcome == (sign[0] == "<")
    is_equal = condition.outcome == (sign[0] == "=")
    return sign[-1] == "=" and is_equal and unwrap(test["right"]).text in _ABSENT


def _asks_for_recipes(frame: Frame, test: Node) -> bool:
    """Whether the test depends on a recipe lookup, whose failure does tell names apart."""
    sources = (node for each in involved(frame.inference, test) for node in _sources(each))
    return any(property_name(n) in _RECIPE_BOOKS for root in (test, *sources) for n in root.walk())


def involved(inference: Inference, test: Node) -> frozenset[Binding]:
    """The variables that a test reads, those they were made from, and those unpacked with them."""
    if test not in inference.involved:
        is_case = test.type.startswith("switch")
        pending = [
            next(a for a in test.ancestors() if a.role != "body")["value"] if is_case else test
        ]
        found: set[Binding] = set()
        while pending and len(found) < _MAX_INVOLVED:
            for binding in _bindings_in(inference, pending.pop(0)):
                if binding not in found:
                    found.add(binding)
                    pending += _sources(binding)
        inference.involved[test] = frozenset(found)
    return inference.involved[test]


def _bindings_in(inference: Inference, root: Node) -> list[Binding]:
    names = (n for n in root.walk() if n.type in _NAMES or n.type.endswith("identifier_pattern"))
    return [binding for name in names if (binding := inference.binding(name))]


def _sources(binding: Binding) -> list[Node]:
    found = []
    for write in writes_of(binding)[:_MAX_WRITES]:
        whole = next(a for a in write.ancestors() if not a.type.endswith("pattern"))
        if whole.type in _SOURCES:
            found += [child for child in whole.children if child.role != "body"]
    return found
