"""Reads literals and keys, and refuses the spellings whose meaning is easily mistaken."""

from __future__ import annotations

from analyzer.equivalence.values import (
    FALSE,
    NULL,
    TRUE,
    UNDEFINED,
    Constant,
    not_understood,
    number,
    string,
)
from analyzer.nodes import fragment_value, number_value
from analyzer.tree import Node

_KEYWORDS = {"true": TRUE, "false": FALSE, "null": NULL, "undefined": UNDEFINED}
_NAMES = (
    "property_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
)
HOOKS = ("__proto__", "toString", "valueOf", "then")
"""The engine uses an object's members of these names unasked."""


def constant_of(node: Node) -> Constant | None:
    if node.type == "number":
        value = number_value(node) if len(node.text) < 100 else None
        if value is None:
            raise not_understood(node)
        return number(value)
    is_plain = all(part.type != "template_substitution" for part in node.children)
    if node.type in ("string", "template_string") and is_plain:
        return string("".join(map(text_in, node.children)))
    return _KEYWORDS.get(node.type)


def text_in(part: Node) -> str:
    """What a piece of a string or template stands for."""
    if part.type == "string_fragment":
        return part.text.replace("\r\n", "\n").replace("\r", "\n")
    if part.type != "escape_sequence" or part.text[1].isdigit():
        raise not_understood(part)
    return fragment_value(part)


def key_of(node: Node) -> Constant:
    if node.type not in (*_NAMES, "string"):
        raise not_understood(node)
    key = constant_of(node) or string(node.text)
    if key.text in HOOKS and node.role != "property":
        raise not_understood(node, f"key `{key.text}`")
    return key


def elements_of(array: Node) -> list[Node]:
    """The elements of an array or of its pattern, if it has no holes."""
    elements = array.children
    after = array.source.data[elements[-1].end : array.end] if elements else b""
    commas = max(len(elements) - 1, 0) + after.lstrip().startswith(b",")
    if array.tokens.count(",") != commas:
        raise not_understood(array, "array with holes")
    return elements
