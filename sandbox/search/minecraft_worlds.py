"""Minecraft worlds built around the items, blocks, mobs and numbers that a skill mentions."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from analyzer.hosts.profile import Host
from sandbox.search.clues import Clues
from sandbox.search.vocabulary import WORN, Names, vocabulary
from sandbox.world import PlacedBlock, World

_SLOTS = 36
_SURFACE = 64
_LOWEST, _HIGHEST, _EDGE = -64, 300, 400_000
_PLENTY = 24
_MOST_BLOCKS = 120
_STAPLES = {"diamond_pickaxe": 1, "crafting_table": 1, "furnace": 1, "coal": _PLENTY}
_STATIONS = {"crafting_table": 1, "furnace": 1}
_CLUTTER = ("dirt", "gravel", "sand", "andesite", "cobblestone")
_AROUND = [(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]


class MinecraftWorlds:
    def __init__(self, host: Host, clues: Clues) -> None:
        assert host.game is not None
        self.game = host.game
        self.vocabulary = vocabulary(host.game)
        self.clues = clues
        self.mentioned = self.vocabulary.find(clues)
        self.supplies = self.vocabulary.supplies(self.mentioned.items)
        self.variations: list[Callable[[World, Names, Clues, Random], World]] = [
            *[self._change_count] * 8,
            *[self._change_surroundings] * 4,
            *[self._put_at_distance, self._drop_items, self._stock_up] * 2,
            self._change_terrain,
            self._clutter,
            self._equip,
            self._confine,
            self._put_out_of_sight,
        ]
        if "random" in clues.words:
            self.variations += [self._change_luck] * 3
        if {"food", "health", "consume", "time", "sleep"}.intersection(clues.words):
            self.variations += [self._change_vitals] * 3
        if clues.points or "chest" in self.mentioned.blocks:
            self.variations += [self._fill_chests] * 2

    def starts(self, seed: int) -> list[World]:
        items = self.mentioned.items
        sights = dict.fromkeys(self._in_the_wild(self.mentioned), _PLENTY) | _STATIONS
        rich = self._packed({**_STAPLES, **dict.fromkeys((*items, *self.supplies), _PLENTY)})
        equipped = {name: n for name, n in rich.items() if self.game.items[name].stack_size == 1}
        supplied = self._packed({**_STAPLES, **dict.fromkeys(self.supplies, _PLENTY)})
        chests = self._chests(dict.fromkeys(items[:8], 8))
        full = World(seed, rich, terrain="flat", nearby=self._sized(sights), blocks=chests)
        hidden = {name: n for name, n in full.nearby.items() if name not in _STATIONS}
        builds = "blockAt" in self.clues.words
        cramped = (_walls("dirt", (0, 1)), _walls("air", (-1,))) if builds else ()
        away = replace(full, nearby=hidden)
        return [
            replace(full, vitals={"food": 10}),
            replace(full, inventory=supplied),
            replace(full, inventory=equipped | {"crafting_table": 1}),
            replace(full, inventory={}),
            replace(full, nearby={}, blocks=(), distant=hidden),
            replace(full, nearby={}, blocks=()),
            *(replace(away, blocks=(*chests, *walls)) for walls in cramped),
            World(seed, terrain="flat"),
            World(seed),
        ]

    def vary(self, world: World, recent: Clues, random: Random) -> World:
        asked = self.vocabulary.find(recent)
        names = asked if any(asked) and random.random() < 0.7 else self.mentioned
        is_chancy = "random" in self.clues.words and bool(recent.bounds)
        if random.random() < (0.7 if "random" in recent.words else 0.25 * is_chancy):
            return self._change_luck(world, names, recent, random)
        if recent.cells and random.random() < 0.2:
            named = self._in_the_wild(names._replace(mobs=())) if random.random() < 0.5 else ()
            return _obstructed(world, recent.cells, random.choice(named or ["dirt"]), random)
        if recent.bounds and random.random() < 0.5:
            change = random.choice([self._put_at_distance, self._change_count])
            return change(world, asked if any(asked) else self.mentioned, recent, random)
        if recent.gaps and random.random() < 0.5:
            return self._close_gap(world, asked if any(asked) else self.mentioned, recent, random)
        if recent.variables and asked.items and random.random() < 0.15:
            return self._drop_items(world, asked, recent, random)
        return random.choice(self.variations)(world, names, recent, random)

    def names(self, parameter: str) -> list[str]:
        return self.vocabulary.examples(parameter, self.mentioned)

    def _change_count(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        pool = (names.items or self.mentioned.items) if random.random() < 0.85 else self.supplies
        item = random.choice(pool or tuple(_STAPLES))
        count = self._amount(world.inventory.get(item, 0), recent, random)
        inventory = {item: count, **world.inventory} | {item: count}
        return replace(world, inventory=self._packed(inventory, exact=True))

    def _close_gap(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Changes a count by the gap of a comparison, as most comparisons are of an item's
        count."""
        if (names.blocks or names.mobs) and random.random() < 0.25:
            return self._change_surroundings(
                world, names, replace(recent, bounds=recent.numbers), random
            )
        item = random.choice(names.items or tuple(_STAPLES))
        now, gap = world.inventory.get(item, 0), random.choice(recent.gaps)
        count = now + (-gap if gap <= now and random.random() < 0.8 else gap)
        count += random.choice((-1, 0, 0, 1) if gap else (-1, 1))
        inventory = {item: count, **world.inventory} | {item: count}
        return replace(world, inventory=self._packed(inventory, exact=True))

    def _drop_items(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Removes items, a whole family at once, as skills often accept any of one, such as
        planks."""
        family = random.choice(names.items or tuple(_STAPLES)).rpartition("_")[2]
        share = random.choice((0, 0.5, 0.5, 1))
        dropped = {name for name in names.items if random.random() < share}
        kept = (n for n in world.inventory if not n.endswith(family) and n not in dropped)
        return replace(world, inventory={name: world.inventory[name] for name in kept})

    def _stock_up(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        wanted = self.vocabulary.supplies(names.items) if random.random() < 0.5 else names.items
        more = {name: _PLENTY for name in wanted if name not in world.inventory}
        sights = self._sized(dict.fromkeys(self._in_the_wild(names), _PLENTY))
        inventory = self._packed({**world.inventory, **self._packed(more)}, exact=True)
        return replace(world, inventory=inventory, nearby={**sights, **world.nearby})

    def _clutter(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        slots = random.choice([_SLOTS, min(_SLOTS, self._amount(_SLOTS // 2, recent, random))])
        filler = random.choice(_CLUTTER)
        inventory = {name: n for name, n in world.inventory.items() if name != filler}
        inventory[filler] = 64 * (slots - sum(self._stacks(*held) for held in inventory.items()))
        return replace(world, inventory=self._packed(inventory, exact=True))

    def _equip(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        item = random.choice(names.items or tuple(_STAPLES))
        place = WORN.get(item.rpartition("_")[2], "off-hand" if item == "shield" else "hand")
        if place == "hand" and item not in world.inventory:
            return replace(world, equipment={})
        return replace(world, equipment={**world.equipment, place: item})

    def _change_surroundings(
        self, world: World, names: Names, recent: Clues, random: Random
    ) -> World:
        name = random.choice(self._sights(names))
        count = min(self._amount(world.nearby.get(name, 0), recent, random), 2 * _PLENTY)
        world = _without(world, name)
        if count == 0:
            return world
        if random.random() < 0.25:
            return replace(world, distant={**world.distant, name: count})
        return replace(world, nearby={**world.nearby, name: count})

    def _put_out_of_sight(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Moves things out of sight, so that exploring is needed and succeeds."""
        sights = self._sized(dict.fromkeys(self._in_the_wild(names), _PLENTY))
        nearby = {name: n for name, n in world.nearby.items() if name not in sights}
        return replace(world, terrain="flat", nearby=nearby, distant={**world.distant, **sights})

    def _put_at_distance(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Puts one thing at a distance that the code mentions, to tell one search radius from
        another."""
        name = random.choice(self._in_the_wild(names) or list(_STATIONS))
        near = random.choice(recent.bounds or recent.numbers or self.clues.numbers or (1,))
        distance = min(max(near + random.choice((-1, 0, 0, 0, 1)), 1), 128)
        x, z = random.choice([(distance, 0), (0, distance), (-distance, 0)])
        place = (x, _SURFACE - (name in ("water", "lava")), z)
        roll = random.random()
        if roll < 0.4:  # Whatever else the skill would take must be out of sight too.
            kept = {station: n for station, n in world.nearby.items() if station in _STATIONS}
            world = replace(world, nearby=kept, distant={}, terrain="flat", position=None)
        world = _without(world, name) if roll < 0.85 else world
        if random.random() < 0.4:  # The one at the edge makes up a number that the skill wants.
            count = random.choice([n for n in recent.numbers if 1 < n <= _PLENTY] or [2]) - 1
            world = replace(world, nearby={**world.nearby, name: count})
        others = (block for block in world.blocks if block.position != place)
        return replace(world, blocks=(*others, PlacedBlock(name, place)))

    def _change_terrain(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        if random.random() < 0.5:
            return replace(world, seed=world.seed ^ random.randint(1, 3))
        return replace(world, terrain="flat" if world.terrain == "natural" else "natural")

    def _change_luck(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Changes the seed. The terrain becomes flat, as natural terrain is costly to make anew."""
        return replace(world, seed=random.randrange(1000), terrain="flat")

    def _confine(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        """Leaves little room to build: the bot is underground, or has walls or holes beside it."""
        if random.random() < 0.3:
            return replace(world, position=None if world.position else (0.5, _SURFACE - 24, 0.5))
        share = random.choice((0.5, 1, 1))
        ring = _walls(*random.choice([("dirt", (0,)), ("dirt", (0, 1)), ("air", (-1,))]))
        cells = [block.position for block in ring]
        walls = (block for block in ring if random.random() < share)
        others = (block for block in world.blocks if block.position not in cells)
        return replace(world, position=None, blocks=(*others, *walls))

    def _change_vitals(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        vital = random.choice(["food", "food", "health", "time"])
        if vital == "time":
            return replace(
                world, details={**world.details, "timeOfDay": random.choice([1000, 14000])}
            )
        level = self._amount(int(world.vitals.get(vital, 20)), recent, random)
        return replace(world, vitals={**world.vitals, vital: min(max(level, 1), 20)})

    def _fill_chests(self, world: World, names: Names, recent: Clues, random: Random) -> World:
        pool = names.items or _CLUTTER
        chosen = random.sample(pool, min(len(pool), random.randint(0, 4)))
        contents = {name: min(self._amount(1, recent, random) or 1, 5) for name in chosen}
        world = _without(world, "chest")
        return replace(world, blocks=(*world.blocks, *self._chests(contents)))

    def _chests(self, contents: Mapping[str, int]) -> tuple[PlacedBlock, ...]:
        """A chest at each point in the code.

        A small point is taken for a direction or an offset.
        """
        places = [point for point in self.clues.points if 8 < max(map(abs, point)) < _EDGE]
        places = [(x, y, z) for x, y, z in places if y != 0 and _LOWEST < y < _HIGHEST]
        if "chest" in self.mentioned.blocks:
            places.append((3, _SURFACE, -2))
        held = {name: min(n, self.game.items[name].stack_size) for name, n in contents.items()}
        return tuple(PlacedBlock("chest", place, held) for place in places)

    def _amount(self, now: int, recent: Clues, random: Random) -> int:
        """A new count: zero, one near a threshold, or one that closes a gap."""
        roll = random.random()
        if recent.bounds and roll > 0.4:
            return max(0, random.choice(recent.bounds) + random.choice((-1, 0, 0, 1)))
        if roll < 0.25:
            return 0
        if roll < 0.55 and recent.numbers:
            step = random.choice(recent.numbers) * random.choice((-1, 1))
            return max(0, now + step + random.choice((-1, 0, 0, 1)))
        small = [number for number in self.clues.numbers if number <= 256] or [1]
        return max(0, random.choice(small) + random.choice((-1, 0, 0, 1)))

    def _sights(self, names: Names) -> list[str]:
        return [*self._in_the_wild(names), *names.mobs, *_STATIONS]

    def _in_the_wild(self, names: Names) -> list[str]:
        return [*(name for name in names.blocks if "air" not in name.split("_")), *names.mobs][:16]

    def _sized(self, sights: Mapping[str, int]) -> dict[str, int]:
        """Caps the counts: low if there are many kinds, and for mobs and crafted blocks."""
        most = max(2, 4 * _PLENTY // max(len(sights), 1))
        few = (name for name in sights if name in self.game.recipes or name in self.game.mobs)
        limits = {name: 6 if name in self.game.mobs else 1 for name in few}
        return {name: min(count, limits.get(name, most)) for name, count in sights.items()}

    def _packed(self, wanted: Mapping[str, int], *, exact: bool = False) -> dict[str, int]:
        """As much of `wanted` as fits, in order.

        Unless `exact`, a stack each, with room to spare.
        """
        packed: dict[str, int] = {}
        free = _SLOTS if exact else _SLOTS - 8
        for name, count in wanted.items():
            count = min(count, self.game.items[name].stack_size * (free if exact else min(free, 1)))
            if count > 0:
                packed[name] = count
                free -= self._stacks(name, count)
        return packed

    def _stacks(self, name: str, count: int) -> int:
        return -(-count // self.game.items[name].stack_size)


def _obstructed(
    world: World, cells: Sequence[tuple[int, int, int]], name: str, random: Random
) -> World:
    """Where a run looked, air turns to this block and ground to air."""
    chosen = random.choice([cells, cells[:1], [random.choice(cells)]])
    x, y, z = map(math.floor, world.position or (0, _SURFACE, 0))
    taken = {(x, y, z), (x, y + 1, z), (x, y - 1, z)}
    inside = (c for c in chosen if _LOWEST < c[1] < _HIGHEST and max(map(abs, c)) < _EDGE)
    added = (PlacedBlock(name if c[1] >= y else "air", c) for c in inside if c not in taken)
    others = (block for block in world.blocks if block.position not in chosen)
    return replace(world, blocks=(*others, *added)[-_MOST_BLOCKS:])


def _walls(name: str, levels: tuple[int, ...]) -> list[PlacedBlock]:
    """A ring around the bot, at these heights over its feet."""
    return [PlacedBlock(name, (x, _SURFACE + y, z)) for x, z in _AROUND for y in levels]


def _without(world: World, name: str) -> World:
    return replace(
        world,
        nearby={other: n for other, n in world.nearby.items() if other != name},
        distant={other: n for other, n in world.distant.items() if other != name},
        blocks=tuple(block for block in world.blocks if block.name != name),
    )
