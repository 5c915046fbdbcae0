"""`psn report`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.errors import PsnError
from analyzer.program import Program
from psn_tools.cli.options import PATH, echo_json, format_option, opened, settings_options, tell
from psn_tools.cli.saving import force_option
from psn_tools.libraries.formats.run_folder import is_run
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import printable, progress_bar
from psn_tools.tools.linting.checking import configured_linter

if TYPE_CHECKING:
    from psn_tools.studies.reporting.trials import Trial
    from sandbox.world import Case


@click.command("report")
@click.argument("lib", type=PATH)
@settings_options("lib")
@click.option("--out", type=PATH, metavar="FILE.html", help="Write the page to this file.")
@force_option
@click.option("--title", help="The page's heading.  [default: the name of LIB]")
@click.option("--no-refactors", is_flag=True, help="Do not look for refactors.")
@click.option("--no-tests", is_flag=True, help="Do not test whether the skills do their job.")
@format_option()
def command(
    lib: Path,
    settings: Settings,
    out: Path | None,
    force: bool,
    title: str | None,
    no_refactors: bool,
    no_tests: bool,
    output_format: str,
) -> None:
    """Show the figures of a library or a run, or write a page that works offline.

    \b
    Example:
      psn report runs/first
      psn report runs/first --out first.html
      psn report ckpt/skill --out skills.html
    """
    from psn_tools.agent.store.reading import read_calls, read_run
    from psn_tools.studies.reporting.page import check_page_target, write_page
    from psn_tools.studies.reporting.refactors import proposed_refactors, tried_refactors
    from psn_tools.studies.reporting.report import Report
    from psn_tools.studies.reporting.text import as_text
    from psn_tools.tools.refactoring.planning import refactor

    if out:
        check_page_target(out, force)
    elif force or title:
        raise click.UsageError("--force and --title are for the page; add --out FILE.html")
    stored = opened(lib, settings)
    run = read_run(stored.path) if is_run(stored.path) else None
    program = Program(stored.library)
    findings = tuple(configured_linter(settings).findings(program))
    refactors = tried_refactors(run) if run else None
    if not (run or no_refactors):
        refactors = proposed_refactors(refactor(stored.library, seed=settings.seed))
    trials = () if run or no_tests else _trials(stored, program, settings)
    calls = read_calls(stored.path) if run and out else ()
    title = title or lib.resolve().name
    report = Report(title, program, findings, refactors, run, stored.record, calls, trials)
    if out:
        write_page(out, report.page(), stored.copy_access())
        click.echo(printable(f"Wrote {out}."), err=True)
    if output_format == "json":
        echo_json(report.figures)
    elif not out:
        click.echo(as_text(report.figures))


def _trials(stored: StoredLibrary, program: Program, settings: Settings) -> tuple[Trial, ...]:
    from psn_tools.studies.reporting.trials import trial_of
    from psn_tools.tools.execution.inputs import replay_command
    from psn_tools.tools.execution.testing import test

    def replay(skill: str, case: Case) -> str:
        return replay_command(stored.path, skill, case, settings.as_flags())

    try:
        with progress_bar("Testing") as progress:
            results = test(stored.library, seed=settings.seed, progress=progress)
    except PsnError as error:
        tell(f"The report has no verdicts, as {error}.")
        return ()
    return tuple(trial_of(program, result, replay) for result in results)
