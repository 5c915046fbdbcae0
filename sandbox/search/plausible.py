"""Arguments that a caller could mean: each of the kind that its parameter takes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from analyzer.hosts.profile import Host
from analyzer.hosts.types import alternatives
from analyzer.nodes import arguments, key_name, operator, outermost, property_name
from analyzer.tree import Node
from sandbox.search.arguments import ODD_VALUES, POINTS, UNKNOWN, ArgumentSpace, Slot, literal
from sandbox.search.clues import Clues

_AXES = frozenset("xyz")
_ARITHMETIC = ("<", "<=", ">", ">=", "-", "*", "/", "%")
_VALIDATORS = ("Array.isArray", "Number.isInteger", "Number.isFinite", "isNaN")
_LIST_MEMBERS = frozenset({"length", "includes", "slice", "sort", "map", "filter", "forEach"})
_TEXT_MEMBERS = frozenset({"endsWith", "startsWith", "replace", "split", "toLowerCase", "trim"})
_POINT_MEMBERS = _AXES | {"offset", "plus", "floored", "distanceTo", "clone"}
# For each type of the profile, a parameter name that suggests values of it.
_NAME_OF_A_TYPE = {
    **dict.fromkeys(("ItemName", "CraftableName", "itemsByName"), "item"),
    **dict.fromkeys(("BlockName", "blocksByName"), "block"),
    **dict.fromkeys(("MobName", "EntityName"), "mob"),
    **dict.fromkeys(("Position", "Vec3", "Point"), "position"),
    "SmeltableName": "input",
    "FuelName": "fuel",
    "Direction": "direction",
    "number": "count",
}
_OBJECTS = {"Block": ("$block", "block"), "Entity": ("$entity", "mob"), "Item": ("$item", "item")}


@dataclass(frozen=True)
class _Kind:
    """What a parameter, or a key of an options object, takes."""

    examples: list[Any]
    keys: dict[str, _Kind]
    optional: bool
    nullable: bool
    """Whether the code asks if the value is there."""
    signed: bool
    validated: bool
    """Whether the code checks the value's type, and so is meant to cope with any value."""

    def takes(self, value: Any) -> bool:
        if value is None or self.validated:
            return self.nullable or self.validated
        if not self.examples:
            return value not in ODD_VALUES
        if isinstance(value, dict) and self.keys and not _is_point(value):
            known = all(key in self.keys and self.keys[key].takes(v) for key, v in value.items())
            if known and any(
                isinstance(e, dict) and e.keys() <= value.keys() for e in self.examples
            ):
                return True
        return any(_is_like(value, example, self.signed) for example in self.examples)


