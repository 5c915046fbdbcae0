"""A value is the tuple of things that an expression may be. Each of them is an atom.

The empty tuple means that the expression is never reached.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from analyzer.hosts import types
from analyzer.tree import Node

MAX_ATOMS = 128


@dataclass(eq=False, slots=True, kw_only=True)
class Atom:
    """Atoms are shared, so none is changed once it is made."""

    origin: Node | None = None
    """Where it is written. What the host gives has no origin."""
    via: Node | None = None
    """The argument by which the skill under lint handed it to another function."""
    sure: bool = True
    """False if a test that cannot be decided may keep it from getting here."""


Value: TypeAlias = tuple[Atom, ...]


@dataclass(eq=False, slots=True)
class Unknown(Atom):
    open: bool = False
    """It depends on a parameter, so a caller may know more."""
    path: str = ""
    """Of a global without a contract, or a member of one: `Math.random`."""


@dataclass(eq=False, slots=True)
class Nothing(Atom):
    spelling: str = "undefined"


@dataclass(eq=False, slots=True)
class Constant(Atom):
    value: str | float | bool


@dataclass(eq=False, slots=True)
class Text(Atom):
    """A string of which only the start is known."""

    prefix: str


@dataclass(eq=False, slots=True)
class Fraction(Atom):
    """A number that is all but never whole, such as `Math.random() * 2 - 1`."""

    bounds: tuple[float, float] | None = None
    """It takes any value between these two."""


@dataclass(eq=False, slots=True)
class Hosted(Atom):
    """Something known by its type in the host's profile."""

    type: types.Basic | types.Choice | types.Instance | types.TableOf
    subject: str = ""
    """The name in the game of a row of `mcData` or its id; the path of a table."""
    parts: tuple[Value, ...] = ()
    """The arguments that it was constructed from."""


@dataclass(eq=False, slots=True)
class Api(Atom):
    """A function of the host."""

    name: str
    signatures: tuple[types.Function, ...]
    effect: types.Effect = "acts"
    role: types.Role | None = None


@dataclass(eq=False, slots=True)
class Closure(Atom):
    """A function of the library, or of the user's helper files."""

    node: Node


@dataclass(eq=False, slots=True)
class Items(Atom):
    """An array or a set."""

    elements: tuple[Value, ...]
    exact: bool = False
    """It holds just these, in this order."""


@dataclass(eq=False, slots=True)
class Record(Atom):
    """A plain object."""

    fields: Mapping[str, Value]
    keys: Mapping[str, Node] = field(default_factory=dict)
    exact: bool = False
    """It has no other field."""


@dataclass(eq=False, slots=True)
class Promise(Atom):
    result: Callable[[], Value]
    """Worked out on demand, since most results are never looked at."""


UNKNOWN: Value = (Unknown(),)
OPEN: Value = (Unknown(open=True),)
STRING: Value = (Hosted(types.Basic("string")),)
NUMBER: Value = (Hosted(types.Basic("number")),)
BOOLEAN: Value = (Hosted(types.Basic("boolean")),)
UNDEFINED: Value = (Nothing(),)


def union(values: Iterable[Value]) -> Value:
    atoms: Value = ()
    for value in values:
        atoms = tuple(dict.fromkeys(atoms + value)) if atoms else value
        if len(atoms) > MAX_ATOMS:
            return atoms[:MAX_ATOMS] + UNKNOWN
    return atoms


def of_type(type_: types.Type, name: str = "") -> Value:
    """What the host gives where its profile says `type_`. `name` is how messages call it."""
    if not isinstance(type_, (types.OneOf, types.Function)):
        return (_atom(type_, name),)
    options = types.alternatives(type_)
    signatures = tuple(each for each in options if isinstance(each, types.Function))
    others = tuple(_atom(each, name) for each in options if not isinstance(each, types.Function))
    return (Api(name, signatures), *others) if signatures else others


def declared(declaration: types.Declaration, name: str) -> Value:
    """The value of one of the host's declarations, with its effect and role if it is a function."""
    return tuple(
        replace(atom, effect=declaration.effect, role=declaration.role)
        if isinstance(atom, Api)
        else atom
        for atom in of_type(declaration.type, name)
    )


