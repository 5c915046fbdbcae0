"""The values of literals, and the joining of strings."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from analyzer.nodes import fragment_value, key_name, number_value, string_value
from analyzer.tree import Node
from analyzer.values.atoms import (
    MAX_ATOMS,
    UNKNOWN,
    Atom,
    Closure,
    Constant,
    Hosted,
    Items,
    Nothing,
    Record,
    Text,
    Value,
    derived,
    doubted,
    present,
    union,
    vague,
)
from analyzer.values.members import elements

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

MAX_TEXT = 200


def string(_: Frame, node: Node) -> Value:
    return (Constant(string_value(node) or "", origin=node),)


def number(_: Frame, node: Node) -> Value:
    value = number_value(node)
    return UNKNOWN if value is None else (Constant(value, origin=node),)


def boolean(_: Frame, node: Node) -> Value:
    return (Constant(node.type == "true", origin=node),)


def nothing(_: Frame, node: Node) -> Value:
    return (Nothing(node.type, origin=node),)


def closure(_: Frame, node: Node) -> Value:
    return (Closure(node, origin=node),)


def template(frame: Frame, node: Node) -> Value:
    value: Value = (Constant("", origin=node),)
    for part in node.children:
        if part.type == "template_substitution":
            if prose := as_prose(value, node):
                return prose
            value = joined(value, frame.value(part.children[0]), node)
        else:
            value = joined(value, (Constant(fragment_value(part)),), node)
    return value


def as_prose(start: Value, node: Node) -> Value | None:
    """The value of a text whose start has a space: it is a message, so the rest is dropped."""
    if len(start) != 1 or not isinstance(atom := start[0], Constant | Text):
        return None
    if isinstance(atom, Text):
        return start
    return derived((Text(text, origin=node),), atom) if " " in (text := _as_text(atom)) else None


def joined(left: Value, right: Value, node: Node) -> Value:
    """The concatenations. If both sides vary they may go in step, so none is sure to arise."""
    if len(left) * len(right) > MAX_ATOMS:
        right = vague(UNKNOWN, right)
    pieces = union(_joined(one, other, node) for one in left for other in right)
    distinct = tuple({_identity(atom): atom for atom in pieces}.values())
    several = all(_varies(side) for side in (left, right)) and len(left) + len(right) > 2
    return vague(doubted(distinct) if several else distinct, left, right)


def _varies(side: Value) -> bool:
    return sum(isinstance(atom, Constant) for atom in side) > 1 or any(atom.via for atom in side)


def _identity(atom: Atom) -> object:
    return (atom.prefix, atom.via, atom.sure) if isinstance(atom, Text) else atom


def _joined(left: Atom, right: Atom, node: Node) -> Value:
    if isinstance(left, Text):
        return (left,)
    if not isinstance(left, Constant):
        return (Text("", origin=node, sure=left.sure or not isinstance(left, Nothing)),)
    start = _as_text(left)
    if isinstance(right, Constant) and len(start) < MAX_TEXT:
        return derived((Constant(start + _as_text(right), origin=node),), left, right)
    if isinstance(right, Text) and not start:
        return (right,)
    return derived((Text(start, origin=node),), left)


def _as_text(atom: Constant) -> str:
    return str(atom.value).lower() if isinstance(atom.value, bool) else str(atom.value)


def array(frame: Frame, node: Node) -> Value:
    values = tuple(
        elements(frame.value(child.children[0]))
        if child.type == "spread_element"
        else _as_listed(frame.value(child), child)
        for child in node.children
    )
    spreads = any(child.type == "spread_element" for child in node.children)
    return (Items(values, exact=not spreads and not has_holes(node), origin=node),)


def _as_listed(value: Value, element: Node) -> Value:
    """The value of a list's element, marked as written there so that a loop surely meets it."""
    match present(value):
        case (Hosted(origin=None) as only,):
            return tuple(replace(only, origin=element) if atom is only else atom for atom in value)
    return value


def has_holes(array: Node) -> bool:
    """Whether an array has holes, as in `[, second]`, so that its children do not tell their
    places."""
    if not array.children:
        return "," in array.tokens
    ending = array.source.data[array.children[-1].end : array.end]
    return array.tokens.count(",") - ending.count(b",") >= len(array.children)


def record(frame: Frame, node: Node) -> Value:
    fields: dict[str, Value] = {}
    keys: dict[str, Node] = {}
    exact = True
    for child in node.children:
        key = child.field("key") or child.field("name") or child
        name = None if child.type == "spread_element" else _key(frame, key)
        if name is None:
            exact = False
            if child.type == "spread_element":
                fields = {name: doubted(value) + UNKNOWN for name, value in fields.items()}
            continue
        fields[name], keys[name] = _field(frame, child), key
    return (Record(fields, keys, exact, origin=node),)


def _key(frame: Frame, key: Node) -> str | None:
    if key.type != "computed_property_name":
        return key_name(key)
    match frame.value(key.children[0]):
        case (Constant(str(name)),):
            return name
    return None


def _field(frame: Frame, child: Node) -> Value:
    if child.type != "method_definition":
        return frame.value(child.field("value") or child)
    is_accessor = "get" in child.tokens or "set" in child.tokens
    return UNKNOWN if is_accessor else closure(frame, child)
