"""Finds the wrong check that keeps a skill from its job in the first, generous world."""

from __future__ import annotations

from dataclasses import replace

from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.steps import aims
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds
from sandbox.world import World


def misdirected_check(
    trials: Trials, worlds: GenerousWorlds, first: World, world: World
) -> Cause | None:
    """A cause, if it is by a fault that the skill delivers in `world` and not in `first`."""
    if trials.code.has_guessed_arguments or not trials.falls_short(first):
        return None
    return (
        _waits_for_its_product(trials, worlds, first, world)
        or _idles_when_supplied(trials, worlds, first, world)
        or _uses_the_block_for_its_drop(trials, first, world)
        or _eats_only_when_fed(trials, first, world)
    )


def greedy_check(trials: Trials, first: World, world: World) -> Cause | None:
    """A cause, if the skill asks for more than a stack of a part and then uses a few."""
    is_making = all(goal.kind == "gained" for goal in trials.promise.readings)
    if not is_making or trials.steps(first) or not trials.falls_short(first):
        return None
    richer = replace(first, inventory=world.inventory)
    used = trials.used_up(richer)
    if not trials.delivers(richer) or any(n > first.inventory.get(i, 0) for i, n in used.items()):
        return None
    holding = " and ".join(f"{first.inventory[item]} {item}" for item in used)
    return cause_of(trials, "wrong-check", f"its check turns down even {holding}, so it", first)


def _waits_for_its_product(
    trials: Trials, worlds: GenerousWorlds, first: World, world: World
) -> Cause | None:
    idle = worlds.products.intersection(world.inventory).difference(trials.used_up(world))
    # A skill may work with the tool that it is to make again, or replace it once it is worn.
    may_use_it = "durabilityUsed" in trials.code.space.clues.words or any(
        step.verb not in ("crafts", "places", "moves") for step in trials.steps(world)
    )
    held = sorted(i for i in idle if worlds.game.items[i].stack_size > 1 or not may_use_it)
    inventory = {name: count for name, count in world.inventory.items() if name not in held}
    if not held or not trials.falls_short(replace(world, inventory=inventory)):
        return None
    situation = f"it gets on only when it holds {held[0]} already, and holding none it"
    return cause_of(trials, "wrong-check", situation, first)


def _idles_when_supplied(
    trials: Trials, worlds: GenerousWorlds, first: World, world: World
) -> Cause | None:
    """A cause, if the skill's last step stands inside the branch that fetches the parts."""
    parts = worlds.supplies.ancestors(sorted(worlds.products), worlds.mentioned)
    more = {n: c for n, c in first.inventory.items() if n in parts and n not in world.inventory}
    supplied = replace(world, inventory={**world.inventory, **more})
    if not more or not trials.delivers(world) or trials.run(supplied).status != "ok":
        return None
    host = trials.code.program.host
    tries = any(aims(step, host) & worlds.products for step in trials.steps(supplied))
    if tries or trials.delivers(supplied):
        return None
    situation = f"holding enough {' and '.join(more)} already it"
    return cause_of(trials, "wrong-check", situation, supplied)


def _uses_the_block_for_its_drop(trials: Trials, first: World, world: World) -> Cause | None:
    """A cause, if the skill mines an ore and gets on only when it holds that ore as an item."""
    ores = {item for item in trials.used_up(world) if item.endswith("_ore")} - set(first.inventory)
    mining = (step for step in trials.steps(first) if step.verb == "mines")
    if step := next((step for step in mining if ores.intersection(step.things)), None):
        situation = f"holding no {step.things[0]} it calls {step} and"
        return cause_of(trials, "wrong-step", situation, first)
    return None


def _eats_only_when_fed(trials: Trials, first: World, world: World) -> Cause | None:
    is_a_meal = all(goal.kind == "eaten" for goal in trials.promise.readings)
    hungry = [replace(world, vitals={**world.vitals, "food": food}) for food in (6, 1)]
    if not is_a_meal or trials.steps(first) or not all(map(trials.falls_short, hungry)):
        return None
    return cause_of(
        trials, "wrong-check", "it eats only when well fed, so when hungry it", hungry[0]
    )
