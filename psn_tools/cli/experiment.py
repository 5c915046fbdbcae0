"""`psn experiment`."""

from __future__ import annotations

from pathlib import Path

import click

from psn_tools.cli.options import PATH, echo_json, format_option, tell
from psn_tools.cli.saving import force_option
from psn_tools.text.terminal import counted


@click.command("experiment")
@click.argument("plan", type=PATH)
@click.option("--out", type=PATH, help="The folder for runs and results.  [default: build/NAME]")
@force_option
@click.option(
    "--jobs", type=click.IntRange(min=1), help="Runs at a time.  [default: one for each core]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, and not here.")
@format_option("csv")
def command(
    plan: Path,
    out: Path | None,
    force: bool,
    jobs: int | None,
    scheduler: str | None,
    output_format: str,
) -> None:
    """Run a plan's variants over its seeds, and compare them. The same command resumes.

    The folder gets the table as text and CSV, and a page of plots. The exit status is 1 if any
    run could not be done.

    \b
    Example:
      psn experiment examples/predictions.toml
      psn experiment plan.toml --scheduler tcp://127.0.0.1:8786
    """
    from psn_tools.studies.experiments import tables
    from psn_tools.studies.experiments.executors import DaskCluster, LocalProcesses
    from psn_tools.studies.experiments.plan import read_plan
    from psn_tools.studies.experiments.running import run_experiment

    if jobs and scheduler:
        raise click.UsageError("--jobs is for local runs; a cluster has its own workers")
    folder = out or Path("build", plan.stem)
    executor = DaskCluster(scheduler) if scheduler else LocalProcesses(jobs)
    results = run_experiment(read_plan(plan), folder, executor, tell, force=force)
    if output_format == "json":
        echo_json(tables.as_json(results))
    elif output_format == "csv":
        click.echo(tables.table_csv(results), nl=False)
    else:
        click.echo(tables.as_text(results))
    tell(f"The plots are in {folder / 'results.html'}.")
    if results.failures:
        tell(f"{counted(len(results.failures), 'run')} could not be done; run this again to retry.")
        raise SystemExit(1)
