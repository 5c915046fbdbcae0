"""Refactors as a report lists them: those proposed for a library, or those that a run tried."""

from __future__ import annotations

from dataclasses import dataclass

from psn_tools.agent.store.records import RunRecord
from psn_tools.text.terminal import counted
from psn_tools.tools.refactoring.output import totals
from psn_tools.tools.refactoring.results import Refactor, RefactorPlan


@dataclass(frozen=True)
class RefactorEntry:
    kind: str
    skills: tuple[str, ...]
    status: str
    summary: str
    evidence: tuple[str, ...]
    diff: str


@dataclass(frozen=True)
class RefactorList:
    heading: str
    summary: str
    entries: tuple[RefactorEntry, ...]


def proposed_refactors(plan: RefactorPlan) -> RefactorList:
    entries = (
        RefactorEntry(each.kind, each.skills, each.status, each.summary, _evidence(each), each.diff)
        for each in plan.refactors
    )
    return RefactorList("Proposed refactors", totals(plan), tuple(entries))


def _evidence(refactor: Refactor) -> tuple[str, ...]:
    saving = [f"saves {counted(refactor.saved, 'token')}"] if refactor.saved > 0 else []
    return (refactor.reason, *saving)


def tried_refactors(run: RunRecord) -> RefactorList:
    taken_back = {key: each.number for each in run.iterations for key in each.rollbacks}
    entries = []
    for iteration in run.iterations:
        for each in iteration.refactors:
            status, evidence = each.status, [f"Iteration {iteration.number}: {each.reason}"]
            if status == "verified":
                status = "applied"
                if taken_back.get(each.key, 0) >= iteration.number:
                    status = "rolled back"
                    evidence.append(f"Iteration {taken_back[each.key]}: success fell after it.")
            entries.append(
                RefactorEntry(each.kind, each.skills, status, each.summary, (*evidence,), each.diff)
            )
    summary = "What the run proposed, in order." if entries else "The run proposed none."
    return RefactorList("Refactors", summary, tuple(entries))
