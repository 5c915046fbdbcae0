"""The results of `psn test`, as text and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

import click

from psn_tools.text.terminal import counted, printable
from psn_tools.text.wording import describe_case, describe_failure
from psn_tools.tools.execution.inputs import case_as_json
from psn_tools.tools.execution.testing import TestedSkill
from sandbox.jobs.causes import Cause
from sandbox.jobs.goals import Goal
from sandbox.jobs.judging import Job
from sandbox.world import Case

Replay = Callable[[str, Case], str]
"""How a user runs a skill in a case again."""


def result_as_json(result: TestedSkill, replay: Replay) -> dict[str, Any]:
    def replayable(case: Case) -> dict[str, Any]:
        return {**case_as_json(case), "replay": replay(result.name, case)}

    def explained(cause: Cause | None) -> dict[str, Any] | None:
        if cause is None:
            return None
        return {
            "kind": cause.kind,
            "message": cause.message,
            "line": cause.line,
            **replayable(cause.case),
        }

    job = result.job
    claims = job.promise.claims if job.promise else ()
    facts = {
        key: value for key, value in vars(result).items() if key not in ("refuse_unchecked", "job")
    }
    return {
        **facts,
        "verdict": job.verdict,
        "reason": job.reason,
        "promises": [_goal_as_json(claim.readings[0]) | {"text": str(claim)} for claim in claims],
        "promised_by": job.promise.source if job.promise else None,
        "needs": list(map(_goal_as_json, job.needs)),
        "gives": list(map(_goal_as_json, job.gives)),
        "witness": replayable(job.witness) if job.witness else None,
        "cause": explained(job.cause),
        "tests": [
            {"name": each.name, "passed": not each.failure, "cause": explained(each.failure)}
            for each in result.tests
        ],
        "crashes": [asdict(crash.error) | replayable(crash.case) for crash in result.crashes],
        "passed": result.passed,
    }


def result_as_text(result: TestedSkill, replay: Replay) -> str:
    mark, colour = ("FAIL", "red") if not result.passed else ("ok  ", "green")
    if result.passed and (result.unchecked or result.verdict == "unknown"):
        mark, colour = "?   ", "yellow"
    mark = click.style(mark, fg=colour, bold=True)
    head = f"{mark} {result.coverage:4.0%}  {printable(result.name)}"
    return "\n".join([head, *(f"           {printable(line)}" for line in details(result, replay))])


def details(result: TestedSkill, replay: Replay) -> Iterator[str]:
    """The lines below a skill's name."""
    yield from _job_lines(result.job)
    if result.job.cause:
        yield f"  {replay(result.name, result.job.cause.case)}"
    for each in result.tests:
        if each.failure:
            yield f"the test {each.name!r} fails: {each.failure.message}"
            yield f"  {replay(result.name, each.case)}"
    for crash in result.crashes:
        yield f"crashes: {describe_failure(crash.error)}"
        yield f"  {describe_case(crash.case)}"
        yield f"  {replay(result.name, crash.case)}"
    if result.never_succeeds:
        tried = counted(result.worlds, "world")
        yield f"never succeeds ({tried} tried): it {result.never_succeeds}"
    if result.replaced_by:
        yield f"its own code never runs: {result.replaced_by} declares the function again"
    yield from (f"unchecked: {reason}" for reason in result.unchecked)


def summary(results: Sequence[TestedSkill]) -> str:
    coverage = fmean([result.coverage for result in results] or [0])
    verdicts = Counter(result.verdict for result in results)
    lines = [
        f"{counted(len(results), 'skill')}: {verdicts['works']} work, {verdicts['fails']} fail, "
        f"{verdicts['unknown']} unknown.",
        f"In {counted(sum(r.worlds for r in results), 'world')}, {coverage:.0%} of branches: "
        f"{sum(bool(r.crashes) for r in results)} can crash, "
        f"{sum(bool(r.never_succeeds) for r in results)} never succeed, "
        f"{sum(bool(r.unchecked) for r in results)} unchecked.",
    ]
    if tests := [each for result in results for each in result.tests]:
        lines.append(
            f"Your own tests: {sum(not each.failure for each in tests)} of {len(tests)} pass."
        )
    return "\n".join(lines)


def _job_lines(job: Job) -> Iterator[str]:
    if job.cause:
        yield f"fails{f' at line {job.cause.line}' if job.cause.line else ''}: {job.reason}"
    elif job.verdict == "unknown":
        yield f"unknown: {job.reason}" + (f" (it is to {job.promise})" if job.promise else "")
    else:
        needs = (need.things + " near" * (need.kind == "nearby") for need in job.needs)
        yield f"works: can {job.promise}, and needs {', '.join(needs) or 'nothing'}"


def _goal_as_json(goal: Goal) -> dict[str, Any]:
    return {"kind": goal.kind, "names": goal.names, "count": goal.count, "text": str(goal)}
