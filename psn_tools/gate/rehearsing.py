"""Tries a skill from a given start, in several worlds that fit that start."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.hosts.profile import Host
from analyzer.program import Program
from psn_tools.gate.objections import at_line
from psn_tools.gate.running import UNCHECKED
from psn_tools.libraries.observations import Start
from psn_tools.libraries.world_files import as_world
from psn_tools.text.wording import describe_failure
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import Goal, owned
from sandbox.jobs.promises import Promise, read_promise
from sandbox.jobs.steps import steps_in
from sandbox.runs import Run
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import not_modelled
from sandbox.search.occasions import Occasion, occasion_of
from sandbox.world import Case, World

FILLINGS = 12
_LINES_OF_CHAT = 2


@dataclass(frozen=True)
class Errand:
    """Where a skill is to start, and what the bot must hold when it ends."""

    case: Case
    goal: Mapping[str, int]


@dataclass(frozen=True)
class Setback:
    case: Case
    """`psn.run` replays it, and so does `psn run --world`."""
    reason: str
    run: Run = field(repr=False)


@dataclass(frozen=True)
class Rehearsal:
    skill: str
    tried: int
    succeeded: int
    first_failure: Setback | None
    has_goal: bool
    has_task: bool = False
    """Whether a step that failed without an error counted, where it left the task undone."""

    @property
    def summary(self) -> str:
        flaw = "a failure" if self.has_task else "an error"
        outcome = "meets the goal" if self.has_goal else f"ends without {flaw}"
        return f"it {outcome} in {self.succeeded} of {self.tried} worlds that fit this start"


def errand_for(
    program: Program, world: Start | None, goal: Mapping[str, int], args: Sequence[Any], seed: int
) -> Errand | None:
    if world is None and not goal and not args:
        return None
    game = program.host.game
    for item, count in goal.items():
        if count < 1:
            raise PsnError(f"the goal for {item} must be at least 1, not {count}")
        if game and item not in game.items:
            raise PsnError(f"the goal names {item!r}, which is no item of this game")
    return Errand(Case(World(seed) if world is None else as_world(world, seed), tuple(args)), goal)


def rehearse(sandbox: Sandbox, program: Program, skill: str, errand: Errand) -> Rehearsal:
    """It ends early at a run that says nothing of the skill, or that had to be killed."""
    world = errand.case.world
    if "seen" in world.details:
        # The real game has bad luck, and over many fillings it can be told from a fault.
        world = replace(world, terrain="natural")
    # An observation lists no players, so the one whom a body names is taken to be in sight.
    world = Occasion(player=occasion_of(program, program.skills[skill]).player).suited(world)
    task = None if errand.goal else _task_of(sandbox, program, skill)
    setbacks, aims = [], (bool(errand.goal), task is not None)
    for tried in range(1, FILLINGS + 1):
        case = replace(errand.case, world=replace(world, seed=world.seed + tried - 1))
        run = sandbox.run(program, skill, case)
        reason = _shortcoming(run, case.world, errand.goal)
        if reason := reason or _quiet_failure(run, case.world, task, program.host):
            setbacks.append(Setback(case, reason, run))
        if run.unsupported or run.trace is None:
            return Rehearsal(skill, tried, tried - len(setbacks), setbacks[-1], *aims)
    first = next(iter(setbacks), None)
    return Rehearsal(skill, FILLINGS, FILLINGS - len(setbacks), first, *aims)


def _task_of(sandbox: Sandbox, program: Program, skill: str) -> Promise | None:
    """What the skill's description orders, if that can be measured."""
    promise = read_promise(SkillCode(sandbox.game, program, skill))
    return promise if promise and promise.source == "task" else None


def _quiet_failure(run: Run, world: World, task: Promise | None, host: Host) -> str | None:
    """A primitive that only chats of its failure counts as failed if the task is left undone."""
    if task is None or not task.is_broken_by(run, world):
        return None
    step = next((each for each in steps_in(run, host) if each.complaint), None)
    return f"it does not {task}. {step} says: {step.complaint}" if step else None


def _shortcoming(run: Run, world: World, goal: Mapping[str, int]) -> str | None:
    if run.error:
        return describe_failure(run.error)
    assert run.trace is not None
    for item, count in goal.items():
        gain = Goal((item,)).level_in(run, world)
        has = owned(run.trace.before)[item] + gain if gain else owned(run.trace.after)[item]
        if has < count or not gain:
            lack = f"not {count}" if has < count else "no more than it began with"
            said = " ".join(run.chat[-_LINES_OF_CHAT:])
            return f"it ends with {has:g} {item}, {lack}" + (said and f". It last said: {said}")
    return None


def objections_to(rehearsal: Rehearsal, program: Program) -> Iterator[Finding]:
    """A skill that works in most fillings fails in the others by bad luck, which is a warning."""
    failure, entry = rehearsal.first_failure, program.entries[rehearsal.skill]
    if failure is None:
        return
    error = failure.run.error
    line = error.line if error and error.skill == rehearsal.skill else None
    if failure.run.unsupported:
        yield at_line(entry, line, UNCHECKED, not_modelled(failure.run.unsupported[0]), "warning")
        return
    message = f"{rehearsal.summary}. The first failure: {failure.reason}"
    if 2 * rehearsal.succeeded > rehearsal.tried and failure.run.trace:
        yield at_line(entry, line, "fragile", message, "warning")
    else:
        yield at_line(entry, line, "fails-from-here", message)
