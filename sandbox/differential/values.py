"""The values that code spells out, and those of them that the other version lacks.

Coverage says nothing of these: a table is built, and a constant declared, even if nothing reads it.
"""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from operator import add, mul, sub, truediv

from analyzer.entries import Entry
from analyzer.nodes import (
    FUNCTIONS,
    key_name,
    number_value,
    operator,
    outermost,
    string_value,
    unwrap,
)
from analyzer.tree import Node
from sandbox.instrument import Instrumented

Place = tuple[str, ...]
"""The way from a statement down to a value: names start with `=`, keys with `.`, and positions in
an array with `[`."""

_FOLDS: dict[str, Callable[[float, float], float]] = {"+": add, "-": sub, "*": mul, "/": truediv}
_TABLES = ("object", "array")
_NAMED_BY = {
    "variable_declarator": "name",
    "assignment_expression": "left",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
}
_KEYED_BY = {"pair": "key", "field_definition": "property"}
_WHOLE_MEMBERS = ("shorthand_property_identifier", "method_definition")
_ENUM_MEMBER = re.compile(r"""static "(\D[^"]*)"=(?:(-?\d+)|["'](.*?)["']);(?=static |$)""")
_EXCERPT = 40
_RIVALS = 3
_NO_SUCH_VALUE = '"\\u2400"'


@dataclass(frozen=True)
class Value:
    """A literal, or any other expression that a table, a field or a top-level name holds."""

    part: Instrumented
    node: Node
    place: Place
    literal: Hashable | None
    rivals: tuple[str, ...] = ()
    """The code of the literals that the other version has in its place, the most alike first."""

    @property
    def spelling(self) -> Hashable:
        return self.literal or spelling(self.node)

    @property
    def excerpt(self) -> str:
        text = " ".join(self.node.text.split())
        return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"

    @property
    def keys(self) -> Place:
        """Where it stands in a table, whatever that is called."""
        return tuple(step for step in self.place if step[0] in ".[")

    @property
    def table(self) -> Place:
        """The place of the outermost table that holds it, if that has a name."""
        is_named = self.keys and self.place[0].startswith("=")
        return self.place[: self.place.index(self.keys[0])] if is_named else ()

    def stand_ins(self) -> Sequence[str]:
        """Code to put in its stead: what the other version has there, or else a near miss.

        A name in a table gives way to its neighbour, as a made-up one may crash code that only
        looks each name up.
        """
        node = self.node
        if self.rivals:
            return self.rivals
        if (number := _folded(node)) is not None:
            return f"({number + 1})", f"({number - 1})"
        if neighbour := _neighbour(node):
            return (neighbour.text,)
        if node.type == "string_fragment":
            return (f"{node.text}~",)
        if (text := string_value(node)) is not None:
            return (json.dumps(text[:-1] + ("^" if text.endswith("~") else "~")),)
        if node.type in _WHOLE_MEMBERS:
            return (f"{json.dumps(self.place[-1][1:])}:{_NO_SUCH_VALUE}",)
        opposites = {"true": "false", "false": "true", "regex": "/(?!)/"}
        return (opposites.get(node.type, _NO_SUCH_VALUE),)


def values_in(part: Instrumented) -> Iterator[Value]:
    done = 0
    for node in part.entry.source.nodes:
        if node.index < done or node.role in ("key", "source"):
            continue
        if (literal := literal_of(node)) is not None:
            done = node.stop
            yield Value(part, node, _place(node), literal)
        elif _is_held(node):
            yield Value(part, node, _place(node), None)


def lacking(ours: Sequence[Value], theirs: Sequence[Value]) -> Iterator[Value]:
    """Our values that they have nowhere, have replaced, or lack at that key of a table."""
    own, others = _unmatched(ours, theirs), _unmatched(theirs, ours)
    literals = {value.literal for value in theirs}
    entries = {(value.keys, value.spelling) for value in theirs}
    tables = {value.table for value in theirs} - {(), ("=module.exports",)}
    replacing: dict[Place, list[Value]] = defaultdict(list)
    for value in others:
        replacing[_slot(value)].append(value)
    for value in own:
        rivals = [each for each in replacing[_slot(value)] if each.spelling != value.spelling]
        is_replaced = any(bool(each.literal) == bool(value.literal) for each in rivals)
        is_there = (
            (value.keys, value.literal) in entries if value.keys else value.literal in literals
        )
        if is_replaced or value.table in tables or (value.literal and not is_there):
            yield _against(value, rivals)


def enum_members(entry: Entry) -> Iterator[tuple[str, str, str]]:
    """The enum, the name and the value of each member, which are not in the tree."""
    for node in entry.source.of_type("class_declaration"):
        for edit in entry.source.erased.implied:
            if edit.start == node.end - 1:
                found = _ENUM_MEMBER.findall(edit.text)
                yield from ((node["name"].text, name, f"{a}{b}") for name, a, b in found)


