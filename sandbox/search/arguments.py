"""Arguments to try, from a parameter's default, its name, its uses and what callers pass."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from analyzer.bots import is_bot, is_given_bot
from analyzer.entries import Entry
from analyzer.nodes import (
    Parameter,
    arguments,
    key_name,
    number_value,
    operator,
    property_name,
    string_value,
    unwrap,
)
from analyzer.program import Program
from analyzer.tree import Node
from sandbox.games import WorldSpace
from sandbox.search.clues import Clues
from sandbox.search.declared import by_contract, by_members

UNKNOWN: Any = object()
ODD_VALUES: tuple[Any, ...] = (None, 0, -1, "", "no_such_name", "3", True, [], {})
_SHORTHAND = "shorthand_property_identifier_pattern"
_CONSTANTS = {"true": True, "false": False, "null": None}
_NUMERIC = re.compile(
    r"^[nxyzik]$|count|amount|num|qty|quantity|total|needed|required|times|attempts|tries|radius"
    r"|dist|range|time|seconds|ms$|ticks|max|min(?!e)|limit|size|depth|height|width|length|level"
)
_BOOLEAN = re.compile(r"^(is|has|should|allow|use|with|can|force|keep)([A-Z_]|$)")
_PLACE = re.compile(r"pos(ition)?$|location|center|origin|spot")
POINTS = ({"x": 1, "y": 64, "z": 2}, {"x": 3, "y": 64, "z": -2})
"""An empty cell, and where a chest stands for a skill that mentions one."""
_DIRECTIONS = ({"x": 1, "y": 0, "z": 1}, {"x": 0, "y": 0, "z": -1})
_LIST_METHODS = frozenset({"map", "filter", "forEach", "some", "every", "find", "join", "reduce"})


@dataclass(frozen=True)
class Slot:
    """A parameter, or a key of an options object."""

    usual: list[Any]
    """What a sensible caller may pass, the likeliest first. Empty if nothing is known."""
    optional: bool
    keys: dict[str, Slot]
    names: tuple[str, ...] = ()
    """The variables that receive the value, or a part of it."""
    uses: tuple[Node, ...] = ()


class ArgumentSpace:
    def __init__(self, program: Program, skill: str, clues: Clues, worlds: WorldSpace) -> None:
        self.entry = program.skills[skill]
        self._program, self._clues, self._worlds = program, clues, worlds
        skip = int(is_given_bot(program, self.entry))
        parameters = [each for each in self.entry.parameters[skip:] if not each.rest]
        self.calls = list(_literal_calls(program, self.entry, skip))
        """What the library's own calls pass, as far as it is written out."""
        self.slots = [self._slot(each, place) for place, each in enumerate(parameters)]
        unnamed = _last_index_of_arguments(self.entry) + 1 - skip - len(parameters)
        self.slots += [Slot([], True, {}, ("arguments",))] * unnamed
        properties = self.entry.source.of_type("property_identifier", _SHORTHAND)
        self._properties = {node.text for node in properties}

    def __bool__(self) -> bool:
        return bool(self.slots)

    def starts(self) -> list[tuple[Any, ...]]:
        needed = max((n + 1 for n, slot in enumerate(self.slots) if not slot.optional), default=0)
        plain = tuple(map(likeliest, self.slots))
        as_called = (
            tuple(ours if v is UNKNOWN else v for v, ours in zip(call, plain, strict=False))
            for call in self.calls[:6]
        )
        return [*(call + plain[len(call) : needed] for call in as_called), plain[:needed]]

    def vary(self, args: tuple[Any, ...], recent: Clues, random: Random) -> tuple[Any, ...]:
        place = random.choice(self.among(recent.variables) or range(len(self.slots)))
        padded = [*args, *map(likeliest, self.slots[len(args) : place + 1])]
        padded[place] = self._other(self.slots[place], padded[place], recent, random)
        return tuple(padded)

    def among(self, variables: Sequence[str]) -> list[int]:
        """The places of the arguments that these variables come from."""
        return [n for n, slot in enumerate(self.slots) if any(v in slot.names for v in variables)]

    def is_odd(self, args: tuple[Any, ...]) -> bool:
        """Whether an argument is a value such as 0 or null, for which a skill may have nothing to
        do."""
        pairs = zip(self.slots, args, strict=False)
        return any(value in ODD_VALUES and not _fits(slot, value) for slot, value in pairs)

    def is_sensible(self, args: tuple[Any, ...]) -> bool:
        """Whether a caller could mean these arguments. A crash on others is not reported."""
        given = all(map(_fits, self.slots, args))
        return given and all(slot.optional for slot in self.slots[len(args) :])

    def _other(self, slot: Slot, now: Any, recent: Clues, random: Random) -> Any:
        roll = random.random()
        if roll < 0.15:
            return random.choice(ODD_VALUES)
        if roll > 0.8 and isinstance(now, dict) and now.keys() == {"x", "y", "z"}:
            return {"$plain": {key: v for key, v in now.items() if random.random() < 0.85}}
        if roll < (0.8 if slot.keys else 0.3) and (keys := self._keys_to_try(slot, recent)):
            key, options = random.choice(keys), now if isinstance(now, dict) else {}
            inner = slot.keys.get(key) or Slot(self.guesses(key, [], []) or [True], True, {})
            return options | {key: self._other(inner, options.get(key), recent, random)}
        if type(now) is int and roll < 0.75:
            step = random.choice(recent.gaps or recent.numbers or (1,)) * random.choice((-1, 1))
            near = random.choice(recent.bounds or recent.numbers or self._clues.numbers or (1,))
            return min(max(1, random.choice([now + step, near]) + random.randint(-1, 1)), 256)
        if slot.usual and not (isinstance(now, str) and roll < 0.45):
            return random.choice(slot.usual)
        words = recent.words if recent.variables and recent.words else self._clues.words
        return random.choice([random.choice(words or (3,)), random.choice(self._game_objects())])

    def _keys_to_try(self, slot: Slot, recent: Clues) -> list[str]:
        """The keys of an options object to vary. A condition may read them from a copy of it."""
        wanted = [*recent.words, *recent.variables] if recent.variables else []
        if slot.keys:
            return [key for key in wanted if key in slot.keys] or list(slot.keys)
        return [key for key in wanted if key in self._properties and "object" in wanted]

    def _game_objects(self) -> list[Any]:
        kinds = {"$block": "block", "$item": "item", "$entity": "mob"}
        found = [
            {key: name} for key, kind in kinds.items() for name in self._worlds.names(kind)[:1]
        ]
        if "message" in self._properties:
            found += [{"name": "Error", "message": "it failed"}] * 3
        return [*found, 1, 3, self._worlds.names("item")[:2], POINTS[-1]]

    def _slot(self, parameter: Parameter, place: int) -> Slot:
        passed = [call[place] for call in self.calls if place < len(call)]
        return self._describe(parameter.target, parameter.default, passed)

    def _describe(self, target: Node, default: Node | None, passed: list[Any]) -> Slot:
        binding = self.entry.scopes.binding(target)
        uses = [use.node for use in binding.references] if binding else []
        known = [literal(default) if default else UNKNOWN, *passed]
        known += (value for use in uses for value in _compared_with(use))
        known = [value for value in known if value is not UNKNOWN]
        keys = dict(self._keys(target, uses))
        if target.type == "object_pattern":
            needed = {key: likeliest(slot) for key, slot in keys.items() if not slot.optional}
            guesses = [needed] if all(s.optional or s.usual for s in keys.values()) else []
        elif binding and is_bot(self._program, self.entry, binding):
            guesses = [{"$global": "bot"}]
        else:
            guesses = self.guesses(target.text, known, uses)
            things = by_contract(self._program, self.entry, uses)
            things = things or ([] if guesses else by_members(self._program, uses))
            if things and all(value is None for value in known):
                return Slot([*things, *known], default is not None, {}, (target.text,), tuple(uses))
        is_options = target.type == "object_pattern" or any(isinstance(v, dict) for v in guesses)
        names = tuple(
            node.text for node in target.walk() if node.type in ("identifier", _SHORTHAND)
        )
        return Slot(
            [*known, *guesses], default is not None, keys if is_options else {}, names, tuple(uses)
        )

    def _keys(self, target: Node, uses: list[Node]) -> Iterator[tuple[str, Slot]]:
        holders = (_with_fallback(use).parent for use in uses)
        patterns = [target, *(holder.children[0] for holder in holders if holder)]
        for part in (
            p for node in patterns if node.type == "object_pattern" for p in node.children
        ):
            value = part["value"] if part.type == "pair_pattern" else part
            name = key_name(part.field("key") or value.field("left") or value)
            if name and part.type != "rest_pattern":
                yield name, self._describe(value.field("left") or value, value.field("right"), [])
        for name in _members(uses):
            reads = (u.parent for u in uses if u.parent and property_name(u.parent) == name)
            yield name, Slot(self.guesses(name, [], []), True, {}, uses=tuple(reads))

    def guesses(self, name: str, known: list[Any], uses: list[Node]) -> list[Any]:
        kind = next((type(value) for value in known if value is not None), None)
        lower = name.lower()
        if name in ("mcData", "Vec3", "bot"):
            return [{"$global": name}]
        if kind is bool or (kind is None and _BOOLEAN.match(name)):
            return [True, False]
        if kind in (int, float) or (kind is None and _NUMERIC.search(lower)):
            return [3, 1, 2, 8]
        if kind is dict or lower in ("options", "opts", "config", "settings"):
            return [{}]
        if kind is None and (_PLACE.search(lower) or lower in ("dir", "direction")):
            return list(_DIRECTIONS if "dir" in lower else POINTS)
        names = self._worlds.names(name)
        members = set(_members(uses))
        if kind is list or members & _LIST_METHODS or any(map(_is_iterated, uses)):
            return [names[:2], names[:1], []] if names else []
        is_object = members & {"name", "position", "type", "id"} and kind is None
        return [] if is_object else names[:8]


