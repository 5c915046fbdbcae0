"""What an experiment keeps of each run: figures for the table, and curves for the plots."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

from psn_tools.agent.store.records import RunRecord
from psn_tools.studies.reporting import measures
from psn_tools.studies.reporting.measures import mean


@dataclass(frozen=True)
class Metric:
    heading: str
    meaning: str
    of: Callable[[RunRecord], float | None]
    """Measures a run.

    None where it gives no value, as for the depth of repairs if there were none.
    """
    digits: int = 1
    percent: bool = False


@dataclass(frozen=True)
class Outcome:
    """A run's results as plain data, which can come back from another machine."""

    iterations: int
    milestones: dict[str, int | None]
    figures: dict[str, float | None]
    curves: dict[str, list[float | None]]


def _flips(run: RunRecord) -> float | None:
    return mean(before != after for before, after in pairwise(measures.outcomes(run)))


def _frozen(run: RunRecord) -> int:
    repairs = (repair for each in run.iterations for repair in each.repairs)
    return sum(gradient.outcome == "frozen" for each in repairs for gradient in each.gradients)


def _reuse_steps(run: RunRecord, *, refactored: bool) -> float | None:
    steps = zip(run.iterations, pairwise(measures.objectives(run)), strict=True)
    return mean(
        after.r_struct - before.r_struct
        for iteration, (before, after) in steps
        if bool(measures.refactors_applied(iteration)) == refactored
    )


def _crafter_score(run: RunRecord) -> float | None:
    crafter = run.figures.get("crafter")
    return float(crafter["score"]) if crafter and crafter["rewards"] else None


METRICS: Mapping[str, Metric] = {
    "success": Metric(
        "Success",
        "The share of iterations that met their task.",
        lambda run: mean(measures.outcomes(run)),
        0,
        percent=True,
    ),
    "failures": Metric(
        "Failures",
        "Iterations that did not meet their task.",
        lambda run: measures.outcomes(run).count(False),
    ),
    "flips": Metric(
        "Flips",
        "The share of iterations whose outcome differs from that of the one before.",
        _flips,
        0,
        percent=True,
    ),
    "retention": Metric(
        "Retention",
        "The share of tries of mastered tasks that succeed.",
        lambda run: mean(measures.retention_tries(run)),
        0,
        percent=True,
    ),
    "relapses": Metric(
        "Relapses",
        "Of the tries of a task whose last try succeeded, the share that fail.",
        lambda run: mean(measures.relapses(run)),
        percent=True,
    ),
    "repair-size": Metric(
        "Skills a repair",
        "Skills patched after one failure, where any was.",
        lambda run: mean(map(len, measures.repairs(run))),
        2,
    ),
    "repair-depth": Metric(
        "Repair depth",
        "How many calls below the plan's skill the deepest patch of a repair lies.",
        lambda run: mean(max(g.depth for g in repair) for repair in measures.repairs(run)),
        2,
    ),
    "refusals": Metric(
        "Refusals",
        "Drafts that the gate refused.",
        lambda run: sum(len(each.refusals) for each in run.iterations),
    ),
    "replay-refusals": Metric(
        "Caught by replay",
        "Patches that the gate refused because they broke an earlier success.",
        lambda run: sum(r.stage == "replay" for each in run.iterations for r in each.refusals),
    ),
    "frozen": Metric("Frozen", "Patches that maturity gating held back.", _frozen),
    "skills": Metric("Skills", "The size of the library in the end.", lambda run: len(run.library)),
    "r-struct": Metric(
        "R_struct",
        "The share of skills with more than one caller, in the end.",
        lambda run: measures.objectives(run)[-1].r_struct,
        2,
    ),
    "step-at-refactors": Metric(
        "Step at refactors",
        "The mean change of R_struct in an iteration that applied a refactor.",
        lambda run: _reuse_steps(run, refactored=True),
        3,
    ),
    "step-elsewhere": Metric(
        "Step elsewhere",
        "The mean change of R_struct in any other iteration.",
        lambda run: _reuse_steps(run, refactored=False),
        3,
    ),
    "objective": Metric(
        "J", "The objective in the end.", lambda run: measures.objectives(run)[-1].j, 2
    ),
    "calls": Metric(
        "Model calls",
        "Requests to the model.",
        lambda run: measures.total_usage(run.iterations).calls,
        0,
    ),
    "tokens": Metric(
        "Tokens",
        "Tokens read and written by the model.",
        lambda run: measures.total_usage(run.iterations).tokens or None,
        0,
    ),
    "reward": Metric(
        "Reward",
        "Crafter's mean reward for an episode.",
        lambda run: mean(run.figures.get("crafter", {}).get("rewards", ())),
    ),
    "score": Metric("Score", "Crafter's score, in percent.", _crafter_score),
}

GOAL = "to-goal"
"""The one metric that depends on the plan, which names the milestone."""


def goal_metric(goal: str) -> Metric:
    return Metric(
        "To goal",
        f"Iterations until {goal}, in the runs that got there.",
        lambda run: measures.milestones(run).get(goal),
    )


def outcome_of(run: RunRecord) -> Outcome:
    objectives, steps = measures.objectives(run), (run.opening, *run.iterations)
    tries = accumulate([*each.retention.values()] for each in steps)
    return Outcome(
        len(run.iterations),
        measures.milestones(run),
        {name: metric.of(run) for name, metric in METRICS.items()},
        {
            "milestones": [*accumulate(len(each.milestones) for each in steps)],
            "r_task": [None, *(each.r_task for each in objectives[1:])],
            "retention": [mean(so_far) for so_far in tries],
            "r_struct": [each.r_struct for each in objectives],
            "skills": [len(each.skills) for each in steps],
            "calls": [*accumulate(measures.total_usage([each]).calls for each in steps)],
        },
    )
