"""What a patch must show beyond the gate's yes: a defect is gone, and what worked still works."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analyzer.program import Program
from psn_tools.agent.mending.defects import CRASH, FAILS, Defect, Examiner, beyond, runnable
from psn_tools.agent.mending.shortcuts import shortcuts, work_in
from psn_tools.gate.change import Change
from psn_tools.text.terminal import counted
from psn_tools.text.wording import describe_case, describe_failure
from sandbox.jobs.promises import Promise
from sandbox.runs import Run
from sandbox.search.crashes import fair_outcomes
from sandbox.world import Case

_MOST_REPLAYED = 24


@dataclass(frozen=True)
class Review:
    examiner: Examiner
    change: Change
    entry: str
    """The one whose defects the patch is for."""

    def objections(self) -> list[str]:
        """Those of the first check that has any. Each is worded for the model."""
        checks = (shortcuts(self.change), self._no_progress(), self._harm(), self._concealment())
        return next(filter(None, map(list, checks)), [])

    def evidence(self) -> Iterator[str]:
        old, new = self.change.old, self.change.new
        for skill in self._edited:
            before, job = self.examiner.job(old, skill), self.examiner.job(new, skill)
            found = self.examiner.search(new, skill)
            verdict = f"works: it can {job.promise}" if job.verdict == "works" else job.verdict
            verdict += f" ({job.reason})" * (job.verdict == "unknown")
            yield f"{skill}: {before.verdict} before, now {verdict}"
            yield (
                f"{skill}: no new crash in {counted(found.worlds, 'world')},"
                f" which ran {found.coverage:.0%} of its branches"
            )
        if callers := len(self._affected) - len(self._edited):
            yield f"{counted(callers, 'skill')} above it did no worse"

    @cached_property
    def _before(self) -> list[Defect]:
        return self.examiner.defects(self.change.old, self.entry)

    @cached_property
    def _after(self) -> list[Defect]:
        return self.examiner.defects(self.change.new, self.entry)

    @cached_property
    def _edited(self) -> list[str]:
        return self._comparable([self.entry, *self.change.changes.names])

    @cached_property
    def _affected(self) -> list[str]:
        return self._comparable([self.entry, *self.change.affected])

    def _comparable(self, entries: list[str]) -> list[str]:
        change, names = self.change, list(dict.fromkeys(entries))
        existing = runnable(change.old, names)
        return [s for s in runnable(change.new, names) if s in existing and change.may_differ(s)]

    def _no_progress(self) -> Iterator[str]:
        if not beyond(self._before, self._after):
            yield from (f"still wrong: {each}" for each in self._after)

    def _harm(self) -> Iterator[str]:
        old, new, examiner = self.change.old, self.change.new, self.examiner
        for name in dict.fromkeys([self.entry, *self.change.changes.names]):
            if not old.entries[name].source.problems:
                added = beyond(examiner.defects(new, name), examiner.defects(old, name))
                yield from (f"newly wrong: {each}" for each in added)
            gone = set(runnable(old, [name])) - set(runnable(new, [name]))
            yield from (f"{skill} is gone; keep it" for skill in sorted(gone))
        for skill in self._affected:
            before, job = examiner.job(old, skill), examiner.job(new, skill)
            if before.verdict == "works" and job.verdict != "works":
                yield f"{skill} worked, and now: {job.reason}"
            elif before.promise and skill in self._edited:
                yield from self._lost_success(skill, before.promise)

    def _lost_success(self, skill: str, promise: Promise) -> Iterator[str]:
        old, new, sandbox = self.change.old, self.change.new, self.examiner.sandbox
        outcomes = fair_outcomes(self.examiner.search(old, skill), old)
        cases = [o.case for o in outcomes if o.status == "ok" and not o.case.world.faults]
        for case in cases[:_MOST_REPLAYED]:
            if not promise.is_kept_by(sandbox.run(old, skill, case, brief=True), case.world):
                continue
            run = sandbox.run(new, skill, case)
            if promise.is_broken_by(run, case.world):
                lost = f"{skill} could {promise}, and now {_ending(run)}"
                yield f"{lost} ({describe_case(case)})"
                return

    def _concealment(self) -> Iterator[str]:
        """A defect that is no longer reported, and that was not shown to be mended."""
        for defect in beyond(self._before, self._after):
            if defect.rule == FAILS:
                yield from self._unproven(defect.skill)
            elif defect.rule == CRASH and defect.case:
                yield from self._quiet_failure(defect.skill, defect.case)
        for skill in self._edited:
            before, after = (self._work_run(p, skill) for p in (self.change.old, self.change.new))
            written = {
                c.name for c in work_in(self.change.new, [self.change.new.skills[skill].name])
            }
            for name in sorted((before - after) & written):
                yield f"{skill} now reaches its call of {name} in no world; keep its work running"

    def _unproven(self, skill: str) -> Iterator[str]:
        promise = self.examiner.job(self.change.old, skill).promise
        job = self.examiner.job(self.change.new, skill)
        if promise and promise.source == "announcement" and job.promise != promise:
            yield f"{skill} must still announce that it will {promise}, and do so"
        elif promise and job.verdict != "works":
            yield f"{skill} is not shown to {promise}: {job.reason}"

    def _quiet_failure(self, skill: str, case: Case) -> Iterator[str]:
        promise = self.examiner.job(self.change.old, skill).promise
        run = self.examiner.sandbox.run(self.change.new, skill, case)
        if promise and run.status == "ok" and promise.is_broken_by(run, case.world):
            yield (
                f"{describe_case(case)}, {skill} crashed, and now returns as if all were well"
                f" though it does not {promise}; do the job, or throw an Error that says what lacks"
            )

    def _work_run(self, program: Program, skill: str) -> set[str]:
        """The names of the skill's working calls that were made in any world."""
        made = {name for each in self.examiner.search(program, skill).kept for name in each.called}
        return made & {call.name for call in work_in(program, [program.skills[skill].name])}


def _ending(run: Run) -> str:
    """How a run that did not deliver ended, in words that follow "now"."""
    if run.error:
        return f"fails: {describe_failure(run.error)}"
    return "returns without that" + (f". It last says: {run.chat[-1]}" if run.chat else "")
