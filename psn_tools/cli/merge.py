"""`psn merge`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from psn_tools.cli.options import format_option, library_argument
from psn_tools.cli.requested import carry_out, shared_file_option
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.shared_file import WithSharedFile, ready_for_functions
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring.on_demand import merge


@click.command("merge")
@library_argument
@click.argument("skills", nargs=-1, required=True)
@click.option("--name", default="", help="Of a new function for them to call.")
@destination_options
@shared_file_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    skills: tuple[str, ...],
    name: str,
    destination: Destination,
    shared_file: Path | None,
    output_format: str,
) -> None:
    """Make skills that differ only in their values call one function.

    Each keeps its name. This is a dry run unless --out or --apply is given. The exit status is 1
    if the gate refuses.

    \b
    Example:
      psn merge ckpt/skill mineCoal mineIron --name mineOre --apply
    """
    stored = ready_for_functions(stored, shared_file)
    has_file = isinstance(stored, WithSharedFile)
    make = partial(
        merge, stored.library, skills, name, has_shared_file=has_file, seed=settings.seed
    )
    carry_out(stored, destination, output_format, make)
