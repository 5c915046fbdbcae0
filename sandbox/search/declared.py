"""Arguments that are things in the game, told from what the code does with a parameter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from analyzer.entries import Entry
from analyzer.hosts import types
from analyzer.nodes import property_name
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.facts import Facts
from sandbox.world import Case, World

_EXAMPLES: dict[str, dict[str, Any]] = {
    "Vec3": {"x": 1, "y": 64, "z": 2},
    "Item": {"$item": "cobblestone"},
    "Block": {"$block": "oak_log"},
    "Entity": {"$entity": "cow"},
    "Goal": {"$goal": [3, 64, 3]},
}
_FUNCTION = {"$function": True}


def by_contract(program: Program, entry: Entry, uses: Sequence[Node]) -> list[Any]:
    """Examples for a parameter, from the contract of a host function to which it is passed."""
    if program.host.game is None or any(
        "typeof" in use.parent.tokens for use in uses if use.parent
    ):
        return []
    for site in Facts.of(program, entry).sites:
        if site.kind == "argument" and not site.is_skill and site.node in uses:
            options = types.alternatives(site.parameter.type)
            shapes = [each for each in options if isinstance(each, types.Instance)]
            if shapes and shapes[0].meaning != "Direction":
                example = _EXAMPLES.get("Vec3" if shapes[0].name == "Point" else shapes[0].name)
                return [example] if example else []
    return []


def by_members(program: Program, uses: Sequence[Node]) -> list[Any]:
    """The first kind of thing that has every member which the code reads."""
    if any(use.role == "function" for use in uses):
        return [_FUNCTION]
    host = program.host
    read = {property_name(use.parent) for use in uses if use.parent and use.role == "object"}
    fitting = (s for s in _EXAMPLES if read and all(host.member(s, name or "") for name in read))
    return [_EXAMPLES[shape] for shape in fitting][:1] if host.game else []


def furnished(case: Case) -> Case:
    """The case, with the things that its arguments refer to added to its world."""
    world = case.world
    for table, name in _missing(world, case.args):
        change: dict[str, Any] = {table: {**getattr(world, table), name: 1}}
        world = replace(world, **change)
    return replace(case, world=world)


def is_furnished(case: Case) -> bool:
    return not any(_missing(case.world, case.args))


def _missing(world: World, args: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    for value in (each for each in args if isinstance(each, dict)):
        for key, table in (("$item", "inventory"), ("$block", "nearby"), ("$entity", "nearby")):
            if key in value and not getattr(world, table).get(value[key]):
                yield table, value[key]
