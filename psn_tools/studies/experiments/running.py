"""Runs what is left of a plan, and writes the results into its folder."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from analyzer.errors import PsnError
from psn_tools.libraries.transaction import require_free, write_files
from psn_tools.studies.experiments.executors import Executor, Failed
from psn_tools.studies.experiments.jobs import Job, jobs_of, perform
from psn_tools.studies.experiments.metrics import Outcome
from psn_tools.studies.experiments.plan import Plan
from psn_tools.studies.experiments.plots import experiment_page
from psn_tools.studies.experiments.results import Results
from psn_tools.studies.experiments.tables import as_text, runs_csv, table_csv
from psn_tools.studies.reporting.page import is_our_page
from psn_tools.text.terminal import counted

WRITERS: dict[str, Callable[[Results], str]] = {
    "results.txt": lambda results: as_text(results) + "\n",
    "results.csv": table_csv,
    "runs.csv": runs_csv,
    "results.html": experiment_page,
}


def run_experiment(
    plan: Plan,
    folder: Path,
    executor: Executor,
    tell: Callable[[str], None] = lambda _: None,
    *,
    force: bool = False,
) -> Results:
    jobs = jobs_of(plan, folder)
    for name in WRITERS:
        require_free(folder / name, force or is_our_page(folder / "results.html"))
    with _alone_in(folder):
        ended: dict[Job, Outcome | Failed] = {}
        for job in jobs:
            if outcome := job.kept():
                ended[job] = _with_goal(outcome, plan)
        left = [job for job in jobs if job not in ended]
        tell(f"{counted(len(jobs), 'run')} in {folder}, {len(left):,} still to do.")
        for job, result in executor.run(perform, left) if left else ():
            ended[job] = result
            if isinstance(result, Outcome):
                job.keep(result)
                _with_goal(result, plan)
            tell(f"[{len(ended)}/{len(jobs)}] {job}: {_in_brief(result)}")
        results = _results(plan, [(job, ended[job]) for job in jobs])
        lost = (job for job in jobs if isinstance(ended[job], Failed) and job.has_ended_before)
        if any(lost):
            tell(f"The earlier results in {folder} are kept, since these lack some of their runs.")
        else:
            write_files({folder / name: write(results).encode() for name, write in WRITERS.items()})
    return results


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "experiment.lock").acquire(blocking=False)
    except Timeout:
        raise PsnError(f"{folder}: another `psn experiment` is at work there") from None
    with held:
        yield


def _with_goal(outcome: Outcome, plan: Plan) -> Outcome:
    """Checks the plan's goal against an outcome, as only a game knows its milestones."""
    if plan.goal and plan.goal not in outcome.milestones:
        known = ", ".join(outcome.milestones)
        raise PsnError(f"the plan's goal {plan.goal!r} is no milestone; there are {known}")
    return outcome


def _in_brief(result: Outcome | Failed) -> str:
    if isinstance(result, Failed):
        return f"could not be run: {result.reason}"
    reached = sum(at is not None for at in result.milestones.values())
    return f"{reached} of {counted(len(result.milestones), 'milestone')}"


def _results(plan: Plan, ended: list[tuple[Job, Outcome | Failed]]) -> Results:
    outcomes: dict[str, dict[int, Outcome]] = {variant.name: {} for variant in plan.variants}
    failures = {}
    for job, result in ended:
        if isinstance(result, Failed):
            failures[str(job)] = result.reason
        else:
            outcomes[job.variant][job.recipe.options.seed] = result
    return Results(plan, outcomes, failures)