def _atom(type_: types.Type, name: str) -> Atom:
    match type_:
        case types.Basic("any"):
            return UNKNOWN[0]
        case types.Basic("null"):
            return Nothing("null", sure=False)
        case types.Basic("void") | types.TableOf():
            return Hosted(type_, name)
        case types.Basic() | types.Choice() | types.Instance():
            return Hosted(type_)
        case types.ArrayOf(element):
            return Items((of_type(element),))
        case types.PromiseOf(result):
            return Promise(lambda: of_type(result, name))
        case types.Options(keys):
            return Record({key.name: of_type(key.type, key.name) for key in keys})
    return UNKNOWN[0]


def derived(value: Value, *sources: Atom) -> Value:
    """What is taken or made from other atoms inherits their blame and their doubt."""
    for source in sources:
        if source.via is not None or not source.sure:
            value = tuple(
                replace(atom, via=atom.via or source.via, sure=atom.sure and source.sure)
                for atom in value
            )
    return value


def doubted(value: Value) -> Value:
    return tuple(replace(atom, sure=False) if atom.sure else atom for atom in value)


def is_open(value: Value, depth: int = 3) -> bool:
    """Whether the value, or something in it, depends on a parameter."""
    for atom in value:
        if isinstance(atom, Unknown):
            if atom.open:
                return True
        elif depth and any(is_open(inner, depth - 1) for inner in contents(atom)):
            return True
    return False


def contents(atom: Atom) -> Iterable[Value]:
    if isinstance(atom, Items):
        return atom.elements
    if isinstance(atom, Record):
        return atom.fields.values()
    return atom.parts if isinstance(atom, Hosted) else ()


def vague(result: Value, *operands: Value) -> Value:
    """A result that could not be worked out stays open if one of its operands is."""
    return result + OPEN if any(map(is_open, operands)) else result


def present(value: Value) -> Value:
    """Without null and undefined."""
    if len(value) == 1:
        return () if isinstance(value[0], Nothing) else value
    return tuple(atom for atom in value if not isinstance(atom, Nothing))


def is_promise(value: Value) -> bool:
    atoms = present(value)
    return bool(atoms) and all(isinstance(atom, Promise) for atom in atoms)


def is_never_number(value: Value) -> bool:
    """It is an object or a function of the host, or a list."""
    atoms = present(value)
    return bool(atoms) and all(shape_of(a) or isinstance(a, Items | Api) for a in atoms)


def string_of(atom: Atom) -> str | None:
    return atom.value if isinstance(atom, Constant) and isinstance(atom.value, str) else None


def number_of(atom: Atom) -> float | None:
    if isinstance(atom, Constant) and not isinstance(atom.value, str | bool):
        return atom.value
    return None


def shape_of(atom: Atom) -> str | None:
    if isinstance(atom, Hosted) and isinstance(atom.type, types.Instance):
        return atom.type.name
    return None


def meaning_of(atom: Atom) -> types.Meaning | None:
    if isinstance(atom, Hosted) and isinstance(atom.type, types.Basic):
        return atom.type.meaning
    return None


_KINDS: dict[type, str] = {
    Nothing: "null",
    Text: "string",
    Fraction: "number",
    Api: "function",
    Closure: "function",
    Items: "array",
    Record: "object",
    Promise: "promise",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    types.Choice: "string",
    types.Instance: "object",
    types.TableOf: "object",
}


def kind_of(atom: Atom) -> str | None:
    """As `typeof`, but null, void, array and promise are kinds too. None if unknown."""
    if isinstance(atom, Constant):
        return _KINDS[type(atom.value)]
    if isinstance(atom, Hosted):
        return atom.type.kind if isinstance(atom.type, types.Basic) else _KINDS[type(atom.type)]
    return _KINDS.get(type(atom))


def is_truthy(atom: Atom) -> bool | None:
    if isinstance(atom, Constant):
        return bool(atom.value)
    kind = kind_of(atom)
    if kind in ("null", "void"):
        return False
    return True if kind in ("object", "array", "function", "promise") else None


def truth(value: Value) -> bool | None:
    """How a test of the value comes out, if it always comes out the same."""
    outcomes = set(map(is_truthy, value))
    return outcomes.pop() if len(outcomes) == 1 else None
