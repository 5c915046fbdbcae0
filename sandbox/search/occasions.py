"""What a body takes for granted. It was written for one moment: in some place, for some player."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from analyzer.entries import Entry
from analyzer.nodes import property_name
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.atoms import Api, number_of, string_of
from analyzer.values.calls import Call
from analyzer.values.facts import Facts
from sandbox.world import World

_GROUND, _LOWEST, _HIGHEST, _EDGE = 64, -60, 300, 400_000
_SIGHTS = {"stores": "chest", "takes": "chest", "sleeps": "red_bed"}


@dataclass(frozen=True)
class Occasion:
    place: tuple[int, int, int] | None = None
    """The first fixed coordinates in the code."""
    player: str | None = None
    sights: tuple[str, ...] = ()
    """What its primitives look for, or need, without being told."""

    def suited(self, world: World) -> World:
        """With the player in sight, and moved so that the bot stands beside the place."""
        if self.player:
            details = {**world.details, "player": self.player}
            world = replace(world, nearby={**world.nearby, "player": 1}, details=details)
        if self.place is None:
            return world
        x, y, z = self.place[0] + 2, self.place[1], self.place[2] - 2
        moved = (
            replace(b, position=(b.position[0] + x, b.position[1] - _GROUND + y, b.position[2] + z))
            for b in world.blocks
            if max(abs(b.position[0]), abs(b.position[2]), abs(b.position[1] - _GROUND)) < 4
        )
        details = {**world.details, "ground": y}
        return replace(world, position=(x + 0.5, y, z + 0.5), details=details, blocks=tuple(moved))

    def holds_in(self, world: World) -> bool:
        is_there = self.place is None or world.position == self.suited(World()).position
        is_seen = world.nearby.get("player") and world.details.get("player") == self.player
        return is_there and bool(self.player is None or is_seen)


def occasion_of(program: Program, entry: Entry) -> Occasion:
    if entry.skill.form != "body":
        return Occasion()
    facts = Facts.of(program, entry)
    calls = [call for call in facts.calls.values() if isinstance(call.target, Api)]
    places = (_place(facts, call) for call in calls if call.effect != "reads")
    named = [node for call in calls if (node := _given(call, "username"))]
    lookups = [each.parent for each in facts.accesses("players") if each.role == "object"]
    named += (each["index"] for each in lookups if each and each.type == "subscript_expression")
    players = [string_of(atom) for node in named for atom in facts.value(node)]
    players += (property_name(each) for each in lookups if each)
    sights = [_SIGHTS.get(call.verb or "") for call in calls]
    sights += ("iron_hoe" for call in calls if call.verb == "uses" and _given(call, "y"))
    return Occasion(
        next(filter(None, places), None),
        next(filter(None, players), "Steve" if named else None),
        tuple(dict.fromkeys(filter(None, sights))),
    )


def _given(call: Call, parameter: str) -> Node | None:
    names = (each.name if (each := call.expected(n)) else "" for n in range(call.count))
    return next((call.argument(n) for n, name in enumerate(names) if name == parameter), None)


def _place(facts: Facts, call: Call) -> tuple[int, int, int] | None:
    """A point that is low and near the origin is taken for a direction or an offset."""
    nodes = (_given(call, axis) for axis in "xyz")
    firsts = (next(map(number_of, facts.value(node)), None) for node in nodes if node)
    point = [math.floor(each) for each in firsts if each is not None and abs(each) < _EDGE]
    if len(point) < 3 or max(map(abs, point)) <= 8:
        return None
    return point[0], min(max(point[1], _LOWEST), _HIGHEST), point[2]
