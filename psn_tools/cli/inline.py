"""`psn inline`."""

from __future__ import annotations

from functools import partial

import click

from psn_tools.cli.options import format_option, library_argument
from psn_tools.cli.requested import carry_out
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring.on_demand import inline


@click.command("inline")
@library_argument
@click.argument("function")
@click.option("--keep", is_flag=True, help="Do not remove the function.")
@destination_options
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    function: str,
    keep: bool,
    destination: Destination,
    output_format: str,
) -> None:
    """Replace each call of a function with its code.

    FUNCTION is a skill, any other function, or SKILL.FUNCTION. This is a dry run unless --out or
    --apply is given. The exit status is 1 if the gate refuses.

    \b
    Example:
      psn inline ckpt/skill placeFurnace --apply
    """
    make = partial(inline, stored.library, function, keep=keep, seed=settings.seed)
    carry_out(stored, destination, output_format, make)
