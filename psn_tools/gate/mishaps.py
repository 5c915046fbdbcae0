"""What a body does wrong in some worlds only.

A stored skill may expect its callers to prepare for it. A body has none: it runs once, at once, in
whatever state the game is in.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from analyzer.hosts.profile import Host
from analyzer.program import Program
from analyzer.values.atoms import Api
from analyzer.values.calls import Call
from analyzer.values.facts import Facts
from sandbox.jobs.steps import Step, steps_in
from sandbox.outcomes import Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import fair_outcomes, smallest
from sandbox.search.explore import Exploration

_A_DAY_MS = 1_200_000
_AIMED = ("places", "uses")
_LAST_STEPS, _MOST_IN_A_ROUND = 120, 12


def mishaps(
    sandbox: Sandbox, program: Program, found: Exploration
) -> Iterator[tuple[str, Outcome]]:
    """The first crash that is the body's own fault, and the first freeze, each with its rule."""
    fair = [each for each in fair_outcomes(found, program) if not each.case.world.faults]
    crashes = (each for each in fair if each.status == "error" and each.error and each.error.crash)
    if crash := next((each for each in crashes if _is_own(sandbox, program, found, each)), None):
        yield "may-crash", smallest(sandbox, program, found, crash)
    if frozen := next((each for each in fair if _spins(program.host, each)), None):
        (patient,) = sandbox.probe(program, found.skill, [frozen.case], patient=True)
        yield from [("may-freeze", patient)] * _spins(program.host, patient)


def never_reached(program: Program, found: Exploration) -> str | None:
    """An action that follows a walk which only an interruption ends, as the body ends there too."""
    for outcome in fair_outcomes(found, program):
        acts = [step for step in outcome.steps if not _talks(program.host, step.name)]
        for step, later in pairwise(acts):
            verb = getattr(program.host.declaration(step.name), "verb", None)
            if verb == "moves" and later.time - step.time >= _A_DAY_MS:
                return f"`{step.name}` goes on until it is stopped, so `{later.name}` never runs"
    return None


def _talks(host: Host, call: str) -> bool:
    return getattr(host.declaration(call), "effect", "") == "talks"


def misaimed(sandbox: Sandbox, program: Program, found: Exploration, seed: int) -> str | None:
    """Why a body that works out its cells without looking misses them, on level ground."""
    calls = Facts.of(program, program.skills[found.skill]).calls.values()
    looks = any(call.verb == "finds" or "block" in str(_result(call)).lower() for call in calls)
    if looks or found.space.occasion.place or not any(c.verb in _AIMED for c in calls):
        return None
    case = found.space.starts(seed)[0]
    case = replace(case, world=replace(case.world, nearby={}))
    steps = steps_in(sandbox.run(program, found.skill, case), program.host)
    aimed = [(step, cell) for step in steps if step.verb in _AIMED and (cell := _cell(step))]
    built = {cell for step, cell in aimed if step.verb == "places" and step.call.result is True}
    missed = [
        (step, cell)
        for step, cell in aimed
        if (step.call.result is False or step.call.error)
        and cell not in built
        and _has_its_items(step)
    ]
    uses = [step for step, _ in aimed if step.verb == "uses"]
    if uses and len(uses) == sum(step.verb == "uses" for step, _ in missed):
        return f"on level ground, each call fails as {uses[0]} does: {uses[0].complaint}"
    for step, cell in missed if 2 * len(missed) >= len(aimed) else ():
        if step.verb == "places" and any(math.dist(cell, each) == 1 for each in built):
            return f"{step} comes before the block that it would rest on: {step.complaint}"
    return None


def _result(call: Call) -> object:
    return call.target.signatures[0].result if isinstance(call.target, Api) else None


def _cell(step: Step) -> tuple[int, ...] | None:
    numbers = [each for each in step.call.args if type(each) in (int, float)]
    return tuple(map(math.floor, numbers)) if len(numbers) == 3 else None


def _has_its_items(step: Step) -> bool:
    names = [each for each in step.call.args if isinstance(each, str)]
    return all(step.call.before.inventory.get(name) for name in names[:1])


def _is_own(sandbox: Sandbox, program: Program, found: Exploration, crash: Outcome) -> bool:
    """A crash within a primitive is the host's, unless the primitive was handed nothing."""
    trace = sandbox.run(program, found.skill, crash.case, brief=True).trace
    last = trace.children[-1] if trace and trace.children else None
    return last is None or last.error is None or None in last.args


def _spins(host: Host, outcome: Outcome) -> bool:
    """It repeats a few steps while no time passes, which holds up the bot's whole process."""
    last = outcome.steps[-_LAST_STEPS:]
    is_stuck = len(last) == _LAST_STEPS and last[0].time == last[-1].time
    # What it says may count the rounds.
    acts = {step[:2] for step in last if not _talks(host, step.name)}
    repeats = len(acts) <= _MOST_IN_A_ROUND
    return outcome.status == "limit" and is_stuck and repeats
