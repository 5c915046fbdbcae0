"""Says why a run did not deliver, well enough to mend the code from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from analyzer.nodes import string_value
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import gained
from sandbox.jobs.steps import Step
from sandbox.jobs.trials import Trials
from sandbox.runs import Run
from sandbox.world import Case, World

CauseKind = Literal["delivers-nowhere", "wrong-check", "wrong-step", "regression", "failed-test"]
_MOST_STEPS = 4
_SMELTING_TICKS = 200
_ALWAYS_TALK = ("opens", "explores")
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
    """A case that replays the failure."""
    line: int | None = None
    """The line at fault, in the skill's own code."""
    is_doubtful: bool = False
    """Whether by the game's rules the skill is right, and it fails only by its host's waste."""


def cause_of(trials: Trials, kind: CauseKind, situation: str, world: World) -> Cause:
    """Why a run did not deliver.

    `situation` describes the world, in words that a verb can follow.
    """
    promise, run = trials.promise, trials.run(world)
    snags = _snags(trials.steps(world), world)
    parts = [f"{_SOURCES[promise.source]} {promise}, but {situation} {_ending(trials, world)}"]
    parts += (f"{s} {'throws' if s.call.error else 'says'}: {s.complaint}" for s in snags)
    if run.error and all(snag.complaint != run.error.message for snag in snags):
        parts.append(
            f"It {'is stopped' if run.status == 'limit' else 'throws'}: {run.error.message}"
        )
    elif not snags:
        parts += _what_it_did_instead(run, trials.steps(world))
    line = _line_of(snags[0], trials.code) if snags else None
    if line is None and run.error and run.error.skill == trials.code.entry.name:
        line = run.error.line
    message = " ".join(part if part.endswith((".", "!")) else f"{part}." for part in parts)
    return Cause(kind, message, trials.case(world), line, _has_fuel_on_paper(trials, snags))


def _snags(steps: list[Step], world: World) -> list[Step]:
    """The first and the last step that failed. A spare station need not be placed."""
    failed = [s for s in steps if s.call.error or (s.complaint and s.verb not in _ALWAYS_TALK)]
    failed = [
        s for s in failed if s.verb != "places" or not world.nearby.keys() & s.things
    ] or failed
    return list({str(step): step for step in (*failed[:1], *failed[-1:])}.values())


def _ending(trials: Trials, world: World) -> str:
    run, claims = trials.run(world), trials.promise.claims
    unkept = [claim for claim in claims if not claim.is_kept_by(run, world)]
    if not unkept or (run.status != "ok" and not unkept[0].is_broken_by(run, world)):
        return "does not end well"
    goal = unkept[0].readings[0]
    level, which = goal.level_in(run, world), f" {goal.names[0]}" * (len(claims) > 1)
    verb, *rest = goal.act.split()
    does = " ".join([verb + ("es" if verb.endswith("ch") else "s"), *rest])
    return f"{does} only {level:g}{which}" if level else f"{does} no{which or 'ne'}"


def _what_it_did_instead(run: Run, steps: list[Step]) -> Iterator[str]:
    shown = list(dict.fromkeys(map(str, steps)))
    yield f"It calls {', '.join(shown[-_MOST_STEPS:])}" if shown else "It takes no action"
    if run.trace and (gains := gained(run.trace)):
        yield "It gains " + ", ".join(f"{count} {item}" for item, count in gains.items())
    if run.chat:
        yield f"It last says: {run.chat[-1]}"


def _has_fuel_on_paper(trials: Trials, snags: list[Step]) -> bool:
    """Whether the fuel would do by the game's rules.

    A host's primitive wastes some between items.
    """
    game = trials.code.program.host.game
    if not (game and snags and (step := snags[0]).fuel and isinstance(step.count, int)):
        return False
    held = Counter(step.call.before.inventory)
    has_input = all(held[name] >= step.count for name in step.things)
    burns = game.fuels.get(step.fuel, 0)
    is_underway = bool(gained(step.call))
    return has_input and is_underway and held[step.fuel] * burns >= step.count * _SMELTING_TICKS


def _line_of(step: Step, code: SkillCode) -> int | None:
    """The line of the one call in the code that fits the step."""
    method = step.call.name.rpartition(".")[2]
    calls = [call for call in code.own_calls if call.name.rpartition(".")[2] == method]
    named = [c for c in calls if set(step.things) & set(map(string_value, c.arguments))]
    return named[0].node.line if named else calls[0].node.line if len(calls) == 1 else None
