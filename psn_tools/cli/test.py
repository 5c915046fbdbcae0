"""`psn test`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from psn_tools.cli.options import echo_json, format_option, library_argument, tell
from psn_tools.cli.unchecked import HOW_TO_ADMIT, unchecked_option
from psn_tools.gate.gate import gate_settings
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import progress_bar
from psn_tools.tools.execution.event_import import import_events
from psn_tools.tools.execution.inputs import replay_command
from psn_tools.tools.execution.testing import test
from psn_tools.tools.execution.verdicts import result_as_json, result_as_text, summary
from sandbox.search.explore import THOROUGH
from sandbox.world import Case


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
@click.option(
    "--import-events",
    "events",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="First add the successes in this events/ folder of Voyager's to your own tests.",
)
@unchecked_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    skills: tuple[str, ...],
    worlds: int,
    events: Path | None,
    refuse_unchecked: bool | None,
    output_format: str,
) -> None:
    """Find out whether each skill does its job, and whether it can crash.

    A skill works, fails or is unknown, by what its task, name or description promises. Each
    failure and crash comes with a command that replays it. Your own tests in skills.tests.json
    run too. A skill that the sandbox cannot try in full does not pass.

    \b
    Example:
      psn test ckpt/skill
    """
    if events:
        tell(import_events(stored, events))
    with progress_bar("Testing") as progress:
        options = gate_settings(settings, refuse_unchecked)
        results = test(stored.library, skills=skills, worlds=worlds, progress=progress, **options)

    def replay(skill: str, case: Case) -> str:
        return replay_command(stored.path, skill, case, settings.as_flags())

    if output_format == "json":
        echo_json({"skills": [result_as_json(result, replay) for result in results]})
    else:
        for result in results:
            click.echo(result_as_text(result, replay))
        click.echo(f"\n{summary(results)}")
    if any(result.unchecked and result.refuse_unchecked for result in results):
        tell(HOW_TO_ADMIT)
    sys.exit(not all(result.passed for result in results))
