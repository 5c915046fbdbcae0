"""Sets a game up from a `World`: what was observed, laid over the terrain of another seed."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from analyzer.errors import PsnError
from analyzer.hosts.crafter import ACHIEVEMENTS, BLOCKS, CREATURES, RESOURCES, TOOLS, VITALS
from bridge.crafter.backdrops import Creature, backdrop
from bridge.crafter.rules import COLLECT, ITEMS, WALKABLE
from bridge.crafter.sight import SIZE, TILES, read_map
from bridge.crafter.steady import SteadyCrafter
from sandbox.world import World

Point = tuple[int, int]

_CENTRE = (SIZE // 2, SIZE // 2)
_GRASS, _PLANT = TILES.index("grass"), TILES.index("plant")
_FACINGS = ((0, 1), (0, -1), (1, 0), (-1, 0))
_RIPE_AGE = 301
_IN_SIGHT, _OUT_OF_SIGHT = (2, 3), (6, 8)


def from_view(view: Mapping[str, Any], seen: str) -> World:
    """A world to rehearse in. It is given what the player saw, and so cannot copy the game."""
    held = view["inventory"]
    details = {key: view[key] for key in ("time", "daylight", "facing", "entities", "achievements")}
    return World(
        seed=view["time"],
        inventory={name: held[name] for name in (*RESOURCES, *TOOLS) if held[name]},
        vitals={name: held[name] for name in VITALS},
        position=(view["position"][0], view["position"][1], 0),
        details={**details, "seen": seen},
    )


def build(game: SteadyCrafter, world: World) -> None:
    _check(world)
    details = world.details
    x, y = (int(world.position[0]), int(world.position[1])) if world.position else _CENTRE
    tiles, creatures = _flat() if world.terrain == "flat" else backdrop(world.seed)
    for name in set(world.absent) & set(BLOCKS):
        tiles[tiles == TILES.index(name)] = TILES.index(_stand_in(name))
    creatures = [creature for creature in creatures if creature[0] not in world.absent]
    if "seen" in details:
        seen = read_map(details["seen"])
        tiles = np.where(seen > 0, seen, tiles)
        creatures = [creature for creature in creatures if not seen[creature[1:]]]
    placed = [(name, int(cx), int(cy)) for name, cx, cy in details.get("entities", ())]
    for name, point in _additions(world, (x, y)):
        tiles[point] = _GRASS if name in CREATURES else TILES.index(name)
        placed += [(name, *point)] * (name in CREATURES)
    if TILES[tiles[x, y]] not in WALKABLE:
        tiles[x, y] = _GRASS

    game.clear((x, y), int(details.get("time", 0)), random_seed=world.seed)
    _lay(game, tiles, placed, creatures)
    game.player.facing = _FACINGS[_FACINGS.index(tuple(details.get("facing", (0, 1))))]
    for name, count in {**world.inventory, **world.vitals}.items():
        game.player.inventory[name] = max(0, min(int(count), ITEMS[name]["max"]))
    game.player.achievements.update(details.get("achievements", {}))
    game.settle()


def _check(world: World) -> None:
    things = (*BLOCKS, *CREATURES)
    for kind, names, known in [
        ("item", world.inventory, (*RESOURCES, *TOOLS)),
        ("vital sign", world.vitals, VITALS),
        ("equipment slot", world.equipment, ()),
        ("achievement", world.details.get("achievements", ()), ACHIEVEMENTS),
        ("block or creature", [block.name for block in world.blocks], things),
        ("block or creature", [*world.nearby, *world.distant, *world.absent], things),
    ]:
        for name in names:
            if name not in known:
                raise PsnError(f"Crafter has no {kind} named {name!r}")
    for position in [world.position or _CENTRE, *(block.position for block in world.blocks)]:
        if not _is_inside(position[0], position[1]):
            raise PsnError(f"{list(position)} is outside Crafter's {SIZE} by {SIZE} tiles")


def _is_inside(x: float, y: float) -> bool:
    return 0 <= x < SIZE and 0 <= y < SIZE


def _flat() -> tuple[Any, list[Creature]]:
    return np.full((SIZE, SIZE), _GRASS, np.uint8), []


def _stand_in(name: str) -> str:
    """What takes an absent block's place: stone for an ore, and else open ground."""
    if name != "stone" and name in COLLECT and COLLECT[name]["require"]:
        return "stone"
    return "sand" if name == "grass" else "grass"


def _additions(world: World, start: Point) -> Iterator[tuple[str, Point]]:
    chance = random.Random(world.seed)
    yield from _scatter(world.nearby, start, _IN_SIGHT, chance)
    yield from _scatter(world.distant, start, _OUT_OF_SIGHT, chance)
    for block in world.blocks:
        yield block.name, (block.position[0], block.position[1])


def _scatter(
    counts: Mapping[str, int], start: Point, ring: tuple[int, int], chance: random.Random
) -> Iterator[tuple[str, Point]]:
    """Free places on a square ring around the start. Half stay empty, to leave a way through."""
    inner, outer = ring
    span = range(-outer, outer + 1)
    offsets = [(dx, dy) for dx in span for dy in span if max(abs(dx), abs(dy)) >= inner]
    points = [(start[0] + dx, start[1] + dy) for dx, dy in offsets]
    points = [point for point in points if _is_inside(*point)]
    chosen = chance.sample(points, len(points) // 2) if counts else []
    names = [name for turn in range(len(chosen)) for name in counts if turn < counts[name]]
    yield from zip(names, chosen, strict=False)


def _lay(game: SteadyCrafter, tiles: Any, placed: list[Creature], native: list[Creature]) -> None:
    planted = tiles >= _PLANT
    game.terrain[:] = np.where(planted, _GRASS, tiles)
    for x, y in np.argwhere(planted).tolist():
        game.spawn("plant", (x, y)).grown = _RIPE_AGE if tiles[x, y] > _PLANT else 0
    for name, x, y in (*placed, *native):
        # Which way an arrow flies is not among what a skill sees, so it cannot be rebuilt.
        if name != "arrow" and game.player.is_free((x, y), WALKABLE):
            game.spawn(name, (x, y))
