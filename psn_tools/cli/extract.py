"""`psn extract`."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

import click

from psn_tools.cli.options import format_option, library_argument
from psn_tools.cli.requested import carry_out, shared_file_option
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.shared_file import WithSharedFile, ready_for_functions
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring.on_demand import extract


@click.command("extract")
@library_argument
@click.argument("lines", metavar="SKILL:FIRST-LAST")
@click.option("--name", default="", help="Of the new function.  [default: by its job]")
@destination_options
@shared_file_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    lines: str,
    name: str,
    destination: Destination,
    shared_file: Path | None,
    output_format: str,
) -> None:
    """Make a function of some lines of a skill.

    Lines count from 1 within the skill's own code, as in `psn lint`. This is a dry run unless
    --out or --apply is given. The exit status is 1 if the gate refuses.

    \b
    Example:
      psn extract ckpt/skill craftBed:2-9 --name ensureWool --apply
    """
    if not (found := re.fullmatch(r"(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?", lines)):
        raise click.UsageError(f"{lines!r} is not of the form SKILL:FIRST-LAST, as in craftBed:2-9")
    stored = ready_for_functions(stored, shared_file)
    make = partial(
        extract,
        stored.library,
        found[1],
        int(found[2]),
        int(found[3] or found[2]),
        name,
        has_shared_file=isinstance(stored, WithSharedFile),
        seed=settings.seed,
    )
    carry_out(stored, destination, output_format, make)
