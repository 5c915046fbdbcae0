"""`psn test`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from statistics import fmean
from typing import Any

import click

from psn_tools.cli.options import echo_json, format_option, library_argument
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import counted, printable, progress_bar
from psn_tools.text.wording import describe_case, describe_failure
from psn_tools.tools.execution.inputs import case_as_json, replay_command
from psn_tools.tools.execution.testing import TestedSkill, test
from sandbox.search.explore import THOROUGH
from sandbox.world import Case

Replay = Callable[[str, Case], str]


@click.command("test")
@library_argument
@click.option("--skill", "skills", multiple=True, metavar="NAME", help="Only this skill.")
@click.option(
    "--worlds",
    type=click.IntRange(1),
    default=THOROUGH,
    show_default=True,
    help="About the most worlds to try for one skill.",
)
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    skills: tuple[str, ...],
    worlds: int,
    output_format: str,
) -> None:
    """Run every skill in many generated worlds.

    Reports each crash with the smallest world that causes it, and skills that succeed in no world.
    A skill's own `throw` is no crash.

    \b
    Example:
      psn test ckpt/skill
    """
    with progress_bar("Testing") as progress:
        results = test(
            stored.library, skills=skills, seed=settings.seed, worlds=worlds, progress=progress
        )

    def replay(skill: str, case: Case) -> str:
        return replay_command(stored.path, skill, case, settings.as_flags())

    if output_format == "json":
        echo_json({"skills": [_as_json(result, replay) for result in results]})
    else:
        for result in results:
            click.echo("\n".join(_lines(result, replay)))
        click.echo(f"\n{_summary(results)}")
    sys.exit(not all(result.passed for result in results))


def _as_json(result: TestedSkill, replay: Replay) -> dict[str, Any]:
    crashes = [
        {
            **asdict(crash.error),
            **case_as_json(crash.case),
            "replay": replay(result.name, crash.case),
        }
        for crash in result.crashes
    ]
    return {**vars(result), "crashes": crashes}


def _lines(result: TestedSkill, replay: Replay) -> Iterator[str]:
    mark, colour = ("FAIL", "red") if not result.passed else ("ok  ", "green")
    if result.passed and result.unsupported:
        mark, colour = "?   ", "yellow"
    mark = click.style(mark, fg=colour, bold=True)
    yield f"{mark} {result.coverage:4.0%}  {printable(result.name)}"
    details: list[str] = []
    for crash in result.crashes:
        details += f"crashes: {describe_failure(crash.error)}", f"  {describe_case(crash.case)}"
        details.append(f"  {replay(result.name, crash.case)}")
    if result.never_succeeds:
        tried = counted(result.worlds, "world")
        details.append(f"never succeeds ({tried} tried): it {result.never_succeeds}")
    if result.replaced_by:
        details.append(f"its own code never runs: {result.replaced_by} declares the function again")
    if result.unsupported:
        details.append(f"not modelled: {', '.join(result.unsupported)}")
    yield from (f"           {printable(line)}" for line in details)


def _summary(results: list[TestedSkill]) -> str:
    coverage = fmean([result.coverage for result in results] or [0])
    return (
        f"{counted(len(results), 'skill')} in {counted(sum(r.worlds for r in results), 'world')}, "
        f"{coverage:.0%} of branches: {sum(bool(r.crashes) for r in results)} can crash, "
        f"{sum(bool(r.never_succeeds) for r in results)} never succeed, "
        f"{sum(bool(r.unsupported) for r in results)} use what is not modelled."
    )
