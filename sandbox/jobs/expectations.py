"""Users' own tests: from this world, with these arguments, a skill meets these goals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer.program import Program
from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import Goal
from sandbox.jobs.judging import Brief
from sandbox.jobs.promises import Promise
from sandbox.jobs.trials import Trials
from sandbox.sandbox import Sandbox
from sandbox.world import Case


@dataclass(frozen=True)
class SkillTest:
    """A user's test.

    Without a case, it only says what the skill is for, by its goals or its task.
    """

    skill: str
    name: str
    case: Case | None = None
    goals: tuple[Goal, ...] = ()
    task: str = ""


@dataclass(frozen=True)
class TestResult:
    __test__ = False

    name: str
    case: Case
    failure: Cause | None


def brief_of(tests: Sequence[SkillTest]) -> Brief:
    declarations = [test for test in tests if test.case is None]
    return Brief(
        next((test.task for test in declarations if test.task), ""),
        tuple(goal for test in declarations for goal in test.goals),
        tuple(test.case for test in tests if test.case),
    )


def run_tests(
    sandbox: Sandbox, program: Program, tests: Sequence[SkillTest]
) -> Iterator[TestResult]:
    """Runs the tests.

    One that fails only by a monster or a fall, and not on calm terrain, passes.
    """
    for test in tests:
        if test.case is None:
            continue
        code = SkillCode(sandbox.game, program, test.skill, test.case.args)
        trials, world = Trials(sandbox, code, Promise.of(test.goals), brief=False), test.case.world
        if world.terrain == "natural" and program.host.game and not trials.delivers(world):
            world = replace(world, terrain="calm")
        failure = None if trials.delivers(world) else cause_of(trials, "failed-test", "it", world)
        yield TestResult(test.name, trials.case(world), failure)
