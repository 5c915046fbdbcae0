"""Generous worlds for a skill: they hold all that its code and the recipes call for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from analyzer.game.data import GameData
from sandbox.jobs.code import USES_A_CHEST, SkillCode
from sandbox.jobs.goals import ANY, BED, Goal, GoalKind
from sandbox.jobs.meanings import PLACED_AS
from sandbox.jobs.steps import Step
from sandbox.jobs.supplies import PICKAXES, STATIONS, family, supplies
from sandbox.jobs.trials import Trials
from sandbox.search.vocabulary import vocabulary
from sandbox.world import PlacedBlock, World

_GROUND = 64
_MOST_ROUNDS = 3
_OTHER_SEEDS = 4
_MOST_PARTS_LACKING = 3
_SLOTS = 28
"""The other eight stay free for what the skill makes."""
_CHEST_SLOTS = 18
_BLOCKS_OF_A_KIND, _MOBS_OF_A_KIND, _MOST_OF_A_KIND, _MOST_KINDS = 16, 6, 160, 14
_HUNGRY = {"food": 6}
_NIGHT = 14000
_OFFSETS = {"reached": (14, 0, 0), "fled": (3, 0, 2)}
"""Where the thing that a goal is about stands, as seen from the start."""
_HARMFUL = ("lava", "fire", "magma_block", "bedrock", "creeper")
_FIXTURES = (*STATIONS, "chest", "smoker", "blast_furnace", "barrel")
_CROPS = ("wheat", "carrots", "potatoes", "beetroots")
_OF_A_FIELD = (*_CROPS, "farmland")
_PLOTS = 9
_MEANS = {
    "water_bucket": ("bucket", "water"),
    "lava_bucket": ("bucket", "lava"),
    "milk_bucket": ("bucket", "cow"),
    "cod": ("fishing_rod", "water"),
    "farmland": ("iron_hoe",),
    BED: ("red_bed",),
    **dict.fromkeys(_CROPS, ("farmland",)),
}
"""What it takes to bring these about, which no recipe says."""


class GenerousWorlds:
    """Makes worlds, flat and calm so that luck has no say. None holds what the skill is to gain."""

    def __init__(self, game: GameData, code: SkillCode, goals: Sequence[Goal], seed: int) -> None:
        self.game, self.code, self._goals, self._seed = game, code, goals, seed
        self.supplies = supplies(game)
        items, blocks, mobs = vocabulary(game).find(code.space.clues)
        self.mentioned = (*items, *blocks, *mobs)
        self.products = {
            n for g in goals if g.kind in ("gained", "obtained", "inventory") for n in g.names
        }
        self._most = max((goal.count for goal in goals), default=1)
        aimed = [self._likeliest(goal) for goal in goals if ANY not in goal.names]
        self._means = [means for name in aimed for means in _MEANS.get(name, ())]
        sights = [*blocks, *mobs, *self._targets(), *self._means]
        self._sights = [name for name in dict.fromkeys(sights) if self._can_stand(name)]
        self.items = self._items([*self._handled(), *self._means], list(items), aimed)

    def first(self) -> World:
        wild = (n for n in self._sights if self.supplies.is_wild(n) and n not in _HARMFUL)
        placed = self._named("placed")
        sights = [*self._targets(), *self._means, *(n for n in wild if n not in placed)]
        beds = (name for name in self._sights if name.endswith("_bed") or name in _FIXTURES[3:])
        fixtures = [n for n in (*STATIONS, *beds) if n not in self.products and n not in placed]
        world = World(
            self._seed,
            self._packed(item for item in self.items if item not in self.products),
            vitals=_HUNGRY if self._named("eaten") or "food" in self.code.space.clues.words else {},
            terrain="flat",
            nearby=self._scattered([*fixtures, *sights]),
            details={"timeOfDay": _NIGHT} if self._named("slept") else {},
        )
        return self._with_landmarks(world)

    def variants(self, first: World) -> Iterator[World]:
        """Worlds as generous as the first, for a skill that waits for an occasion or needs room."""
        stations = {name: n for name, n in first.nearby.items() if name in STATIONS}
        yield replace(first, nearby=stations)
        sights = (name for name in self._sights if name not in self._named("fled"))
        plenty = {name: 3 * n if n > 1 else n for name, n in first.inventory.items()}
        yield replace(
            first,
            inventory=plenty,
            nearby={**self._scattered(sights), **first.nearby},
            vitals={"food": 1, "health": 6},
            details={**first.details, "timeOfDay": _NIGHT, "raining": True},
        )

    def others(self, first: World) -> Iterator[World]:
        """Poorer worlds, for a skill that acts only on a lack, and odder ones."""
        tools = {name: 1 for name in first.inventory if self._is_tool(name) or name in STATIONS}
        if self._named("fled"):
            x, y, z = first.position or (0.5, _GROUND, 0.5)
            east, _, south = _OFFSETS["fled"]
            yield replace(first, position=(x + 2 * east, y, z + 2 * south))
        yield replace(first, inventory=tools)
        parts = self.supplies.ancestors(sorted(self.products), self.mentioned)
        for part in [part for part in parts if part in self.mentioned][:_MOST_PARTS_LACKING]:
            yield without(first, family(part))
        yield replace(
            first, inventory={n: c for n, c in first.inventory.items() if not self._is_tool(n)}
        )
        owned = dict.fromkeys((item for item in self.items if item in self.products), 1)
        yield replace(first, inventory={**first.inventory, **owned})
        yield replace(first, inventory={**first.inventory, "dirt": 64 * 36})
        yield replace(first, nearby={}, distant=first.nearby)
        for height in () if first.position else (_GROUND + 8, _GROUND - 24):
            yield replace(first, position=(0.5, height, 0.5), nearby={})
        yield replace(first, terrain="calm")

    def settled(self, world: World, trials: Trials) -> World:
        """The world with the blocks, mobs and chests that the skill asks for, where it expects
        them."""
        for _ in range(_MOST_ROUNDS):
            if (
                trials.delivers(world)
                or (more := self._furnished(world, trials.steps(world))) == world
            ):
                break
            world = more
        return world

    def _furnished(self, world: World, steps: Sequence[Step]) -> World:
        asked: Counter[str] = Counter()
        blocks = {block.position: block for block in world.blocks}
        wanted = [name for step in steps if step.verb == "takes" for name in step.things]
        for step in steps:
            if step.verb in ("mines", "kills"):
                count = step.count if isinstance(step.count, int) else 1
                asked.update(dict.fromkeys(filter(self._can_stand, step.things), count))
            if step.verb in USES_A_CHEST and step.where and _is_inside(step.where):
                blocks.setdefault(step.where, PlacedBlock("chest", step.where))
        nearby = dict(world.nearby)
        for name, count in asked.items():
            there = nearby.get(name, 0) + sum(block.name == name for block in world.blocks)
            if there < min(count, _MOST_OF_A_KIND):
                nearby[name] = min(max(2 * count, self._plenty(name)), _MOST_OF_A_KIND)
        stocked = (self._stocked(b, wanted) if b.name == "chest" else b for b in blocks.values())
        inventory = {**self._forgotten(world, steps), **world.inventory}
        world = replace(world, inventory=inventory, nearby=nearby, blocks=tuple(stocked))
        return _clear_of_the_start(world)

    def _forgotten(self, world: World, steps: Sequence[Step]) -> dict[str, int]:
        """What failed steps call for and the first world lacks. What was taken out stays out."""
        failed = [
            step
            for step in steps
            if step.complaint and step.things[:1] and step.things[0] in self.game.items
        ]
        wanted = [step.things[0] for step in failed if step.verb in ("equips", "places", "smelts")]
        wanted += (
            p
            for s in failed
            if s.verb == "crafts"
            for p in self.supplies.ingredients(s.things[0], world.inventory)
        )
        first = self._packed(self.items)
        taken_out = set(map(family, first)) - set(map(family, world.inventory))
        fresh = (
            n
            for n in wanted
            if n not in first and n not in self.products and family(n) not in taken_out
        )
        return self._packed(name for name in fresh if not name.endswith("_ore"))

    def _items(self, wanted: list[str], named: list[str], aimed: list[str]) -> list[str]:
        """The items to hold, the most needed first.

        A miner gets no ore, as mining never gives one.
        """
        game, verbs = self.game, {call.verb for call in self.code.all_calls}
        wanted = [name for name in wanted if name in game.items]
        wanted += self.supplies.ancestors(aimed, self.mentioned)
        parts = self.supplies.ancestors([*wanted, *named], self.mentioned)
        fuel = ["coal"] * ("smelts" in verbs)
        filling = ["cobblestone", "dirt"] * any(ANY in goal.names for goal in self._goals)
        items = dict.fromkeys(
            [*wanted, *self._pickaxes(), *STATIONS, *fuel, *filling, *named, *parts]
        )
        is_mined = "mines" in verbs
        return [i for i in items if not (is_mined and i.endswith("_ore") and i in game.blocks)]

    def _pickaxes(self) -> list[str]:
        if not any(call.verb in ("mines", "moves", "explores") for call in self.code.all_calls):
            return []
        tools = [self.game.blocks[n].tools for n in self._sights if n in self.game.blocks]
        is_hard = any(each and PICKAXES[2] not in each and PICKAXES[3] in each for each in tools)
        fit = [tool for tool in PICKAXES[2 + is_hard :] if tool not in self.products]
        return fit[:1]

    def _handled(self) -> Iterator[str]:
        """The items that the goals are to wear, eat, place, store or discard."""
        items = {block: item for item, block in PLACED_AS.items()}
        for goal in self._goals:
            if goal.kind in ("equipment", "eaten", "placed", "stored", "discarded", "offhand"):
                named = [name for name in goal.names if name in self.mentioned]
                for name in named or goal.names[: 4 if goal.kind == "equipment" else 1]:
                    yield items.get(name, name) if goal.kind == "placed" else name

    def _targets(self) -> Iterator[str]:
        """The blocks and mobs that the goals are to dig or kill, or that drop what they gain."""
        for goal in self._goals:
            if goal.kind in ("dug", "killed", "fed") and ANY not in goal.names:
                yield self._likeliest(goal)
            elif goal.kind in ("gained", "obtained"):
                sources = self.supplies.sources(self._likeliest(goal))
                yield from [name for name in sources if name in self.mentioned] or sources[:1]

    def _with_landmarks(self, world: World) -> World:
        """The world with its fields and chests.

        If the code has coordinates, the bot starts by the first.
        """
        points = fixed_points(self.code)
        x, y, z = points[0] if points else (-3, _GROUND, 2)
        start = (x + 3, y, z - 2)
        if points:
            position = (start[0] + 0.5, y, start[2] + 0.5)
            world = replace(world, position=position, details={**world.details, "ground": y})
        blocks = list(self._fields(start))
        if self.uses_a_chest and "chest" not in self._named("reached"):
            blocks += (self._stocked(PlacedBlock("chest", at), []) for at in points or [(x, y, z)])
        for goal in (goal for goal in self._goals if goal.kind in _OFFSETS):
            east, up, south = (a + b for a, b in zip(start, _OFFSETS[goal.kind], strict=True))
            blocks.append(PlacedBlock(self._likeliest(goal), (east, up, south)))
        apart = self._named("reached") | self._named("fled")
        nearby = {name: n for name, n in world.nearby.items() if name not in apart}
        return replace(world, blocks=tuple(blocks), nearby=nearby)

    def _fields(self, start: tuple[int, int, int]) -> Iterator[PlacedBlock]:
        """A row of plots for each crop, and a bare one, sunk into the ground."""
        x, y, z = start
        for row, name in enumerate(name for name in self._sights if name in _OF_A_FIELD):
            for plot in range(min(max(_PLOTS, self._most), _MOST_OF_A_KIND)):
                east, south = x + plot - _PLOTS // 2, z - 4 - row
                yield PlacedBlock("farmland", (east, y - 1, south))
                if name != "farmland":
                    yield PlacedBlock(name, (east, y, south))

    @property
    def has_a_ripe_field(self) -> bool:
        """Whether the skill is to harvest a crop, which then stands ripe near the bot."""
        return not set(_CROPS).isdisjoint(self._targets())

    @property
    def uses_a_chest(self) -> bool:
        calls = self.code.all_calls
        opens = any(c.verb in USES_A_CHEST and (c.role and c.role.where) for c in calls)
        is_made = "chest" in self.products or "chest" in self._named("placed")
        return opens or ("chest" in self.mentioned and not is_made) or bool(self._named("stored"))

    def _stocked(self, chest: PlacedBlock, wanted: Sequence[str]) -> PlacedBlock:
        products = (self._likeliest(g) for g in self._goals if g.kind in ("gained", "taken"))
        names = dict.fromkeys([*wanted, *chest.contents, *products, *self.items])
        contents: dict[str, int] = {}
        free = _CHEST_SLOTS
        for item in (self.game.items[name] for name in names if name in self.game.items):
            slots = min(free, 1 if item.stack_size > 1 else max(self._most, 3))
            contents |= {item.name: slots * item.stack_size} if slots else {}
            free -= slots
        return replace(chest, contents=contents)

    def _packed(self, items: Iterable[str]) -> dict[str, int]:
        packed: dict[str, int] = {}
        free = _SLOTS
        for name in items:
            size = self.game.items[name].stack_size
            is_counted = size == 1 and name.endswith(("bucket", "stew", "soup"))
            slots = min(self._most, 4) if is_counted else 1 + (self._most > 48 and size > 1)
            if slots <= free:
                packed[name] = 1 if name in STATIONS else slots * size
                free -= slots
        return packed

    def _scattered(self, names: Iterable[str]) -> dict[str, int]:
        loose = (name for name in names if self._can_stand(name) and name not in _OF_A_FIELD)
        kinds = list(dict.fromkeys(loose))[:_MOST_KINDS]
        return {name: self._plenty(name) for name in kinds}

    def _plenty(self, name: str) -> int:
        if name in self.game.blocks and not self.supplies.is_wild(name):
            return 1
        usual = _MOBS_OF_A_KIND if name in self.game.mobs else _BLOCKS_OF_A_KIND
        return min(max(usual, 2 * self._most), _MOST_OF_A_KIND)

    def _can_stand(self, name: str) -> bool:
        return name in self.game.mobs or (name in self.game.blocks and "air" not in name.split("_"))

    def _is_tool(self, item: str) -> bool:
        return self.game.items[item].stack_size == 1

    def _named(self, kind: GoalKind) -> set[str]:
        return {name for goal in self._goals if goal.kind == kind for name in goal.names}

    def _likeliest(self, goal: Goal) -> str:
        return next((name for name in goal.names if name in self.mentioned), goal.names[0])


def fixed_points(code: SkillCode) -> list[tuple[int, int, int]]:
    """The places in the code. A low point near the origin is taken for a direction or an offset."""
    points = code.space.clues.points
    return [
        p for p in points if _is_inside(p) and (abs(p[1]) > 8 or min(abs(p[0]), abs(p[2])) > 32)
    ]


def without(world: World, kind: str) -> World:
    """The world, with nothing of this family in the inventory."""
    return replace(world, inventory={n: c for n, c in world.inventory.items() if family(n) != kind})


def rearranged(world: World) -> Iterator[World]:
    """The world with other seeds, and with only one kind of tree at a time."""
    for shift in range(1, _OTHER_SEEDS + 1):
        yield replace(world, seed=world.seed + shift)
    trees = [name for name in world.nearby if family(name) == "log"]
    for tree in trees if len(trees) > 1 else ():
        nearby = {n: c for n, c in world.nearby.items() if n == tree or n not in trees}
        inventory = {n: c for n, c in world.inventory.items() if n == tree or n not in trees}
        yield replace(world, nearby=nearby, inventory=inventory)


def _is_inside(point: tuple[int, int, int]) -> bool:
    return -56 < point[1] < 300 and max(map(abs, point)) < 400_000


def _clear_of_the_start(world: World) -> World:
    x, y, z = world.position or (0.5, _GROUND, 0.5)
    is_taken = any(block.position == (x // 1, y, z // 1) for block in world.blocks)
    return replace(world, position=(x + 2, y, z)) if is_taken else world
