"""`psn repair`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from psn_tools.agent.mending.repairing import ATTEMPTS, repair
from psn_tools.agent.mending.results import as_json, as_text
from psn_tools.agent.models.chat import Sampling, Service
from psn_tools.cli.options import PATH, Command, echo_json, format_option, library_argument, tell
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.cli.unchecked import unchecked_option
from psn_tools.gate.gate import gate_settings
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.linting.checking import configured_linter
from sandbox.search.explore import THOROUGH


def _count(flag: str, default: int | None, meaning: str) -> Callable[[Command], Command]:
    kind = click.IntRange(1)
    return click.option(
        flag, type=kind, metavar="N", default=default, show_default=True, help=meaning
    )


@click.command("repair")
@library_argument
@click.option(
    "--model", required=True, metavar="anthropic:ID|openai:ID", help="Writes the patches."
)
@destination_options
@click.option("--skill", "skills", multiple=True, metavar="NAME", help="Only this skill's defects.")
@click.option("--replies", type=PATH, help="Keep the model's replies here, and use them again.")
@click.option(
    "--budget", type=click.IntRange(0), metavar="TOKENS", help="Stop once so many are used."
)
@_count("--attempts", ATTEMPTS, "The most patches to ask for one skill.")
@_count("--worlds", THOROUGH, "About the most worlds to try for one skill.")
@click.option("--base-url", metavar="URL", help="The model's server.")
@_count("--max-tokens", Service.max_tokens, "The longest reply.")
@_count("--context", None, "The model's context in tokens.  [default: learned from the server]")
@click.option("--temperature", type=click.FloatRange(0), help="[default: the server's]")
@click.option("--effort", metavar="LEVEL", help="How hard the model reasons, such as low or high.")
@click.option("--plain-json", is_flag=True, help="Send the server no schema.")
@unchecked_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    destination: Destination,
    model: str,
    replies: Path | None,
    base_url: str | None,
    max_tokens: int,
    temperature: float | None,
    effort: str | None,
    plain_json: bool,
    refuse_unchecked: bool | None,
    output_format: str,
    **limits: Any,
) -> None:
    """Have an LLM mend what lint and test find.

    Each patch must pass the gate, remove a defect and keep what worked. This is a dry run unless
    --out or --apply is given. The exit status is 1 if an error is left, or if it had to stop.

    \b
    Example:
      psn repair ckpt/skill --model anthropic:claude-sonnet-5-6 --replies replies.json
      psn repair ckpt/skill --model anthropic:claude-sonnet-5-6 --replies replies.json --apply
    """
    plan = repair(
        stored.library,
        model,
        service=Service(base_url, max_tokens),
        sampling=Sampling(temperature, effort, plain_json),
        replies=replies,
        linter=configured_linter(settings),
        progress=tell,
        **limits,
        **gate_settings(settings, refuse_unchecked),
    )
    # The diffs come first, so that patches which were paid for are seen even if writing fails.
    if output_format == "json":
        echo_json(as_json(plan))
    else:
        click.echo(as_text(plan))
    if plan.stopped:
        tell(f"Stopped: {plan.stopped}.")
    if outcome := destination.save(stored, plan.library):
        click.echo(outcome, err=True)
    sys.exit(not plan.passed)
