"""What a callback is given, judged by the call that it is handed to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.hosts import types
from analyzer.nodes import key_name, outermost, parameters, property_name
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.atoms import NUMBER, UNKNOWN, Api, Value, of_type, union
from analyzer.values.members import elements

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

SEARCHES = frozenset({"filter", "find", "findIndex", "findLast", "findLastIndex", "some", "every"})
ITERATORS = SEARCHES | {"forEach", "map", "flatMap"}


def callback_argument(frame: Frame, function: Node, index: int) -> Value | None:
    place, key = _only_place(frame, function), None
    if place.role == "value" and place.parent and place.parent.type == "pair":
        key = key_name(place.parent["key"])
        place = place.parent.parent or place
    if place.parent is None or place.parent.type != "arguments" or place.parent.parent is None:
        return None
    callee, position = place.parent.parent.children[0], place.parent.children.index(place)
    match frame.value(callee):
        case (Api(signatures=signatures),):
            expected = [
                s.parameters[position].type for s in signatures if position < len(s.parameters)
            ]
            return union(_given(each, key, index) for each in expected)
    if key is None and position == 0 and callee.type == "member_expression":
        return _from_array(frame, callee, index)
    return None


def first_parameter(frame: Frame, function: Node) -> Binding | None:
    declared = parameters(function)
    return frame.inference.binding(declared[0].target) if declared else None


def _only_place(frame: Frame, function: Node) -> Node:
    """Where the function is written or, if it has a name that is used once, that use."""
    place = outermost(function)
    is_variable = place.parent is not None and place.parent.type == "variable_declarator"
    name = (place.parent if is_variable and place.parent else function).field("name")
    binding = frame.inference.binding(name) if name else None
    if binding is None or len(binding.references) != 1 or binding.scope.kind == "entry":
        return place
    return binding.references[0].node


def _given(expected: types.Type, key: str | None, index: int) -> Value:
    found: list[Value] = []
    for option in types.alternatives(expected):
        if key and isinstance(option, types.Options) and (inner := option.get(key)):
            found.append(_given(inner.type, None, index))
        elif not key and isinstance(option, types.Function) and index < len(option.parameters):
            found.append(of_type(option.parameters[index].type))
    return union(found)


def _from_array(frame: Frame, method: Node, index: int) -> Value | None:
    name = property_name(method)
    if name in ITERATORS and index > 0:
        return NUMBER + UNKNOWN
    if name in ITERATORS or name == "sort" or (name == "reduce" and index == 1):
        return elements(frame.value(method["object"]))
    return None
