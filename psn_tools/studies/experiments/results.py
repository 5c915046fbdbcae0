"""The outcomes of a plan's runs, by variant and seed, and their statistics."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev

from psn_tools.studies.experiments.metrics import GOAL, METRICS, Metric, Outcome, goal_metric
from psn_tools.studies.experiments.plan import Plan
from psn_tools.studies.reporting.provenance import caveat


@dataclass(frozen=True)
class Statistic:
    mean: float
    deviation: float | None
    """The sample's standard deviation. One value has none."""
    count: int


def statistic(values: Iterable[float | None]) -> Statistic | None:
    known = [value for value in values if value is not None]
    if not known:
        return None
    return Statistic(fmean(known), stdev(known) if len(known) > 1 else None, len(known))


@dataclass(frozen=True)
class Results:
    plan: Plan
    outcomes: Mapping[str, Mapping[int, Outcome]]
    """The outcomes, by variant and seed."""
    failures: Mapping[str, str]
    """Why each run that has no outcome could not be done."""

    @property
    def goal(self) -> str:
        milestones = (each.milestones for runs in self.outcomes.values() for each in runs.values())
        return self.plan.goal or next(reversed(next(milestones, {})), "the last milestone")

    @property
    def caveat(self) -> str:
        return caveat([variant.options for variant in self.plan.variants])

    def metric(self, name: str) -> Metric:
        return goal_metric(self.goal) if name == GOAL else METRICS[name]

    def values(self, variant: str, metric: str) -> dict[int, float]:
        """A metric's values by seed, for the runs that have one."""
        goal = self.goal
        values = {
            seed: each.milestones.get(goal) if metric == GOAL else each.figures[metric]
            for seed, each in self.outcomes[variant].items()
        }
        return {seed: value for seed, value in values.items() if value is not None}

    def statistic(self, variant: str, metric: str) -> Statistic | None:
        return statistic(self.values(variant, metric).values())

    def succeeded(self, variant: str) -> int:
        return len(self.values(variant, GOAL))
