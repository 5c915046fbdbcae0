"""`psn serve`."""

from __future__ import annotations

import sys
from importlib.resources import files
from pathlib import Path

import click

from psn_tools.cli.options import PATH, settings_options
from psn_tools.cli.unchecked import unchecked_option
from psn_tools.libraries.settings import Settings


def _print_client(context: click.Context, _: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        click.echo((files("psn_tools.servers") / "gate_client.mjs").read_text("utf-8"), nl=False)
        context.exit()


@click.command("serve")
@click.argument("lib", type=PATH)
@settings_options("lib")
@unchecked_option
@click.option(
    "--node-client",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_client,
    help="Print a client for Node programs, and exit.",
)
def command(lib: Path, settings: Settings, refuse_unchecked: bool | None) -> None:
    """Keep a gate warm for another program, on standard streams.

    Each line of input is a JSON request, and each line of output is what `psn gate --format json`
    would print. It reads LIB again for each request, and writes no file.

    \b
    Example:
      echo '{"code": "async function wait(bot) { await bot.waitForTicks(20); }"}' | psn serve lib
      psn serve --node-client > psn_gate.mjs
    """
    from psn_tools.servers.gate_stream import serve
    from psn_tools.tools.workspace import Workspace

    with Workspace(lib, settings=settings, refuse_unchecked=refuse_unchecked) as workspace:
        serve(workspace, sys.stdin.buffer, sys.stdout.buffer)
