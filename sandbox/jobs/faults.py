"""Finds a wrong check or step: takes each need away from a generous world, and watches the skill.

A skill that then gives up, or goes on as if nothing were missing, simply expects the thing. It is
at fault if it sets about getting it, or checks for it and is content, and then does not deliver.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import reduce

from analyzer.game.data import Block
from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.code import FETCHING
from sandbox.jobs.goals import Goal, used_up
from sandbox.jobs.luck import was_hindered, was_unlucky
from sandbox.jobs.steps import Step, aims, steps_of
from sandbox.jobs.supplies import PICKAXES, STATIONS, family
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds, rearranged, without
from sandbox.runs import Call
from sandbox.world import World

_MOST_NEEDS = 12
_HUNTING = ("mines", "kills")


class Inquiry:
    def __init__(self, trials: Trials, worlds: GenerousWorlds, world: World) -> None:
        self._trials, self._worlds, self._host = trials, worlds, trials.code.program.host
        self._supplies = worlds.supplies
        self.world = world
        """The skill delivers here. Each thing that it gets for itself is taken out."""
        self._own_supplies: list[str] = []
        self._unchecked: list[str] = []
        """The items that the skill uses up, and tries to go on without."""

    def find_cause(self) -> Cause | None:
        tried: set[str] = set()
        while len(tried) < _MOST_NEEDS and (item := self._next_need(tried)):
            tried.add(family(item))
            if cause := self._try_station(item) if item in STATIONS else self._try_item(item):
                return cause
        return self._lenient_guard()

    def _lenient_guard(self) -> Cause | None:
        """A cause, if the skill gives up without all of several items, but not without one."""
        if len(self._unchecked) < 2:
            return None
        bare = reduce(without, map(family, self._unchecked), self.world)
        item = self._unchecked[0]
        lacking = without(self.world, family(item))
        is_checked = self._gives_up(bare) and not self._gives_up(lacking)
        if not (is_checked and self._is_sure_to_fail(lacking, item)):
            return None
        all_of = " and ".join(self._unchecked)
        situation = f"its check stops it only when it lacks {all_of} at once, so with no {item} it"
        return cause_of(self._trials, "wrong-check", situation, lacking)

    def _next_need(self, tried: set[str]) -> str | None:
        """The next item to take away.

        A product comes before its parts, as making it may call for more.
        """
        world, game = self.world, self._worlds.game
        verbs = {step.verb for step in self._trials.steps(world)}
        tools = (
            item
            for item in world.inventory
            if game.items[item].stack_size == 1
            and (item in self._worlds.mentioned or "mines" in verbs)
        )
        used = [item for item in self._trials.used_up(world) if item in world.inventory]
        items = [*sorted(used, key=lambda item: -len(self._supplies.ancestors([item]))), *tools]
        stations = [name for name in reversed(STATIONS) if name in self._worlds.mentioned]
        needs = [*(item for item in items if item not in STATIONS), *stations]
        return next((item for item in needs if family(item) not in tried), None)

    def _try_item(self, item: str) -> Cause | None:
        lacking = self._worlds.settled(without(self.world, family(item)), self._trials)
        others = self._other_pickaxes(item)
        if cause := self._wrong_tool(lacking, others) or self._wrong_amount(item, lacking):
            return cause
        situation = f"holding no {family(item)}"
        if spare := self._spare_pickaxe(item, others):
            lacking, situation = others[spare], f"holding no pickaxe but a {spare}"
        if not self._trials.falls_short(lacking):
            self._do_without(item, lacking)
            return None
        if self._trials.used_up(self.world)[item] and self._goes_on(lacking):
            self._unchecked.append(item)
        return (
            self._wrong_step(item, lacking, situation)
            or self._inverted_check(item, lacking)
            or self._futile_step(item, lacking, situation)
            or self._skipped_step(item, lacking, situation)
            or self._mistaken_item(item, lacking, situation)
        )

    def _mistaken_item(self, item: str, lacking: World, situation: str) -> Cause | None:
        """A cause, if the skill checks for a part of the item, or another fuel, in vain."""
        if item not in self._unchecked:
            return None
        game, named = self._worlds.game, self._worlds.mentioned
        is_fuel = any(step.fuel == item for step in self._trials.steps(self.world))
        kin = game.fuels if is_fuel else self._supplies.ingredients(item, named)
        spent = set(map(family, self._trials.used_up(self.world) + self._trials.used_up(lacking)))
        for other in (name for name in named if name in kin and name in lacking.inventory):
            if family(other) in spent or other in STATIONS or game.items[other].stack_size == 1:
                continue
            is_seen_to = self._outline(without(self.world, family(other))) != self._outline(
                self.world
            )
            if is_seen_to and self._is_sure_to_fail(lacking, item):
                situation = f"it checks for {other} and uses {item}, so {situation} it"
                return cause_of(self._trials, "wrong-check", situation, lacking)
        return None

    def _skipped_step(self, item: str, lacking: World, situation: str) -> Cause | None:
        """A cause, if the skill is said to gather an item, has a step for it, and passes it by."""
        sources, steps = self._supplies.sources(item), self._trials.steps(lacking)
        written = self._trials.code.literal_steps()
        call = next((c for c, name, _ in written if c.verb in _HUNTING and name in sources), None)
        if call is None or not self._is_an_errand(item) or any(s.verb in _HUNTING for s in steps):
            return None
        if not (item in self._unchecked and self._is_sure_to_fail(lacking, item)):
            return None
        situation = f"{situation} it never gets to {call.name} in line {call.node.line}, and"
        return cause_of(self._trials, "wrong-check", situation, lacking)

    def _futile_step(self, item: str, lacking: World, situation: str) -> Cause | None:
        """A cause, if the skill fetches another thing in place of an item, and never uses that."""
        usual = {(step.verb, step.things) for step in self._trials.steps(self.world)}
        fetches = [step for step in self._trials.steps(lacking) if step.verb in FETCHING]
        extra = [step for step in fetches if (step.verb, step.things) not in usual]
        if not extra and self._is_an_errand(item):
            extra = [step for step in fetches if step.verb in _HUNTING]
        brought = {family(name) for step in extra for name in aims(step, self._host)}
        spent = self._trials.used_up(lacking) - sum((used_up(s.call) for s in extra), Counter())
        busy = {item, *self._supplies.ancestors([item]), *spent}
        is_idle = brought and brought.isdisjoint(map(family, {*busy, *self._worlds.products}))
        if not is_idle or any(step.complaint for step in extra):
            return None
        if not (self._trials.used_up(self.world)[item] and self._is_sure_to_fail(lacking, item)):
            return None
        situation = f"{situation} it calls {extra[0]}, which brings no {item}, and"
        return cause_of(self._trials, "wrong-step", situation, lacking)

    def _is_an_errand(self, item: str) -> bool:
        """Whether the skill is said to gather the item, or what it comes from."""
        parts = [item, *self._supplies.ancestors([item])]
        sources = (source for part in parts for source in self._supplies.sources(part))
        return not self._trials.promise.errands.isdisjoint([*parts, *sources])

    def _spare_pickaxe(self, item: str, others: dict[str, World]) -> str | None:
        """A skill that makes itself a pickaxe may expect another to start from: the best one that
        would not do the job anyway."""
        spares = [tool for tool, world in others.items() if self._fetch(item, world)]
        weak = [tool for tool in spares if self._too_hard(tool, self.world)]
        return weak[-1] if weak else next(iter(spares), None)

    def _inverted_check(self, item: str, lacking: World) -> Cause | None:
        """A cause, if the skill fetches an item when it has plenty, and does without when it has
        none."""
        step, steps = self._fetch(item, self.world), self._trials.steps(lacking)
        if step is None or step.things in (each.things for each in steps):
            return None
        if not (any(each.complaint for each in steps) and self._is_sure_to_fail(lacking, item)):
            return None
        situation = f"it calls {step} only when it has enough {item}, so holding none it"
        return cause_of(self._trials, "wrong-check", situation, lacking)

    def _try_station(self, station: str) -> Cause | None:
        nearby = {name: n for name, n in self.world.nearby.items() if name != station}
        held = replace(self.world, nearby=nearby)
        lacking = self._worlds.settled(without(held, station), self._trials)
        if self._trials.delivers(held):
            if not self._trials.falls_short(lacking):
                self._do_without(station, lacking)
                return None
        elif station in held.inventory and self._is_sure_to_fail(held, station):
            if step := self._placing(station, held):
                situation = f"holding a {station} with none near it calls {step} and"
                return cause_of(self._trials, "wrong-step", situation, held)
            if step := self._placing(station, self.world):
                situation = f"it calls {step} only when one is near, so with none near it"
                return cause_of(self._trials, "wrong-check", situation, held)
        return self._wrong_step(station, lacking, f"with no {station} near or held")

    def _placing(self, item: str, world: World) -> Step | None:
        steps = self._trials.steps(world)
        return next((step for step in steps if step.verb == "places" and item in step.things), None)

    def _do_without(self, item: str, lacking: World) -> None:
        if self._trials.delivers(lacking) and self._fetch(item, lacking):
            self.world = lacking
            if family(item) not in map(family, lacking.inventory):
                self._own_supplies.append(family(item))

    def _wrong_step(self, item: str, world: World, situation: str) -> Cause | None:
        step = self._fetch(item, world)
        if step is None or not self._is_sure_to_fail(world, item):
            return None
        situation = f"{situation}{self._also_lacking()} it calls {step} and"
        return cause_of(self._trials, "wrong-step", situation, world)

    def _wrong_amount(self, item: str, lacking: World) -> Cause | None:
        """A cause, if the skill fails with one fewer than it uses, or as many as a number in its
        code."""
        used = self._trials.used_up(self.world)[item]
        bounds = [n for n in self._trials.code.space.clues.numbers if 1 < n < used - 1]
        has_a_check = self._outline(lacking) != self._outline(self.world)
        for count in (used - 1, *sorted(bounds)[-2:]) if used > 1 and has_a_check else ():
            world = self._holding(lacking, item, count)
            if not self._trials.falls_short(world):
                continue
            if not self._goes_on(world):
                return self._wrong_step(item, world, f"holding {count} {item}")
            if self._goes_on(lacking) or not self._is_sure_to_fail(world, item):
                return None
            worlds = ((n, self._holding(lacking, item, n)) for n in range(1, count + 1))
            least, world = next((n, world) for n, world in worlds if self._goes_on(world))
            is_a_check = least > 1 or self._counts_on_one(item, lacking, world)
            if is_a_check and self._trials.falls_short(world):
                holding = f"{least} {item}{self._also_lacking()}"
                situation = f"its check accepts {holding}, where it uses {used} {item}, so it"
                return cause_of(self._trials, "wrong-check", situation, world)
            return None
        return None

    def _counts_on_one(self, item: str, lacking: World, world: World) -> bool:
        """Whether the skill checks only that it has any of an item, where it needs several."""
        is_fixed = any(
            s.complaint and s.verb in ("crafts", "smelts") for s in self._trials.steps(world)
        )
        return self._fetch(item, lacking) is not None or (self._gives_up(lacking) and is_fixed)

    def _wrong_tool(self, lacking: World, others: dict[str, World]) -> Cause | None:
        """A cause, if the skill tells a weak pickaxe from none, but goes on as with a strong
        one."""
        usual = self._shape(self.world)
        for tool, world in others.items():
            shape, hard = self._shape(world), self._too_hard(tool, world)
            is_accepted = shape == usual[: len(shape)] and shape != self._shape(lacking)
            is_meant = tool in self._worlds.mentioned or self._takes_any_pickaxe
            if hard and is_accepted and is_meant and not self._trials.delivers(world):
                takes = f"{hard.name} takes at least a {hard.tools[0]}"
                situation = f"its check accepts a {tool}, and {takes}, so it"
                return cause_of(self._trials, "wrong-check", situation, world)
        return None

    def _too_hard(self, tool: str, world: World) -> Block | None:
        """A block that the skill mines in this world, and that takes a better pickaxe."""
        names = (name for s in self._trials.steps(world) if s.verb == "mines" for name in s.things)
        blocks = filter(None, map(self._worlds.game.blocks.get, names))
        return next((b for b in blocks if PICKAXES[-1] in b.tools and tool not in b.tools), None)

    @property
    def _takes_any_pickaxe(self) -> bool:
        return not {"pickaxe", "_pickaxe"}.isdisjoint(self._trials.code.space.clues.texts)

    def _other_pickaxes(self, item: str) -> dict[str, World]:
        """A world for each tier, with no other pickaxe."""
        if family(item) != "pickaxe" or "pickaxe" not in map(family, self._worlds.mentioned):
            return {}
        lacking = without(self.world, "pickaxe")
        is_gold_named = any("golden" in text for text in self._trials.code.space.clues.texts)
        known = (*["golden_pickaxe"] * is_gold_named, *PICKAXES)
        tiers = (tool for tool in known if tool not in self._worlds.products)
        return {tool: self._holding(lacking, tool, 1) for tool in tiers}

    def _fetch(self, item: str, world: World) -> Step | None:
        """The step of the skill's own with which it sets about getting the item in this world."""
        kin = {family(name) for name in (item, *self._supplies.ancestors([item]))}
        usual = {(step.verb, step.things) for step in self._trials.steps(self.world)}
        usual_calls = {call.name for call in self._own(self.world)}
        for call in self._own(world):
            # A skill that it calls in any case answers for itself.
            is_delegated = call.kind == "skill" and call.name in usual_calls
            for step in () if is_delegated else steps_of(call, self._host):
                aimed = set(map(family, aims(step, self._host)))
                is_usual = (step.verb, step.things) in usual
                if self._is_for(item, aimed, world) if is_usual else aimed & kin:
                    return step
            if used_up(call)[item] and item not in STATIONS:
                return None
        return None

    def _is_for(self, item: str, aimed: set[str], world: World) -> bool:
        """Whether a step that always runs serves this item: by bringing it, or a part otherwise
        unused."""
        if family(item) in aimed:
            return True
        if item in STATIONS or self._worlds.game.items[item].stack_size == 1:
            return False
        busy = {
            *self._trials.used_up(world),
            *self._trials.used_up(self.world),
            *self._worlds.products,
        }
        idle = aimed - set(map(family, busy))
        return not idle.isdisjoint(map(family, self._supplies.parts(item)))

    def _is_sure_to_fail(self, world: World, item: str) -> bool:
        """Whether the skill fails, and not by an unlucky drop or by where this world's things
        lie."""
        self._trials.run_to_its_end(world)
        if not self._trials.falls_short(world) or was_hindered(self._trials, world):
            return False
        wanted = Goal((item,), max(self._trials.used_up(self.world)[item], 1), "obtained")
        if was_unlucky(self._trials, world, self._supplies, wanted):
            return False
        if self._trials.run(world).status == "limit":
            return not self._trials.explores_without_end(world)
        return all(map(self._trials.falls_short, rearranged(world)))

    def _gives_up(self, world: World) -> bool:
        """Whether the skill ends by its own choice, before any step has failed."""
        error, steps = self._trials.run(world).error, self._trials.steps(world)
        return not (error and error.crash) and not any(step.complaint for step in steps)

    def _goes_on(self, world: World) -> bool:
        """Whether the skill acts as if it had enough, to the end or until a step throws."""
        here, usual = self._outline(world), self._outline(self.world)
        steps = self._trials.steps(world)
        was_cut_short = bool(steps and steps[-1].complaint)
        return here == usual or (was_cut_short and here == usual[: len(here)])

    def _also_lacking(self) -> str:
        return f" and no {' or '.join(self._own_supplies)}" if self._own_supplies else ""

    def _holding(self, world: World, item: str, count: int) -> World:
        return replace(world, inventory={**world.inventory, item: count})

    def _own(self, world: World) -> tuple[Call, ...]:
        trace = self._trials.run(world).trace
        return trace.children if trace else ()

    def _outline(self, world: World) -> list[tuple[object, ...]]:
        return [step.outline for step in self._trials.steps(world)]

    def _shape(self, world: World) -> list[str]:
        return [step.call.name for step in self._trials.steps(world)]
