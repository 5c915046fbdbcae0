"""psn transcript"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from psn_tools.agent.concepts.operators import OPERATORS
from psn_tools.agent.store.reading import read_calls
from psn_tools.agent.store.records import ModelCall
from psn_tools.cli.options import PATH, echo_json, format_option, tell
from psn_tools.text.terminal import counted, printable


@click.command("transcript")
@click.argument("run", type=PATH)
@click.option("--iteration", type=click.IntRange(1), metavar="N", help="Only this iteration.")
@click.option("--operator", type=click.Choice(OPERATORS), help="Only this kind of request.")
@click.option("--system", is_flag=True, help="Show the system prompts too.")
@format_option()
def command(
    run: Path, iteration: int | None, operator: str | None, system: bool, output_format: str
) -> None:
    """Show what a run asked its model, and what the model replied.

    \b
    Example:
      psn transcript runs/first --iteration 7 --operator judge
    """
    calls = [
        (number, call)
        for number, call in read_calls(run)
        if iteration in (None, number) and operator in (None, call.operator)
    ]
    if output_format == "json":
        echo_json({"calls": [{"iteration": number, **asdict(call)} for number, call in calls]})
        return
    if not calls:
        tell("The run has no such request to its model.")
    for number, call in calls:
        title = f"Iteration {number}: {call.operator}, {counted(call.usage.tokens, 'token')}"
        click.secho(printable(title), bold=True)
        for heading, text in _parts(call, system):
            click.secho(f"  {heading}", fg="cyan")
            # The margin keeps a model's text from passing for ours.
            click.echo("".join(f"  | {line}\n" for line in printable(text).split("\n")))


def _parts(call: ModelCall, system: bool) -> Iterator[tuple[str, str]]:
    if system and call.system:
        yield "System prompt", call.system
    for turn, text in enumerate(call.transcript):
        yield ("Prompt", "Reply")[turn % 2], text
    if call.reply and not call.transcript:
        yield "Reply of a model that takes no prompt", json.dumps(call.reply, indent=2)
    if call.problem:
        yield "Problem", call.problem
