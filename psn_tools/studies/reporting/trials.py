"""What `psn test` found of each skill, as the page shows it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from analyzer.program import Program
from psn_tools.text.wording import describe_case, describe_failure
from psn_tools.tools.execution.testing import TestedSkill
from psn_tools.tools.execution.verdicts import Replay
from sandbox.jobs.judging import JobVerdict
from sandbox.world import Case


@dataclass(frozen=True)
class Remark:
    text: str
    is_flaw: bool
    world: str = ""
    replay: str = ""
    """The command that runs the skill in that world."""


@dataclass(frozen=True)
class Trial:
    skill: str
    """The entry, which in a project of modules is the function's file."""
    verdict: JobVerdict
    has_failed: bool
    """Whether the skill does not do its job, by its verdict or by one of the user's tests."""
    can_crash: bool
    remarks: tuple[Remark, ...]
    conditions: Mapping[str, tuple[str, ...]]


def trial_of(program: Program, result: TestedSkill, replay: Replay) -> Trial:
    job, skill = result.job, program.skills[result.name].name
    about = "" if skill == result.name else f"`{result.name}`: "
    remarks = (
        Remark(about + text, is_flaw, describe_case(case), replay(result.name, case))
        if case
        else Remark(about + text, is_flaw)
        for text, is_flaw, case in _remarks(result)
    )
    needs = tuple(need.things + " near" * (need.kind == "nearby") for need in job.needs)
    conditions = {"Needs": needs or ("nothing",), "Gives": tuple(map(str, job.gives))}
    return Trial(
        skill,
        job.verdict,
        job.verdict == "fails" or any(test.failure for test in result.tests),
        bool(result.crashes or result.never_succeeds),
        tuple(remarks),
        conditions if job.witness else {},
    )


def _remarks(result: TestedSkill) -> Iterator[tuple[str, bool, Case | None]]:
    job = result.job
    if job.cause:
        yield f"Does not do its job: {job.reason}", True, job.cause.case
    elif job.verdict == "works":
        yield f"Works: it can {job.promise}", False, job.witness
    else:
        yield f"Whether it works is unknown: {job.reason}", False, None
    for test in result.tests:
        if test.failure:
            yield f"The test {test.name!r} fails: {test.failure.message}", True, test.case
    yield from ((f"Crashes: {describe_failure(c.error)}", True, c.case) for c in result.crashes)
    if result.never_succeeds:
        yield f"Never succeeds: it {result.never_succeeds}", True, None
    yield from ((f"Unchecked: {reason}", False, None) for reason in result.unchecked)