class PlausibleArguments:
    def __init__(
        self, space: ArgumentSpace, host: Host, relative: Callable[[str, Random], str]
    ) -> None:
        self._space, self._host, self._relative = space, host, relative
        self._kinds = [self._kind(slot) for slot in space.slots]

    @property
    def is_guesswork(self) -> bool:
        """Whether nothing shows what one of the parameters takes."""
        return not all(kind.examples for kind in self._kinds)

    def allows(self, args: Sequence[Any]) -> bool:
        given = all(kind.takes(value) for kind, value in zip(self._kinds, args, strict=False))
        return given and all(kind.optional for kind in self._kinds[len(args) :])

    def draw(self, args: Sequence[Any], clues: Clues, random: Random) -> tuple[Any, ...]:
        """Keeps some of the arguments that are plausible, and draws the others."""
        drawn = [
            args[place]
            if place < len(args) and kind.takes(args[place]) and random.random() < 0.5
            else self._value(kind, clues, random)
            for place, kind in enumerate(self._kinds)
        ]
        while drawn and self._kinds[len(drawn) - 1].optional and random.random() < 0.2:
            drawn.pop()
        return tuple(drawn)

    def _value(self, kind: _Kind, clues: Clues, random: Random) -> Any:
        roll = random.random()
        if roll < 0.2 and kind.validated:
            return random.choice(ODD_VALUES)
        if roll < 0.12 and (kind.nullable or kind.signed):
            return None if kind.nullable else -1
        example = random.choice(kind.examples or [*self._space.guesses("name", [], []), 3, *POINTS])
        if isinstance(example, dict) and kind.keys and not _is_point(example):
            keys = (key for key in kind.keys if random.random() < 0.5)
            return example | {key: self._value(kind.keys[key], clues, random) for key in keys}
        return example if roll > 0.75 else self._like(example, clues, random)

    def _like(self, example: Any, clues: Clues, random: Random) -> Any:
        if isinstance(example, bool):
            return random.random() < 0.5
        if isinstance(example, int | float):
            near = max(0, random.choice(clues.numbers or (1,)) + random.randint(-1, 1))
            return random.choice([0, 1, near, near, random.randint(2, 9), random.randint(10, 130)])
        if isinstance(example, str):
            others = [
                example,
                "no_such_name",
                example.replace("_", " ").title(),
                *random.sample(clues.texts, min(len(clues.texts), 2)),
            ]
            return (
                self._relative(example, random) if random.random() < 0.75 else random.choice(others)
            )
        if isinstance(example, list) and example:
            items = random.choices(example, k=random.randint(0, len(example) + 2))
            return [self._like(v, clues, random) if random.random() < 0.4 else v for v in items]
        if _is_point(example):
            reach = 1 if max(map(abs, example.values())) <= 1 else random.choice((3, 9, 40))
            x, z = random.randint(-reach, reach), random.randint(-reach, reach)
            return example | {"x": x + (reach > 1) * random.choice((0, 0, 0.5)), "z": z}
        if isinstance(example, dict) and not any(key.startswith("$") for key in example):
            return {key: self._like(value, clues, random) for key, value in example.items()}
        return example

    def _kind(self, slot: Slot) -> _Kind:
        uses = [outermost(use) for use in slot.uses]
        holders = [(use, use.parent) for use in uses if use.parent]
        shown = [value for use in uses for value in self._shown_by(use)]
        usual = [value for value in slot.usual if value is not None]
        # A name can mislead. What the code does with the value cannot.
        fitting = [value for value in usual if any(type(value) is type(each) for each in shown)]
        examples = usual if slot.optional and usual else fitting or shown or usual
        if not examples and (record := self._record(uses)):
            examples = [record]
        nullable = None in slot.usual or any(_is_presence_test(*pair) for pair in holders)
        return _Kind(
            examples,
            {key: self._kind(each) for key, each in slot.keys.items()},
            slot.optional or nullable,
            nullable,
            signed=any(name in _AXES for name in slot.names)
            or any(_is_sign_test(h) for _, h in holders),
            validated=any(_is_type_test(holder) for _, holder in holders),
        )

    def _shown_by(self, use: Node) -> Iterator[Any]:
        """Examples of what a value must be, for this use of it to make sense."""
        holder, member = use.parent, _member(use)
        if holder is None:
            return
        sign = operator(holder) if holder.type == "binary_expression" else None
        if sign in ("||", "??") and (fallback := literal(holder["right"])) not in (UNKNOWN, None):
            yield fallback
        elif sign in _ARITHMETIC:
            yield 3
        elif member in _POINT_MEMBERS:
            yield from POINTS
        elif member in _TEXT_MEMBERS:
            yield from self._examples_of("ItemName")
        elif member == "position":
            yield from (*self._examples_of("Block"), *self._examples_of("Entity"))
        elif member in _LIST_MEMBERS or (use.role == "right" and "of" in holder.tokens):
            yield self._elements(holder.field("left") if member is None else None)
        elif use.role == "index":
            yield from self._examples_of(property_name(holder["object"]) or "")
        elif holder.type == "arguments" and holder.parent:
            yield from self._taken_by(holder.parent, use)

    def _taken_by(self, call: Node, use: Node) -> Iterator[Any]:
        callee = call.children[0].text
        if callee in ("Object.entries", "Object.keys"):
            yield dict(zip(self._examples_of("ItemName"), (2, 5, 1), strict=False))
        declaration, place = self._host.declaration(callee), arguments(call).index(use)
        for signature in declaration.signatures[:1] if declaration else ():
            for parameter in signature.parameters[place : place + 1]:
                yield from self._examples_of(str(alternatives(parameter.type)[0]))

    def _examples_of(self, type_name: str) -> list[Any]:
        if type_name in _OBJECTS:
            key, word = _OBJECTS[type_name]
            return [{key: name} for name in self._space.guesses(word, [], [])[:2]]
        name = _NAME_OF_A_TYPE.get(type_name)
        return self._space.guesses(name, [], [])[:3] if name else []

    def _elements(self, target: Node | None) -> list[Any]:
        """A list for a loop whose variable, or pattern, is `target`."""
        binding = target and self._space.entry.scopes.binding(target)
        uses = [use.node for use in binding.references] if binding else []
        shown = [value for use in uses for value in self._shown_by(use)]
        record = self._record(uses, target)
        return shown[:3] or ([record, record] if record else self._examples_of("ItemName"))

    def _record(self, uses: list[Node], pattern: Node | None = None) -> dict[str, Any]:
        """An object with each member that the code reads."""
        parts = pattern.children if pattern and pattern.type == "object_pattern" else ()
        keys = [*map(_member, uses), *(key_name(part.field("key") or part) for part in parts)]
        return {key: (self._space.guesses(key, [], []) or [1])[0] for key in keys if key}


def _member(use: Node) -> str | None:
    return property_name(use.parent) if use.role == "object" and use.parent else None


def _is_presence_test(use: Node, holder: Node) -> bool:
    if holder.type == "binary_expression":
        is_first = use.role == "left" and operator(holder) in ("||", "??", "&&")
        return is_first or any(side.type in ("null", "undefined") for side in holder.children)
    return use.role == "condition" or holder.tokens == ("!",) or "?." in holder.tokens


def _is_sign_test(holder: Node) -> bool:
    is_ordering = holder.type == "binary_expression" and operator(holder) in _ARITHMETIC[:4]
    return is_ordering and holder["right"].text == "0"


def _is_type_test(holder: Node) -> bool:
    call = holder.parent if holder.type == "arguments" else None
    return holder.tokens == ("typeof",) or bool(call and call.children[0].text in _VALIDATORS)


def _is_point(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == _AXES


def _is_like(value: Any, example: Any, signed: bool = False) -> bool:
    if type(example) in (int, float):
        return type(value) in (int, type(example)) and (signed or value >= min(example, 0))
    if type(value) is not type(example):
        return False
    if isinstance(example, list):
        return all(any(_is_like(item, each) for each in example or ["name"]) for item in value)
    if isinstance(example, dict):
        is_same_shape = value.keys() == example.keys()
        return is_same_shape and (
            _is_point(value) or all(_is_like(value[k], example[k]) for k in value)
        )
    return bool(value != "" or example == "")
