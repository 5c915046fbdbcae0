"""The paper's measures, worked out from what a run recorded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean

from analyzer.library import Skill
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.store.records import Gradient, Iteration, RunRecord, Standing

TASK_WINDOW = 20


@dataclass(frozen=True)
class Objective:
    """The four parts of J, at the end of an iteration."""

    r_task: float = 0.0
    r_reliab: float = 0.0
    r_struct: float = 0.0
    r_cons: float = 1.0

    @property
    def j(self) -> float:
        return 0.4 * self.r_task + 0.3 * self.r_reliab + 0.2 * self.r_struct + 0.1 * self.r_cons


def objectives(run: RunRecord) -> list[Objective]:
    """The objective by iteration, from 0 for the library that the run started with."""
    found, outcomes, proposed, standing = [], [], 0, 0
    for iteration in (run.opening, *run.iterations):
        if is_judged(iteration):
            outcomes.append(iteration.success)
        proposed += len(iteration.refactors)
        standing += refactors_applied(iteration) - len(iteration.rollbacks)
        callers = fan_in(iteration.skills)
        found.append(
            Objective(
                r_task=mean(outcomes[-TASK_WINDOW:]) or 0.0,
                r_reliab=mean(max(value_of(s), 0) for s in iteration.skills.values()) or 0.0,
                r_struct=mean(callers[name] > 1 for name in iteration.skills) or 0.0,
                r_cons=standing / proposed if proposed else 1.0,
            )
        )
    return found


def is_judged(iteration: Iteration) -> bool:
    """Whether an iteration succeeded or failed.

    One with a fault of the game or service did neither.
    """
    return iteration.number > 0 and iteration.fault is None


def outcomes(run: RunRecord) -> list[bool]:
    return [each.success for each in run.iterations if is_judged(each)]


def value_of(standing: Standing) -> float:
    return Skill("", "", successes=standing.successes, runs=standing.runs).value


def fan_in(skills: Mapping[str, Standing]) -> Counter[str]:
    return Counter(callee for name, each in skills.items() for callee in {*each.calls} - {name})


def refactors_applied(iteration: Iteration) -> int:
    return sum(refactor.status == "verified" for refactor in iteration.refactors)


def milestones(run: RunRecord) -> dict[str, int | None]:
    """The iteration in which each was first reached."""
    latest_first = reversed((run.opening, *run.iterations))
    reached = {name: each.number for each in latest_first for name in each.milestones}
    return {name: reached.get(name) for name in run.milestones}


def retention_tries(run: RunRecord) -> list[bool]:
    return [success for each in run.iterations for success in each.retention.values()]


def repairs(run: RunRecord) -> list[list[Gradient]]:
    """For each pass of REFLECT that changed something, the gradients that became patches."""
    passes = (repair for each in run.iterations for repair in each.repairs)
    patched = ([g for g in repair.gradients if g.outcome == "patched"] for repair in passes)
    return [gradients for gradients in patched if gradients]


def relapses(run: RunRecord) -> Iterator[bool]:
    """For each try of a task whose last try succeeded, retention's included: did it fail?"""
    last: dict[str, bool] = {}
    for iteration in filter(is_judged, run.iterations):
        for task, success in [(iteration.task, iteration.success), *iteration.retention.items()]:
            if last.get(task):
                yield not success
            last[task] = success


def usage_by_operator(iterations: Iterable[Iteration]) -> dict[str, Usage]:
    totals: dict[str, Usage] = {}
    for iteration in iterations:
        for operator, usage in iteration.usage.items():
            totals[operator] = totals.get(operator, Usage()) + usage
    return totals


def total_usage(iterations: Iterable[Iteration]) -> Usage:
    return sum(usage_by_operator(iterations).values(), Usage())


def mean(values: Iterable[float]) -> float | None:
    """The mean, or None if there are no values."""
    listed = list(values)
    return fmean(listed) if listed else None