def _with_fallback(use: Node) -> Node:
    """The whole of `options || {}`."""
    parent = use.parent
    has_fallback = (
        parent and parent.type == "binary_expression" and operator(parent) in ("||", "??")
    )
    return parent if parent and has_fallback else use


def _last_index_of_arguments(entry: Entry) -> int:
    lookups = entry.source.of_type("subscript_expression")
    indexes = (
        number_value(node["index"]) for node in lookups if node["object"].text == "arguments"
    )
    return max((index for index in indexes if isinstance(index, int) and index < 16), default=-1)


def likeliest(slot: Slot) -> Any:
    return slot.usual[0] if slot.usual else None


def _fits(slot: Slot, value: Any) -> bool:
    if isinstance(value, dict) and slot.keys and value not in slot.usual:
        given = all(key in slot.keys and _fits(slot.keys[key], v) for key, v in value.items())
        return given and all(key in value or each.optional for key, each in slot.keys.items())
    is_count = type(value) is int and value > 0
    return any(type(v) is type(value) and (v == value or is_count) for v in slot.usual)


def _members(uses: list[Node]) -> Iterator[str]:
    for use in uses:
        if use.role == "object" and use.parent and (name := property_name(use.parent)):
            yield name


def _is_iterated(use: Node) -> bool:
    return use.role == "right" and use.parent is not None and "of" in use.parent.tokens


