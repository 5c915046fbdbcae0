"""What a body does wrong in some worlds only.

A stored skill may expect its callers to prepare for it. A body has none: it runs once, at once, in
whatever state the game is in.
"""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.profile import Host
from analyzer.program import Program
from sandbox.outcomes import Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import fair_outcomes, smallest
from sandbox.search.explore import Exploration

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
    acts = {
        step[:2] for step in last if getattr(host.declaration(step.name), "effect", "") != "talks"
    }
    repeats = len(acts) <= _MOST_IN_A_ROUND
    return outcome.status == "limit" and is_stuck and repeats