def literal_of(node: Node) -> Hashable | None:
    """The kind and the value of a literal, however it is spelt."""
    if node.type == "parenthesized_expression":
        return None
    if (number := _folded(node)) is not None:
        return "number", number
    if (text := string_value(node)) is not None:
        return "string", text
    if node.type == "string_fragment":
        return "string", node.text
    return (node.type, node.text) if node.type in ("regex", "true", "false", "number") else None


def spelling(node: Node) -> Hashable:
    """An expression without its layout. A function's code is left to the probes."""
    if node.type in FUNCTIONS or node.type in ("class", "class_declaration"):
        return "code"
    parts = tuple(map(spelling, node.children))
    tokens = tuple(token for token in node.tokens if token != ",")
    return literal_of(node) or ((tokens, parts) if parts else node.text)


def _unmatched(ours: Sequence[Value], theirs: Sequence[Value]) -> list[Value]:
    """Our values of which they have fewer in the same place."""
    here, there = (Counter((v.place, v.spelling) for v in side) for side in (ours, theirs))
    surplus = here - there
    return [value for value in ours if (value.place, value.spelling) in surplus]


def _slot(value: Value) -> Place:
    """Any regular expression may be the rewrite of any other."""
    return ("regex",) if value.node.type == "regex" else value.place


def _against(value: Value, rivals: Sequence[Value]) -> Value:
    """The value with its rivals, less those that have only changed places within its array."""
    if not value.literal:
        return value
    holder = value.node.parent
    moved = {None, *map(literal_of, holder.children if holder and holder.type == "array" else ())}
    alike = (r for r in rivals if r.node.type == value.node.type and r.literal not in moved)
    texts = dict.fromkeys(each.node.text for each in alike)
    return replace(value, rivals=tuple(get_close_matches(value.node.text, texts, _RIVALS, 0)))


def _neighbour(node: Node) -> Node | None:
    """Another entry of the same table, and of the same kind."""
    table = node.parent.parent if node.parent and node.parent.type == "pair" else node.parent
    if table is None or table.type not in _TABLES or node.type in _WHOLE_MEMBERS:
        return None
    entries = (each["value"] if each.type == "pair" else each for each in table.children)
    return next((e for e in entries if e.type == node.type and spelling(e) != spelling(node)), None)


def _folded(node: Node) -> float | None:
    node = unwrap(node)
    if node.type != "binary_expression" or operator(node) not in _FOLDS:
        return number_value(node)
    right = _folded(node["right"])
    left = _folded(node["left"]) if right else None
    return None if left is None or right is None else _FOLDS[operator(node)](left, right)


def _is_held(node: Node) -> bool:
    """Whether a node is an entry of a table, or the value of a field or a top-level name."""
    whole = outermost(node)
    holder = whole.parent
    if holder is None or node.type in (*_TABLES, "parenthesized_expression", "pair"):
        return False
    if holder.type == "variable_declarator" and whole.role == "value":
        above = {each.type for each in holder.ancestors()}
        return above.isdisjoint(FUNCTIONS) and node.type not in FUNCTIONS
    return holder.type in _TABLES or (holder.type in _KEYED_BY and whole.role == "value")


def _place(node: Node) -> Place:
    steps = []
    while (holder := node.parent) and holder.type not in ("statement_block", "program"):
        steps.append(_step(node, holder))
        if holder.type.endswith(("_statement", "_declaration")) or holder.type in FUNCTIONS:
            break
        node = holder
    return tuple(step for step in reversed(steps) if step)


def _step(node: Node, holder: Node) -> str:
    """What sets a node apart within its parent."""
    if holder.type in _NAMED_BY:
        return f"={_squeezed(holder[_NAMED_BY[holder.type]])}"
    if holder.type in _KEYED_BY:
        return f".{_key(holder[_KEYED_BY[holder.type]])}"
    if holder.type == "object" and node.type in _WHOLE_MEMBERS:
        return f".{_key(node.field('name') or node)}"
    if holder.type == "array":
        return f"[{holder.children.index(node)}"
    if holder.type == "arguments" and holder.parent:
        callee = holder.parent.children[0]
        return f"({(callee.field('property') or callee).text} {holder.children.index(node)}"
    if holder.type in ("binary_expression", "ternary_expression", "subscript_expression"):
        beside = next(each for each in holder.children if each is not node)
        return f"{node.role} {holder.tokens} {_squeezed(beside)}"
    return holder.type if holder.type in ("return_statement", "switch_case") else ""


def _key(key: Node) -> str:
    return key_name(key) or _squeezed(key)


def _squeezed(node: Node) -> str:
    return re.sub(r"\s", "", node.text)
