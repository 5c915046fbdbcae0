"""Finds a wrong check or step: takes each need away from a generous world, and watches the skill.

A skill that then gives up, or goes on as if nothing were missing, simply expects the thing. It is
at fault if it sets about getting it, or checks for it and is content, and then does not deliver.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.goals import Goal, used_up
from sandbox.jobs.steps import Step, aims, steps_of
from sandbox.jobs.supplies import PICKAXES, STATIONS, family
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds, rearranged, without
from sandbox.runs import Call
from sandbox.world import World

_MOST_NEEDS = 12


class Inquiry:
    def __init__(self, trials: Trials, worlds: GenerousWorlds, world: World) -> None:
        self._trials, self._worlds, self._host = trials, worlds, trials.code.program.host
        self._supplies = worlds.supplies
        self.world = world
        """The skill delivers here. Each thing that it gets for itself is taken out."""
        self._own_supplies: list[str] = []

    def find_cause(self) -> Cause | None:
        tried: set[str] = set()
        while len(tried) < _MOST_NEEDS and (item := self._next_need(tried)):
            tried.add(family(item))
            if cause := self._try_station(item) if item in STATIONS else self._try_item(item):
                return cause
        return None

    def _next_need(self, tried: set[str]) -> str | None:
        """A product comes before its parts, as making it may call for more of them."""
        world, game = self.world, self._worlds.game
        verbs = {step.verb for step in self._trials.steps(world)}
        tools = (
            item
            for item in world.inventory
            if game.items[item].stack_size == 1
            and (item in self._worlds.mentioned or "mines" in verbs)
        )
        used = [item for item in self._used(world) if item in world.inventory]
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
        # A skill that makes itself a certain pickaxe may expect another to start from.
        if spare := next(
            (tool for tool in reversed(others) if self._fetch(item, others[tool])), ""
        ):
            lacking, situation = others[spare], f"holding no pickaxe but a {spare}"
        if not self._trials.falls_short(lacking):
            self._do_without(item, lacking)
            return None
        return self._wrong_step(item, lacking, situation)

    def _try_station(self, station: str) -> Cause | None:
        nearby = {name: n for name, n in self.world.nearby.items() if name != station}
        held = replace(self.world, nearby=nearby)
        lacking = self._worlds.settled(without(held, station), self._trials)
        if self._trials.delivers(held):
            if not self._trials.falls_short(lacking):
                self._do_without(station, lacking)
                return None
        elif station in held.inventory and self._is_sure_to_fail(held, station):
            places = [s for s in self._trials.steps(held) if s.verb == "places"]
            if step := next((step for step in places if station in step.things), None):
                situation = f"holding a {station} with none near it calls {step} and"
                return cause_of(self._trials, "wrong-step", situation, held)
        return self._wrong_step(station, lacking, f"with no {station} near or held")

    def _do_without(self, item: str, lacking: World) -> None:
        if self._trials.delivers(lacking) and self._fetch(item, lacking):
            self.world = lacking
            self._own_supplies += [family(item)] * (
                family(item) not in map(family, lacking.inventory)
            )

    def _wrong_step(self, item: str, world: World, situation: str) -> Cause | None:
        step = self._fetch(item, world)
        if step is None or not self._is_sure_to_fail(world, item):
            return None
        situation = f"{situation}{self._also_lacking()} it calls {step} and"
        return cause_of(self._trials, "wrong-step", situation, world)

    def _wrong_amount(self, item: str, lacking: World) -> Cause | None:
        """With one fewer than it uses, or just as many as a number in its code."""
        used = self._used(self.world)[item]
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
            # To ask whether it has any at all, and to give up if not, is still only to expect it.
            if (least > 1 or self._fetch(item, lacking)) and self._trials.falls_short(world):
                holding = f"{least} {item}{self._also_lacking()}"
                situation = f"its check accepts {holding}, where it uses {used} {item}, so it"
                return cause_of(self._trials, "wrong-check", situation, world)
            return None
        return None

    def _wrong_tool(self, lacking: World, others: dict[str, World]) -> Cause | None:
        """It tells a weak pickaxe from none, and goes on with it as with a strong one."""
        usual, blocks = self._shape(self.world), self._worlds.game.blocks
        for tool, world in others.items():
            shape = self._shape(world)
            is_accepted = shape == usual[: len(shape)] and shape != self._shape(lacking)
            if not is_accepted or self._trials.delivers(world):
                continue
            for step in self._trials.steps(world):
                mined = [blocks[n] for n in step.things if step.verb == "mines" and n in blocks]
                if hard := next(
                    (b for b in mined if {tool, PICKAXES[-1]} & set(b.tools) == {PICKAXES[-1]}),
                    None,
                ):
                    takes = f"{hard.name} takes a {hard.tools[0]}"
                    situation = f"its check accepts a {tool}, and {takes}, so it"
                    if tool in self._worlds.mentioned or self._takes_any_pickaxe:
                        return cause_of(self._trials, "wrong-check", situation, world)
        return None

    @property
    def _takes_any_pickaxe(self) -> bool:
        return not {"pickaxe", "_pickaxe"}.isdisjoint(self._trials.code.space.clues.texts)

    def _other_pickaxes(self, item: str) -> dict[str, World]:
        """A world for each tier, with no other pickaxe."""
        if family(item) != "pickaxe" or "pickaxe" not in map(family, self._worlds.mentioned):
            return {}
        lacking = without(self.world, "pickaxe")
        tiers = (tool for tool in PICKAXES if tool not in self._worlds.products)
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
        """A step that it always takes is for the item if it brings that, or an unused part."""
        if family(item) in aimed:
            return True
        if item in STATIONS or self._worlds.game.items[item].stack_size == 1:
            return False
        busy = {*self._used(world), *self._used(self.world), *self._worlds.products}
        idle = aimed - set(map(family, busy))
        return not idle.isdisjoint(map(family, self._supplies.parts(item)))

    def _is_sure_to_fail(self, world: World, item: str) -> bool:
        """Not by a drop that did not come, nor by where the things of this world happen to lie."""
        self._trials.run_to_its_end(world)
        if not self._trials.falls_short(world) or self._is_bad_luck(world, item):
            return False
        if self._trials.run(world).status == "limit":
            return not self._trials.explores_without_end(world)
        return all(map(self._trials.falls_short, rearranged(world)))

    def _is_bad_luck(self, world: World, item: str) -> bool:
        run = self._trials.run(world)
        parts = (item, *self._supplies.ancestors([item]))
        chancy = {
            s
            for part in parts
            if part not in world.inventory
            for s in self._supplies.chancy_sources(part)
        }
        has_enough = Goal((item,), max(self._used(self.world)[item], 1), "obtained").is_met_by(
            run, world
        )
        if not has_enough and any(
            deed.name in chancy for deed in run.deeds.log if deed.verb in ("dug", "killed")
        ):
            return True
        start = run.trace.before.position if run.trace else None
        return any(
            step.verb in ("places", "moves")
            and step.complaint
            and step.call.before.position != start
            and all(step.call.before.inventory.get(name) for name in step.things)
            and (step.call.error or not any(name in world.nearby for name in step.things))
            for step in self._trials.steps(world)
        )

    def _goes_on(self, world: World) -> bool:
        """It acts as if it had enough, to the end or until a step throws."""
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

    def _used(self, world: World) -> Counter[str]:
        trace = self._trials.run(world).trace
        return used_up(trace) if trace else Counter()

    def _outline(self, world: World) -> list[tuple[object, ...]]:
        return [step.outline for step in self._trials.steps(world)]

    def _shape(self, world: World) -> list[str]:
        return [step.call.name for step in self._trials.steps(world)]
