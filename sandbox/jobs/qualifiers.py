"""Checks the parts of a promise that one world cannot show: to top up, and to pick the best."""

from __future__ import annotations

from dataclasses import replace

from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.claims import Claim
from sandbox.jobs.goals import Goal, gained
from sandbox.jobs.promises import Promise
from sandbox.jobs.supplies import family
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import rearranged, without
from sandbox.world import World

_TIERS = ("wooden", "stone", "iron", "diamond")
"""The weakest first."""


def ignored_qualifier(trials: Trials, world: World) -> Cause | None:
    """A cause, if a skill that delivers in this world does not when it starts with more."""
    claim, *others = trials.promise.claims
    if others or not claim.goals:
        return None
    goal = claim.goals[0]
    is_a_stock = claim.stock is not None and goal.count == (claim.stock or trials.code.amount())
    if is_a_stock and not claim.doubts and goal.kind == "gained" and goal.count > 1:
        return _short_stock(trials, world, goal)
    if claim.wants_the_best and goal.kind == "equipment":
        return _weaker_choice(trials, world, goal)
    return None


def _short_stock(trials: Trials, world: World, goal: Goal) -> Cause | None:
    trace = trials.run(world).trace
    item = next((name for name in goal.names if trace and gained(trace)[name]), None)
    if item is None:
        return None
    for held in dict.fromkeys((1, goal.count - 1)):
        start = replace(world, inventory={**world.inventory, item: held})
        rest = _held_to(trials, replace(goal, count=goal.count - held))
        if rest.run(start).status == "ok" and all(
            map(rest.falls_short, [start, *rearranged(start)])
        ):
            stock = _held_to(trials, replace(goal, kind="inventory"))
            return cause_of(stock, "wrong-check", f"starting with {held} {item} it", start)
    return None


def _weaker_choice(trials: Trials, world: World, goal: Goal) -> Cause | None:
    kind = family(goal.names[0])
    bare = without(world, kind)

    def holding(*tools: str) -> World:
        return replace(bare, inventory={**bare.inventory, **dict.fromkeys(tools, 1)})

    tools = (f"{tier}_{kind}" for tier in _TIERS)
    known = [tool for tool in tools if tool in goal.names and trials.delivers(holding(tool))]
    if len(known) < 2:
        return None
    weak, strong = known[0], known[-1]
    best = _held_to(trials, replace(goal, names=(strong,)))
    worst = _held_to(trials, replace(goal, names=(weak,)))
    start = next(filter(worst.delivers, (holding(weak, strong), holding(strong, weak))), None)
    return cause_of(best, "wrong-check", f"holding a {weak} too it", start) if start else None


def _held_to(trials: Trials, goal: Goal) -> Trials:
    return replace(trials, promise=Promise(trials.promise.source, (Claim((goal,)),)))
