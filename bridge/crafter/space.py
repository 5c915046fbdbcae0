"""Crafter worlds built around the items, blocks, creatures and numbers that a skill mentions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from analyzer.hosts.crafter import BLOCKS, CREATURES, RESOURCES, TOOLS, VITALS
from analyzer.hosts.profile import Host
from bridge.crafter.rules import DAY, MIDNIGHT, MOST
from sandbox.search.clues import Clues
from sandbox.world import PlacedBlock, World

_ITEMS = (*RESOURCES, *TOOLS)
_THINGS = tuple(name for name in (*BLOCKS, *CREATURES) if name != "arrow")
_DANGERS = ("zombie", "skeleton", "lava")
_SUPPLIES = {"tree": 4, "water": 2, "stone": 4, "cow": 1}
_IN_FRONT = (32, 33, 0)
_STATIONS = (PlacedBlock("table", (31, 31, 0)), PlacedBlock("furnace", (33, 31, 0)))
# What a parameter may stand for, by a word in its name.
_KINDS = {
    ("enem", "mob", "creature", "entity", "animal", "prey"): CREATURES[:-1],
    ("tool", "sword", "pickaxe"): TOOLS,
    ("item", "resource"): _ITEMS,
    ("station",): ("table", "furnace"),
    ("block", "ground", "tile", "target", "along", "name"): ("tree", "stone", "grass", "water"),
}


class CrafterWorlds:
    def __init__(self, host: Host, clues: Clues) -> None:
        self._clues = clues

    def starts(self, seed: int) -> list[World]:
        things = [name for name in self._clues.words if name in _THINGS]
        harmless = {name: 2 for name in things if name not in _DANGERS}
        full = World(
            seed,
            inventory=dict.fromkeys(_ITEMS, MOST // 2),
            vitals=dict.fromkeys(VITALS[1:], MOST - 2),
            terrain="flat",
            nearby=_SUPPLIES | harmless,
            blocks=_STATIONS,
        )
        return [
            full,
            replace(full, inventory={}, blocks=()),
            replace(full, nearby=_SUPPLIES | dict.fromkeys(things, 1)),
            World(seed, inventory=dict.fromkeys(TOOLS, 1), details={"time": MIDNIGHT}),
            World(seed, terrain="flat"),
            World(seed),
        ]

    def vary(self, world: World, recent: Clues, random: Random) -> World:
        clues = recent if recent.words and random.random() < 0.7 else self._clues
        change = random.choice([_count, _count, _surroundings, _front, _vital, _time, _terrain])
        return change(world, clues + Clues(numbers=self._clues.numbers), random)

    def names(self, parameter: str) -> list[str]:
        for words, names in _KINDS.items():
            if any(word in parameter.lower() for word in words):
                return sorted(names, key=lambda name: name not in self._clues.words)
        return []


def _count(world: World, clues: Clues, random: Random) -> World:
    item = _one_of(_ITEMS, clues, random)
    return replace(world, inventory={**world.inventory, item: _amount(clues, random)})


def _vital(world: World, clues: Clues, random: Random) -> World:
    vital = _one_of(VITALS, Clues(), random)
    level = max(_amount(clues, random), int(vital == "health"))
    return replace(world, vitals={**world.vitals, vital: level})


def _surroundings(world: World, clues: Clues, random: Random) -> World:
    name = _one_of(_THINGS, clues, random)
    nearby, distant = (
        {other: count for other, count in counts.items() if other != name}
        for counts in (world.nearby, world.distant)
    )
    random.choice([nearby, nearby, distant, {}])[name] = random.randint(1, 4)
    blocks = tuple(block for block in world.blocks if block.name != name)
    return replace(world, nearby=nearby, distant=distant, blocks=blocks)


def _front(world: World, clues: Clues, random: Random) -> World:
    """Puts something in front of the player, which is where most primitives act."""
    name = _one_of(_THINGS, clues, random)
    others = (block for block in world.blocks if block.position != _IN_FRONT)
    return replace(world, blocks=(*others, PlacedBlock(name, _IN_FRONT)))


def _time(world: World, clues: Clues, random: Random) -> World:
    return replace(world, details={**world.details, "time": random.randrange(DAY)})


def _terrain(world: World, clues: Clues, random: Random) -> World:
    if random.random() < 0.6:
        return replace(world, seed=random.randrange(1000), terrain="natural")
    return replace(world, terrain="flat" if world.terrain == "natural" else "natural")


def _one_of(names: Sequence[str], clues: Clues, random: Random) -> str:
    mentioned = [name for name in clues.words if name in names]
    return random.choice(mentioned if mentioned and random.random() < 0.85 else names)


def _amount(clues: Clues, random: Random) -> int:
    """A count: zero, or just below, at or above a number in the code."""
    thresholds = [number for number in clues.numbers if number <= MOST]
    if random.random() < 0.3:
        return 0
    return max(0, min(random.choice(thresholds or [1]) + random.randint(-1, 1), MOST))
