"""Finds out in the sandbox what a skill without a contract makes, and from what."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from psn_tools.agent.concepts.conditions import Effect, Precondition, gains
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.method.state.network import Network
from sandbox.runs import Call
from sandbox.search.explore import explore
from sandbox.search.shrink import shrink
from sandbox.world import Case

_WORLDS = 72
_WORLDS_TRACED = 12


def infer_contract(network: Network, skill: str, seed: int) -> Contract:
    """The effect is what the skill made last; it needs the least with which it still does."""
    if network.program.entries[skill].main is None:
        return Contract()
    found = explore(network.gate.sandbox, network.program, skill, seed, _WORLDS)
    worlds = (o.case.world for o in found.kept if o.status == "ok" and not o.case.world.faults)
    cases = [Case(world) for world in worlds][:_WORLDS_TRACED]
    products = [(case, _product(_trace(network, skill, case))) for case in cases]
    made = [product for _, product in products if product]
    if not made:
        return Contract()
    # A way that ends early makes only an ingredient, so the richest world has the say.
    item = made[0]

    def makes_it(case: Case) -> bool:
        trace = _trace(network, skill, case)
        return trace is not None and item in gains(trace.before, trace.after)

    rich = next(case for case, product in products if product == item)
    inventory = _least_inventory(rich, makes_it)
    trace = _trace(network, skill, Case(replace(rich.world, inventory=inventory)))
    if trace is None or item not in (gained := gains(trace.before, trace.after)):
        return Contract()
    left = trace.after.inventory
    needs = (Precondition((n,), c, consumed=left.get(n, 0) < c) for n, c in inventory.items())
    return Contract(preconditions=tuple(needs), effects=(Effect((item,), gained[item]),))


def _least_inventory(case: Case, makes_it: Callable[[Case], bool]) -> Mapping[str, int]:
    """The surroundings stay as they are: they are for the skill to find."""

    def still_does(smaller: Case) -> bool:
        same_place = replace(smaller.world, inventory=case.world.inventory) == case.world
        return same_place and makes_it(smaller)

    return shrink(case, still_does).world.inventory


def _trace(network: Network, skill: str, case: Case) -> Call | None:
    run = network.gate.sandbox.run(network.program, skill, case)
    return run.trace if run.status == "ok" else None


def _product(trace: Call | None) -> str | None:
    """The largest gain of the last action that gained anything which was kept."""
    if trace is None:
        return None
    kept = gains(trace.before, trace.after)
    for call in reversed([c for c in trace.walk() if c.kind != "skill"]):
        gained = {name: n for name, n in gains(call.before, call.after).items() if name in kept}
        if gained:
            return max(gained, key=gained.__getitem__)
    return None
