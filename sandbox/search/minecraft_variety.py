"""Draws widely different Minecraft worlds, with changes between actions, for comparing versions."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from analyzer.hosts.profile import Host
from sandbox.search.clues import Clues
from sandbox.search.vocabulary import WORN, Names, vocabulary
from sandbox.world import PlacedBlock, World, WorldChange

_SLOTS, _SURFACE, _DAY = 36, 64, 24000
_LOWEST, _HIGHEST, _EDGE = -60, 300, 400_000
_MOST_BLOCKS, _HIGHEST_ROOF = 120, 20
_FLUIDS = ("water", "lava")
_FULL = {"health": 20, "food": 20, "saturation": 20, "oxygen": 20, "level": 40}
_TOUCHING = ((0, -1, 0), (0, -1, 0), (0, 2, 0), (1, 0, 0), (0, -1, 1), (1, -1, 0))
_SEARCH_RADII = (4, 16, 32, 48)
# What a bot commonly holds, meets and stands beside, whatever its code mentions.
_COMMON = Names(
    ("dirt", "stick", "bread", "apple", "rotten_flesh", "cooked_beef", "stone_axe", "ender_pearl"),
    ("water", "lava", "air", "cave_air", "torch", "poppy", "stone", "sand", "bedrock", "glass"),
    ("cow", "pig", "zombie", "creeper", "skeleton", "villager", "squid"),
)
_CONTAINERS = (
    "chest",
    "barrel",
    "shulker_box",
    "hopper",
    "dispenser",
    "dropper",
    "furnace",
    "smoker",
)
# The entities that are no mobs, with the words of code that may meet them.
_COMPANY = {
    "player": {"player", "players", "username", "getPlayer"},
    "item": {"item", "Item", "object", "getDroppedItem", "itemDrop", "playerCollect", "entities"},
}


class _Draw(NamedTuple):
    """The clues and the random source of one draw."""

    names: Names
    levels: Sequence[float]
    texts: Sequence[str]
    random: Random

    def level(self, most: float) -> float:
        """A number up to `most`, usually just below, at or above a number in the code."""
        random, levels = self.random, [level for level in self.levels if level <= most]
        if not levels or random.random() < 0.3:
            return random.randint(0, int(most))
        level = random.choice(levels)
        level = level * most if 0 < level < 1 else most - level if random.random() < 0.2 else level
        return min(max(round(level) + random.choice((-1, 0, 0, 1)), 0), most)

    def some(self, names: Sequence[str], most: int) -> list[str]:
        return self.random.sample(names, min(len(names), self.random.randint(1, most)))


class MinecraftVariety:
    def __init__(self, host: Host, clues: Clues) -> None:
        assert host.game is not None
        self._game, self._vocabulary = host.game, vocabulary(host.game)
        self._company = [name for name, words in _COMPANY.items() if words & set(clues.words)]
        found = self._vocabulary.find(clues)
        self._clues, self._mentioned = clues, found._replace(mobs=(*found.mobs, *self._company))
        self._kin = self._vocabulary.kin(clues)

        def share(*words: str) -> float:
            return 0.45 if set(words).intersection(clues.words) else 0.04

        self._ways: list[tuple[Callable[[World, _Draw], World], float]] = [
            (self._with_fewer_kinds, 0.2),
            (self._with_other_counts, 0.45),
            (self._with_other_items, 0.3),
            (self._with_other_sights, 0.25),
            (self._with_company, 0.3 if self._company else 0.02),
            (self._elsewhere, 0.25),
            (self._with_things_spread, 0.3),
            (self._untidy, 0.5),
            (self._worn, share("durabilityUsed", "maxDurability", "nbt")),
            (self._in_other_states, share("metadata", "getProperties", "_properties", "stateId")),
            (
                self._crowded,
                share("emptySlotCount", "inventoryUsed", "firstEmptyInventorySlot", "length"),
            ),
            (self._equipped, share("heldItem", "slots", "equipment", "unequip")),
            (self._in_armour, share("slots", "equipment", "unequip") / 2),
            (self._submerged, share("isInWater", "isInLava", "oxygenLevel") / 3),
            (
                self._with_stocked_containers,
                share("containerItems", "outputItem", "withdraw", "fuelItem"),
            ),
            (self._at_another_moment, 0.6),
            (self._with_other_luck, share("random")),
        ]
        if any("distance" in word.lower() for word in clues.words if word != "maxDistance"):
            self._ways.append((_on_a_corner, 0.15))

    def draw(self, world: World, focus: Clues, actions: int, random: Random) -> World:
        asked = self._vocabulary.find(focus)
        names = (
            ours if ours and random.random() < 0.7 else others
            for ours, others in zip(asked, self._mentioned, strict=True)
        )
        levels = focus.levels if focus.levels and random.random() < 0.7 else self._clues.levels
        draw = _Draw(Names(*names), levels, focus.texts or self._clues.texts, random)
        for way, share in self._ways:
            if random.random() < share:
                world = way(world, draw)
        if focus.cells and random.random() < 0.35:
            world = self._with_cells_filled(world, focus.cells, draw)
        if random.random() < 0.5:
            moments = range(max(actions, 1) + 1)
            chosen = {random.choice(moments[: random.choice((3, 99))]) for _ in range(3)}
            changes = (self._change(world, after, draw) for after in sorted(chosen))
            return replace(world, changes=tuple(changes))
        return world if random.random() < 0.5 else replace(world, changes=())

    def relative(self, name: str, random: Random) -> str:
        return random.choice(self._vocabulary.family(name) or [name])

    def _stranger(self, kind: int, draw: _Draw) -> str:
        """An item, block or mob, by its place in `Names`, that the code need not mention."""
        random, groups = draw.random, self._kin[kind]
        if groups and random.random() < 0.75:
            return random.choice(random.choice(groups))
        return random.choice(random.choice((_COMMON, self._vocabulary.tables))[kind])

    def _count(self, item: str, draw: _Draw) -> int:
        stack, random = self._game.items[item].stack_size, draw.random
        if stack == 1:
            return random.choice((0, 1, 1, 2, int(draw.level(6))))
        few, stacks = (
            random.randint(1, 12),
            random.randint(stack + 1, random.choice((3, 3, 24)) * stack),
        )
        return random.choice((0, few, stacks, int(draw.level(stack)), int(draw.level(5 * stack))))

    def _with_fewer_kinds(self, world: World, draw: _Draw) -> World:
        """Removes some items or blocks, so that a skill falls back on its second choice."""
        share = draw.random.choice((0.3, 0.6, 0.9))
        gone = {name for names in draw.names for name in names if draw.random.random() < share}
        inventory, nearby = (
            {name: count for name, count in counts.items() if name not in gone}
            for counts in (world.inventory, world.nearby)
        )
        return replace(
            world, inventory=inventory, nearby=draw.random.choice([nearby, world.nearby])
        )

    def _with_other_counts(self, world: World, draw: _Draw) -> World:
        held = list(world.inventory)
        items = draw.some(draw.names.items or held, 3) if draw.random.random() < 0.8 else held
        return _holding(world, {item: self._count(item, draw) for item in items})

    def _with_other_items(self, world: World, draw: _Draw) -> World:
        """Adds rare members of a family, beside the usual ones or in their place."""
        items = [self._stranger(0, draw) for _ in range(draw.random.randint(1, 3))]
        usual = [name for item in items for name in self._vocabulary.family(item)]
        gone = draw.random.choice([(), usual, (*usual, *self._mentioned.items), world.inventory])
        counts = {item: self._count(item, draw) or 1 for item in items}
        return _holding(world, dict.fromkeys(gone, 0) | counts)

    def _with_other_sights(self, world: World, draw: _Draw) -> World:
        names = (self._stranger(draw.random.choice((1, 1, 2)), draw) for _ in range(2))
        added = {name: draw.random.randint(1, 4) for name in names if not name.endswith("air")}
        if draw.random.random() < 0.5:
            return replace(world, nearby={**world.nearby, **added})
        return replace(world, nearby=added, distant={}, blocks=(), terrain="flat")

    def _with_company(self, world: World, draw: _Draw) -> World:
        """Adds other players, whom the code or its arguments may name, and dropped items."""
        random = draw.random
        counts = {name: int(draw.level(7)) for name in draw.some(self._company or [*_COMPANY], 2)}
        dropped = random.choice([*draw.names.items, self._stranger(0, draw)])
        player = random.choice([*filter(str.isidentifier, draw.texts), "Alex"])
        world = replace(world, nearby={**world.nearby, **counts})
        return _detailed(world, player=player, dropped=dropped)

    def _elsewhere(self, world: World, draw: _Draw) -> World:
        """Moves the bot. Placed blocks move along, but not chests, which code finds by position."""
        random = draw.random
        x, z = (random.randint(-12, 10) + random.choice((0.5, 0.5, 0.3, 0.7)) for _ in "xz")
        # At the round heights, the sign or the number of digits turns among the blocks around.
        heights = draw.level(100), -draw.level(100), random.choice((-10, 0, 10, 10, 100))
        is_off_the_surface = random.random() < (0.6 if "y" in self._clues.words else 0.2)
        depth = random.choice(heights) if is_off_the_surface else _SURFACE
        position = x, max(depth, _LOWEST), z
        shift = [math.floor(a) - b for a, b in zip(position, _cell(world), strict=True)]
        blocks = (
            block
            if block.name == "chest"
            else replace(block, position=_plus(block.position, shift))
            for block in world.blocks
        )
        inside = tuple(block for block in blocks if _is_inside(block.position))
        return replace(world, position=position, blocks=inside, terrain="flat")

    def _with_things_spread(self, world: World, draw: _Draw) -> World:
        """Places several things at distances that tell one search radius from another."""
        random = draw.random
        wanted = [
            name for name in (*draw.names.blocks, *draw.names.mobs) if not name.endswith("air")
        ]
        names = draw.some(wanted or [self._stranger(random.choice((1, 2)), draw)], 2)
        gone = wanted if random.random() < 0.5 else names
        added = []
        for name in random.choices(names, k=random.choice((1, 1, 2, 3, 5))):
            usual = random.choice(_SEARCH_RADII) + random.randint(-1, 1)
            distance = max(int(draw.level(66)) if random.random() < 0.75 else usual, 1)
            angle = (
                random.randrange(4) * math.pi / 2 if random.random() < 0.7 else random.random() * 7
            )
            steep = min(random.randint(-distance, distance), _HIGHEST_ROOF)
            height = random.choice((0, 0, 0, 0, 1, 3, -2, steep, steep)) - (name in _FLUIDS)
            offset = round(distance * math.cos(angle)), height, round(distance * math.sin(angle))
            if name in self._game.blocks and random.random() < 0.1:
                offset = random.choice(_TOUCHING)
            added.append(PlacedBlock(name, _plus(_cell(world), offset)))
        nearby = {name: count for name, count in world.nearby.items() if name not in gone}
        kept = [block for block in world.blocks if block.name not in gone or block.contents]
        return _with_blocks(
            replace(world, nearby=nearby, blocks=tuple(kept), terrain="flat"), added
        )

    def _with_cells_filled(
        self, world: World, cells: Sequence[tuple[int, int, int]], draw: _Draw
    ) -> World:
        """Puts blocks in the cells that a run looked at."""
        random, (x, y, z) = draw.random, _cell(world)
        pool = [*draw.names.blocks, self._stranger(1, draw), *random.sample(_COMMON.blocks, 2)]
        share, name = random.choice((0.2, 0.6, 1)), random.choice(pool)
        free = [cell for cell in cells if cell not in ((x, y, z), (x, y + 1, z))] or cells
        chosen = [cell for cell in free if random.random() < share] or [random.choice(free)]
        names = (name if random.random() < 0.7 else random.choice(pool) for _ in chosen)
        return _with_blocks(world, list(map(PlacedBlock, names, chosen)))

    def _untidy(self, world: World, draw: _Draw) -> World:
        counts = {
            item: n for item, n in world.inventory.items() if n > 1 and item in draw.names.items
        }
        items = draw.some(list(counts), 3) if draw.random.random() < 0.7 else ()
        split = {item: draw.random.randint(1, min(counts[item], 64) - 1) for item in items}
        return _detailed(world, split=split, reversed=draw.random.random() < 0.5)

    def _worn(self, world: World, draw: _Draw) -> World:
        lives = ((item, self._game.items[item].max_durability) for item in world.inventory)
        return _detailed(
            world, wear={item: int(draw.level(life - 1)) for item, life in lives if life}
        )

    def _in_other_states(self, world: World, draw: _Draw) -> World:
        names = draw.some(draw.names.blocks, 4)
        return _detailed(world, states={name: int(draw.level(8)) for name in names})

    def _crowded(self, world: World, draw: _Draw) -> World:
        filler = draw.random.choice(("andesite", "gravel"))
        stacks = {i: -(-n // self._game.items[i].stack_size) for i, n in world.inventory.items()}
        used = draw.random.choice((_SLOTS, int(draw.level(_SLOTS)), int(draw.level(_SLOTS))))
        free = used - sum(n for item, n in stacks.items() if item != filler)
        return _detailed(_holding(world, {filler: 64 * free}), split={})

    def _equipped(self, world: World, draw: _Draw) -> World:
        held = [item for item in draw.names.items if item in world.inventory]
        item = draw.random.choice([*held, *draw.some(draw.names.items, 1), self._stranger(0, draw)])
        place = WORN.get(item.rpartition("_")[2]) or draw.random.choice(
            ("hand", "hand", "off-hand")
        )
        counts = {item: 0} if place != "hand" and draw.random.random() < 0.6 else {}
        return replace(_holding(world, counts), equipment={**world.equipment, place: item})

    def _in_armour(self, world: World, draw: _Draw) -> World:
        pieces = draw.some(list(WORN), len(WORN) + 1)
        worn = {WORN[piece]: self.relative(f"iron_{piece}", draw.random) for piece in pieces}
        return replace(world, equipment=draw.random.choice([worn, worn, {}]))

    def _submerged(self, world: World, draw: _Draw) -> World:
        fluid = (
            "lava" if "isInLava" in self._clues.words and draw.random.random() < 0.5 else "water"
        )
        cells = [_plus(_cell(world), (0, up, 0)) for up in range(draw.random.randint(1, 2))]
        return _with_blocks(world, [PlacedBlock(fluid, cell) for cell in cells])

    def _with_stocked_containers(self, world: World, draw: _Draw) -> World:
        names = [name for name in self._mentioned.blocks if name.endswith(_CONTAINERS)]
        cells = {b.position: b.name for b in world.blocks if b.name in names}
        cells = cells or {_plus(_cell(world), (3, 0, n - 2)): name for n, name in enumerate(names)}
        added = []
        for cell, name in cells.items():
            items = [*draw.some(draw.names.items, 3), self._stranger(0, draw)]
            added.append(PlacedBlock(name, cell, {item: self._count(item, draw) for item in items}))
        nearby = {name: count for name, count in world.nearby.items() if name not in names}
        return _with_blocks(replace(world, nearby=nearby), added)

    def _at_another_moment(self, world: World, draw: _Draw) -> World:
        sky = self._sky(draw)
        if "timeOfDay" in sky:
            # Voyager stops the clock, but code that is kept may come to run under another host.
            sky["daylightCycle"] = True
        return _detailed(replace(world, vitals=self._vitals(draw)), **sky)

    def _with_other_luck(self, world: World, draw: _Draw) -> World:
        return replace(world, seed=draw.random.randrange(1000), terrain="flat")

    def _vitals(self, draw: _Draw) -> dict[str, float]:
        words = " ".join(self._clues.words).lower()
        vitals = {name: draw.level(most) for name, most in _FULL.items() if name in words}
        if "health" in vitals:
            vitals["health"] = max(vitals["health"] - draw.random.choice((0, 0, 0, 0.5)), 1)
        return {name: level for name, level in vitals.items() if draw.random.random() < 0.8}

    def _sky(self, draw: _Draw) -> dict[str, Any]:
        words, random = self._clues.words, draw.random
        dusk = draw._replace(levels=[*(n for n in draw.levels if n > 100), 13000])
        time = {"timeOfDay": int(dusk.level(_DAY - 1))} if "time" in words else {}
        is_watched = "isRaining" in words or "rain" in words
        return time | ({"raining": random.random() < 0.5} if is_watched else {})

    def _change(self, world: World, after: int, draw: _Draw) -> WorldChange:
        """One change of the world in mid-run. Every read sees it until the next change."""
        random = draw.random

        def maybe(share: float, names: Sequence[str]) -> Sequence[str]:
            return draw.some(names, 2) if random.random() < share else ()

        items = maybe(0.5, draw.names.items or _COMMON.items)
        named = [n for n in (*draw.names.blocks, *draw.names.mobs) if not n.endswith("air")]
        others = [*world.nearby, self._stranger(2, draw)]
        sights = *maybe(0.35, named), *maybe(0.25, others)
        details = self._sky(draw) if random.random() < 0.7 else {}
        for name in maybe(0.35, ("push", "wander")):
            details[name] = [random.randint(-3, 3), random.randint(-3, 3)]
        if "chat" in self._clues.texts:
            word = random.choice(self._clues.texts)
            said = random.choice((word, word, word, word.upper(), f" {word} ", f"{word} 2 please"))
            details[random.choice(("chat", "chat", "echo"))] = said
        is_late = after == 0 or random.random() < 0.15
        return WorldChange(
            after,
            delay=random.choice((20, 300, 1500, 4000)) if is_late else 0,
            inventory={item: self._count(item, draw) for item in items},
            vitals=self._vitals(draw) | ({"health": 20 - after % 19 - 1} if self._is_hurt else {}),
            nearby={name: random.choice((0, 0, 1, 3)) for name in sights},
            details=details,
        )

    @property
    def _is_hurt(self) -> bool:
        return "entityHurt" in self._clues.texts and "health" not in self._clues.words


def _on_a_corner(world: World, _: _Draw) -> World:
    """Only from the corner of a cell is a block a whole number of blocks away."""
    return replace(world, position=_cell(world))


def _holding(world: World, counts: dict[str, int]) -> World:
    inventory = {**world.inventory, **counts}
    return replace(world, inventory={item: count for item, count in inventory.items() if count > 0})


def _detailed(world: World, **details: Any) -> World:
    """The world with these details. One that is empty or false is left at its default."""
    merged = {**world.details, **details}
    kept = {key: value for key, value in merged.items() if value is not False and value != {}}
    return replace(world, details=kept)


def _with_blocks(world: World, added: Sequence[PlacedBlock]) -> World:
    blocks = {b.position: b for b in (*world.blocks, *added) if _is_inside(b.position)}
    return replace(world, blocks=tuple(blocks.values())[-_MOST_BLOCKS:])


def _cell(world: World) -> tuple[int, int, int]:
    x, y, z = map(math.floor, world.position or (0, _SURFACE, 0))
    return x, y, z


def _plus(cell: Sequence[int], offset: Sequence[int]) -> tuple[int, int, int]:
    return cell[0] + offset[0], cell[1] + offset[1], cell[2] + offset[2]


def _is_inside(cell: Sequence[int]) -> bool:
    return _LOWEST - 4 < cell[1] < _HIGHEST and max(map(abs, cell)) < _EDGE
