"""`psn rename`."""

from __future__ import annotations

from functools import partial

import click

from psn_tools.cli.options import format_option, library_argument
from psn_tools.cli.requested import carry_out
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring.on_demand import rename


@click.command("rename")
@library_argument
@click.argument("old")
@click.argument("new")
@destination_options
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    old: str,
    new: str,
    destination: Destination,
    output_format: str,
) -> None:
    """Rename a skill or any other function, and every use of it.

    SKILL.FUNCTION renames only the function that stands in that skill. This is a dry run unless
    --out or --apply is given. The exit status is 1 if the gate refuses.

    \b
    Example:
      psn rename ckpt/skill craftAtTable craftHere --apply
      psn rename ckpt/skill buildHut.spot findFreeSpot
    """
    make = partial(rename, stored.library, old, new, seed=settings.seed)
    carry_out(stored, destination, output_format, make)
