"""The stage that asks whether skills do their jobs: by their promises, and by the user's tests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.findings import Finding, Severity
from analyzer.program import Program
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_line
from psn_tools.libraries.skill_tests import Tests
from sandbox.jobs.causes import Cause
from sandbox.jobs.expectations import brief_of, run_tests
from sandbox.jobs.judging import Job, judge
from sandbox.jobs.regressions import regression
from sandbox.link import running_entry
from sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class Inspection:
    """Checks the jobs of a change's skills.

    A fault that the old version had too is only a warning.
    """

    sandbox: Sandbox
    change: Change
    tests: Tests
    seed: int

    def run_tests(self) -> Iterator[Finding]:
        old, new = self.change.old, self.change.new
        for name in self._affected():
            for test in self.tests.get(name, ()):
                for result in run_tests(self.sandbox, new, [test]):
                    if result.failure is None:
                        continue
                    before = run_tests(self.sandbox, old, [test]) if self._existed(name) else ()
                    is_old = any(each.failure for each in before)
                    yield self._finding(
                        name, result.failure, is_old, f"the test {test.name!r} fails: "
                    )

    def check_promises(self) -> Iterator[Finding]:
        edited = {entry.name for entry in self.change.edited}
        for name in self._affected():
            before = self._job(self.change.old, name) if self._existed(name) else None
            if self.change.new.skills[name].name in edited:
                now = self._job(self.change.new, name)
                if self._has_a_new_task(name, now, before):
                    before = None
                if now.cause:
                    is_old = before is not None and self._failed_before(name, before, now.cause)
                    yield self._finding(name, now.cause, is_old)
                    if not is_old:
                        continue
            if before and (
                lost := regression(self.sandbox, self.change.new, name, before, self.seed)
            ):
                yield self._finding(name, lost, is_old=False)

    def _failed_before(self, name: str, before: Job, cause: Cause) -> bool:
        """Whether the old version failed too or, if it had no verdict, threw the same in this
        case."""
        if before.verdict != "unknown":
            return before.verdict == "fails"
        versions = self.change.old, self.change.new
        old, new = (self.sandbox.run(each, name, cause.case, brief=True).error for each in versions)
        return old is not None and new is not None and old.message == new.message

    def _has_a_new_task(self, name: str, now: Job, before: Job | None) -> bool:
        """Whether a skill was given another task, which is how its job is changed on purpose."""
        is_told = now.promise is not None and now.promise.source == "task"
        return is_told and before is not None and before.promise != now.promise

    def _affected(self) -> list[str]:
        new = self.change.new
        entries = (new.entries[name] for name in self.change.affected)
        return [name for entry in entries for name in _skills_of(new, entry.name)]

    def _existed(self, name: str) -> bool:
        old = self.change.old
        return name in old.skills and old.skills[name].main is not None

    def _job(self, program: Program, name: str) -> Job:
        return judge(self.sandbox, program, name, brief_of(self.tests.get(name, ())), self.seed)

    def _finding(self, name: str, cause: Cause, is_old: bool, opening: str = "") -> Finding:
        severity: Severity = "warning" if is_old else "error"
        entry = running_entry(self.change.new, name)
        return at_line(entry, cause.line, cause.kind, opening + cause.message, severity)


def _skills_of(program: Program, entry: str) -> list[str]:
    """The skills of an entry: one for a script, and any number for a module."""
    if not program.entries[entry].is_module:
        return [entry] if program.entries[entry].main else []
    return [name for name, each in program.skills.items() if each.name == entry]
