"""Tells a failure that is the skill's fault from one that its world brought about."""

from __future__ import annotations

from sandbox.jobs.goals import Goal
from sandbox.jobs.steps import Step
from sandbox.jobs.supplies import STATIONS, Supplies
from sandbox.jobs.trials import Trials
from sandbox.world import World


def was_unlucky(trials: Trials, world: World, supplies: Supplies, wanted: Goal) -> bool:
    """It went to the right source for what it wanted, and too little dropped by chance."""
    run = trials.run(world)
    parts = (*wanted.names, *supplies.ancestors(wanted.names))
    lacking = (part for part in parts if part not in world.inventory)
    chancy = {source for part in lacking for source in supplies.chancy_sources(part)}
    tried = {deed.name for deed in run.deeds.log if deed.verb in ("dug", "killed")}
    return not wanted.is_met_by(run, world) and not chancy.isdisjoint(tried)


def was_hindered(trials: Trials, world: World, *, only_by_digging: bool = False) -> bool:
    """It could not place or walk after it had left the clear ground at its start."""
    steps = trials.steps(world)
    for place, step in enumerate(steps):
        has_dug = any(deed.verb == "dug" for each in steps[:place] for deed in each.call.log)
        has_moved = step.call.before.position != steps[0].call.before.position
        if (has_dug or (has_moved and not only_by_digging)) and _lacks_room(step, world):
            return True
    return False


def _lacks_room(step: Step, world: World) -> bool:
    if step.verb not in ("places", "moves") or not step.complaint:
        return False
    is_spare = any(name in STATIONS and name in world.nearby for name in step.things)
    is_held = all(step.call.before.inventory.get(name) for name in step.things)
    return is_held and (step.call.error is not None or not is_spare)
