"""What lint and test hold against one entry of a library."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from analyzer.bots import is_tried
from analyzer.program import Program
from psn_tools.libraries.skill_tests import Tests
from psn_tools.text.wording import describe_case, describe_failure
from psn_tools.tools.execution.testing import why_hopeless
from psn_tools.tools.linting.checking import Linter
from sandbox.jobs.expectations import brief_of, run_tests
from sandbox.jobs.judging import Job, judge
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import Crash, crashes
from sandbox.search.explore import Exploration, explore
from sandbox.world import Case

CRASH, FAILS, FAILED_TEST = "crash", "fails", "failed-test"


@dataclass(frozen=True)
class Defect:
    skill: str
    """The entry for a lint finding. For the others, the skill that was run."""
    line: int | None
    rule: str
    """A lint rule, or `crash`, `fails` or `failed-test`."""
    message: str
    severity: str = "error"
    case: Case | None = None
    """Replays what the sandbox found."""

    def __str__(self) -> str:
        return f"{self.skill}{f', line {self.line}' if self.line else ''}: {self.message}"


def beyond(defects: Iterable[Defect], others: Iterable[Defect]) -> list[Defect]:
    """The defects that have no counterpart among the others.

    A patch moves lines and changes words, so any defect of the same rule is a counterpart.
    """
    left, unused = list(defects), list(others)
    for fields in (("skill", "rule", "message"), ("skill", "rule")):
        left, unused = _unmatched(left, unused, fields), _unmatched(unused, left, fields)
    return left


def _unmatched(
    defects: list[Defect], others: list[Defect], fields: tuple[str, ...]
) -> list[Defect]:
    def key(defect: Defect) -> tuple[object, ...]:
        return tuple(getattr(defect, name) for name in fields)

    partners, left = Counter(map(key, others)), []
    for defect in defects:
        partners[key(defect)] -= 1
        if partners[key(defect)] < 0:
            left.append(defect)
    return left


@dataclass(frozen=True)
class Examiner:
    """Asks as `psn lint` and `psn test` do. The sandbox remembers its searches."""

    sandbox: Sandbox
    linter: Linter
    tests: Tests
    seed: int
    worlds: int

    def defects(self, program: Program, entry: str) -> list[Defect]:
        findings = self.linter.findings(program, [entry])
        found = [Defect(f.skill, f.line, f.rule, f.message, f.severity) for f in findings]
        for skill in runnable(program, [entry]):
            found += (*self._failures(program, skill), *self._crashes(program, skill))
        return [each for each in found if each.severity != "note"]

    def job(self, program: Program, skill: str) -> Job:
        return judge(self.sandbox, program, skill, brief_of(self.tests.get(skill, ())), self.seed)

    def search(self, program: Program, skill: str) -> Exploration:
        return explore(self.sandbox, program, skill, self.seed, self.worlds)

    def _failures(self, program: Program, skill: str) -> Iterator[Defect]:
        job = self.job(program, skill)
        results = list(run_tests(self.sandbox, program, self.tests.get(skill, ())))
        has_returned = job.witness or any(not each.failure for each in results)
        if job.cause:
            yield Defect(skill, job.cause.line, FAILS, job.reason, case=job.cause.case)
        elif not has_returned and (
            ending := why_hopeless(self.sandbox, program, self.search(program, skill))
        ):
            yield Defect(skill, None, FAILS, f"it succeeds in no world: it {ending}")
        for test in results:
            if failure := test.failure:
                message = f"the test {test.name!r} fails: {failure.message}"
                yield Defect(skill, failure.line, FAILED_TEST, message, case=test.case)

    def _crashes(self, program: Program, skill: str) -> Iterator[Defect]:
        for crash in crashes(self.sandbox, program, self.search(program, skill)):
            is_own = crash.error.skill == program.skills[skill].name
            if is_own or not self._crashes_alone(program, crash):
                message = f"{describe_case(crash.case)}, it throws {describe_failure(crash.error)}"
                line = crash.error.line if is_own else None
                yield Defect(skill, line, CRASH, message, case=crash.case)

    def _crashes_alone(self, program: Program, crash: Crash) -> bool:
        """Whether a callee crashes there without this caller, so that the defect is its own."""
        home = crash.error.skill
        callees = runnable(program, [home]) if home and home in program.entries else []
        outcomes = (each for name in callees for each in self.search(program, name).kept)
        return any(outcome.error == crash.error for outcome in outcomes)


def runnable(program: Program, entries: Iterable[str]) -> list[str]:
    """The skills of these entries that the sandbox can try."""
    skills = ((name, program.skills[name]) for name in program.skills_in(entries))
    return [
        name
        for name, skill in skills
        if skill.main and not skill.source.problems and is_tried(program, skill)
    ]
