"""Says why a run did not deliver, well enough to mend the code from it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from analyzer.nodes import string_value
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import gained
from sandbox.jobs.steps import Step
from sandbox.jobs.trials import Trials
from sandbox.world import Case, World

CauseKind = Literal["delivers-nowhere", "wrong-check", "wrong-step"]
_SOURCES = {
    "goal": "its goal is to",
    "task": "its task is to",
    "name": "its name promises to",
    "description": "its description promises to",
    "announcement": "it announces that it will",
    "steps": "it sets out to",
}


@dataclass(frozen=True)
class Cause:
    kind: CauseKind
    message: str
    case: Case
    """Replays the failure."""
    line: int | None = None
    """In the skill's own code."""


def cause_of(trials: Trials, kind: CauseKind, situation: str, world: World) -> Cause:
    """`situation` says what is special about the world, and what the skill does there."""
    promise, run = trials.promise, trials.run(world)
    snag = snag_in(trials, world)
    parts = [f"{_SOURCES[promise.source]} {promise}, but {situation} {_ending(trials, world)}."]
    if snag and not snag.call.error:
        parts.append(f"{snag} says: {snag.complaint}")
    elif snag:
        parts.append(f"{snag} throws: {snag.complaint}")
    if run.error and not (snag and snag.complaint == run.error.message):
        parts.append(f"{'It is stopped' if run.status == 'limit' else 'It throws'}: {run.error.message}")
    elif not snag and run.chat:
        parts.append(f"It last says: {run.chat[-1]}")
    is_own = run.error and run.error.skill == trials.code.entry.name
    line = _line_of(snag, trials.code) if snag else None
    line = line or (run.error.line if run.error and is_own else None)
    message = " ".join(part if part.endswith((".", "!")) else f"{part}." for part in parts)
    return Cause(kind, message, trials.case(world), line)


def snag_in(trials: Trials, world: World) -> Step | None:
    """The step whose failure tells most: the first, but a spare station need not be placed."""
    failed = [step for step in trials.steps(world) if step.complaint and step.verb != "opens"]
    failed = [step for step in failed if step.call.error or step.verb != "explores"]
    return next((step for step in failed if step.verb != "places"), next(iter(failed), None))


def _ending(trials: Trials, world: World) -> str:
    run = trials.run(world)
    unkept = [claim for claim in trials.promise.claims if not claim.is_kept_by(run, world)]
    if not unkept or (run.status != "ok" and not unkept[0].is_broken_by(run, world)):
        return "it does not end well"
    goal = unkept[0].readings[0]
    if level := goal.level_in(run, world):
        return f"it gets to only {level:g} of {goal.things}"
    which = "that" if len(trials.promise.claims) == 1 else f"not {goal}"
    instead = ", ".join(f"{n} {item}" for item, n in gained(run.trace).items()) if run.trace else ""
    return f"it does {which.replace('that', 'not')}" + (instead and f"; it gains only {instead}")


def _line_of(step: Step, code: SkillCode) -> int | None:
    """Of the one call in the code that fits the step."""
    method = step.call.name.rpartition(".")[2]
    calls = [call for call in code.own_calls if call.name.rpartition(".")[2] == method]
    named = [c for c in calls if set(step.things) & set(map(string_value, c.arguments))]
    return named[0].node.line if named else calls[0].node.line if len(calls) == 1 else None
