"""The crashes that a search met, each with a small case, and the reasons for what it could not
try."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.program import Program
from sandbox.outcomes import Outcome
from sandbox.runs import Failure
from sandbox.sandbox import Sandbox
from sandbox.search.explore import Exploration
from sandbox.search.shrink import shrink
from sandbox.world import Case


@dataclass(frozen=True)
class Crash:
    error: Failure
    case: Case


def fair_outcomes(found: Exploration, program: Program) -> list[Outcome]:
    """The runs with sensible arguments, in a world that a game could bring about."""
    return [outcome for outcome in found.kept if found.space.is_fair(outcome.case)]


def crashes(sandbox: Sandbox, program: Program, found: Exploration) -> list[Crash]:
    """A crash for each place in the code. A skill's own `throw` is no crash."""
    first: dict[object, Outcome] = {}
    for outcome in fair_outcomes(found, program):
        if outcome.status != "limit" and outcome.error and outcome.error.crash:
            first.setdefault(_place(outcome), outcome)
    shrunk = (smallest(sandbox, program, found, outcome) for outcome in first.values())
    return [Crash(outcome.error, outcome.case) for outcome in shrunk if outcome.error]


def smallest(sandbox: Sandbox, program: Program, found: Exploration, failed: Outcome) -> Outcome:
    """A run that fails in the same place, in a smaller case."""
    if failed.killed:
        return failed
    best = failed

    def fails_alike(case: Case) -> bool:
        nonlocal best
        if not found.space.is_fair(case):
            return False
        (outcome,) = sandbox.probe(program, found.skill, [case])
        best = outcome if _place(outcome) == _place(failed) else best
        return best is outcome

    shrink(failed.case, fails_alike)
    return best


def _place(outcome: Outcome) -> object:
    error = outcome.error
    return error and (outcome.status, error.name, error.skill, error.line)


def unchecked(found: Exploration, program: Program) -> dict[str, Outcome | None]:
    """Why a part of the skill could not be tried, each with a run that shows it."""
    reasons: dict[str, Outcome | None] = {}
    for outcome in found.kept:
        for place, api in enumerate(outcome.unsupported):
            is_its_end = place == 0 and not (outcome.error and outcome.error.crash)
            why = not_modelled(api)
            reasons[why] = reasons.get(why) or (outcome if is_its_end else None)
    unaided = (o for o in fair_outcomes(found, program) if not o.case.world.faults)
    if not any(unaided) and not found.statuses["ok"] and not _only_throws(found):
        reasons["the sandbox could not guess its arguments"] = None
    return reasons


def _only_throws(found: Exploration) -> bool:
    """Whether all of the skill ran, whatever the arguments, up to a `throw` of its own."""
    ends = (o.error for o in found.kept if o.status == "error")
    return found.coverage == 1 and any(error and not error.crash for error in ends)


def not_modelled(api: str) -> str:
    return f"{api} is not modelled by the sandbox"
