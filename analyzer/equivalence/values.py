"""The values that a proof computes with. Two that are equal are the same value when code runs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from analyzer.hosts.types import Basic, Declaration, Instance, OneOf, alternatives
from analyzer.tree import Node

_LARGEST_TERM = 200


class UnknownError(Exception):
    """The proof cannot go on. The message says why."""


def not_understood(node: Node, what: str = "") -> UnknownError:
    what = what or node.type.replace("_", " ")
    return UnknownError(f"the validator does not follow the {what} at line {node.line}")


ANYTHING = Declaration("")
PRIMITIVE = Declaration(
    "", OneOf((Basic("null"), Basic("boolean"), Basic("number"), Basic("string")))
)
OBJECT = Declaration("", Instance("an object that the skill made"))


class Constant(NamedTuple):
    """A number's text is Python's `repr` of the float, which tells 0 from -0."""

    kind: str
    text: str

    @property
    def about(self) -> Declaration:
        return PRIMITIVE


@dataclass(frozen=True, eq=False, slots=True)
class Symbol:
    """Any value that fits `about`, such as an argument or what a call gave."""

    about: Declaration = ANYTHING


@dataclass(frozen=True, slots=True)
class Term:
    """A computation that cannot fail and gives the same whenever it is done."""

    operator: str
    operands: tuple[Value, ...]
    about: Declaration = field(default=PRIMITIVE, compare=False)
    size: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        size = 1 + sum(each.size if isinstance(each, Term) else 1 for each in self.operands)
        if size > _LARGEST_TERM:
            raise UnknownError("an expression grows too large for a proof")
        object.__setattr__(self, "size", size)


Value: TypeAlias = Constant | Symbol | Term
Facts: TypeAlias = Mapping[Value, bool]
"""Whether each value is truthy, as the branches taken so far have shown."""

UNDEFINED, NULL = Constant("undefined", "undefined"), Constant("null", "null")
TRUE, FALSE = Constant("boolean", "true"), Constant("boolean", "false")


def number(value: float) -> Constant:
    return Constant("number", repr(float(value)))


def string(text: str) -> Constant:
    return Constant("string", text)


def boolean(value: bool) -> Constant:
    return TRUE if value else FALSE


def is_primitive(value: Value) -> bool:
    return value.about is PRIMITIVE or all(
        isinstance(each, Basic) and each.kind not in ("any", "void")
        for each in alternatives(value.about.type)
    )


def truth(value: Value, facts: Facts) -> bool | None:
    """Whether a value is truthy, or None if it may be either."""
    if isinstance(value, Constant):
        if value.kind == "number":
            return value.text not in ("0.0", "-0.0", "nan")
        return bool(value.text) if value.kind == "string" else value == TRUE
    return True if value.about is OBJECT else facts.get(value)
