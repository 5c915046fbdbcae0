"""`psn test`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from statistics import fmean
from typing import Any

import click

from psn_tools.cli.options import echo_json, format_option, library_argument, tell
from psn_tools.cli.unchecked import HOW_TO_ADMIT, unchecked_option
from psn_tools.gate.gate import gate_settings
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
@unchecked_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    skills: tuple[str, ...],
    worlds: int,
    refuse_unchecked: bool | None,
    output_format: str,
) -> None:
    """Run every skill in many generated worlds.

    Reports each crash with the smallest world that causes it, and skills that succeed in no world.
    A skill's own `throw` is no crash. A skill that the sandbox cannot try in full does not pass.

    \b
    Example:
      psn test ckpt/skill
    """
    with progress_bar("Testing") as progress:
        options = gate_settings(settings, refuse_unchecked)
        results = test(stored.library, skills=skills, worlds=worlds, progress=progress, **options)

    def replay(skill: str, case: Case) -> str:
        return replay_command(stored.path, skill, case, settings.as_flags())

    if output_format == "json":
        echo_json({"skills": [_as_json(result, replay) for result in results]})
    else:
        for result in results:
            click.echo("\n".join(_lines(result, replay)))
        click.echo(f"\n{_summary(results)}")
    if any(result.unchecked and result.refuse_unchecked for result in results):
        tell(HOW_TO_ADMIT)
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
    facts = {key: value for key, value in vars(result).items() if key != "refuse_unchecked"}
    return {**facts, "crashes": crashes, "passed": result.passed}


def _lines(result: TestedSkill, replay: Replay) -> Iterator[str]:
    mark, colour = ("FAIL", "red") if not result.passed else ("ok  ", "green")
    if result.passed and result.unchecked:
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
    details += (f"unchecked: {reason}" for reason in result.unchecked)
    yield from (f"           {printable(line)}" for line in details)


def _summary(results: list[TestedSkill]) -> str:
    coverage = fmean([result.coverage for result in results] or [0])
    return (
        f"{counted(len(results), 'skill')} in {counted(sum(r.worlds for r in results), 'world')}, "
        f"{coverage:.0%} of branches: {sum(bool(r.crashes) for r in results)} can crash, "
        f"{sum(bool(r.never_succeeds) for r in results)} never succeed, "
        f"{sum(bool(r.unchecked) for r in results)} unchecked."
    )