def _compared_with(use: Node) -> Iterator[Any]:
    parent = use.parent
    if parent and parent.type == "binary_expression" and operator(parent) in ("===", "=="):
        yield from (literal(side) for side in parent.children if side.type == "string")
    elif parent and parent.parent and parent.parent.type == "switch_statement":
        yield from (literal(c["value"]) for c in parent.parent["body"].children if c.field("value"))


def _literal_calls(program: Program, entry: Entry, skip: int) -> Iterator[list[Any]]:
    for caller in program.callers(entry.name)[:8]:
        for use in program.entries[caller].scopes.free.get(entry.main_name or "", ()):
            if use.node.role == "function" and use.node.parent:
                yield [literal(argument) for argument in arguments(use.node.parent)[skip:]]


def literal(node: Node) -> Any:
    node = unwrap(node)
    if node.type in _CONSTANTS:
        return _CONSTANTS[node.type]
    if node.type == "array":
        items = [literal(item) for item in node.children]
        return UNKNOWN if any(item is UNKNOWN for item in items) else items
    if node.type == "object":
        pairs = ((key_name(p["key"]), literal(p["value"])) for p in node.children if p.field("key"))
        return {key: value for key, value in pairs if key and value is not UNKNOWN}
    text, number = string_value(node), number_value(node)
    if text is not None:
        return text
    return number if number is not None and abs(number) < 2**53 else UNKNOWN
