"""`psn rename`."""

from __future__ import annotations

import click

from analyzer.errors import PsnError
from psn_tools.cli.options import echo_json, format_option, library_argument
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring.output import as_json, refactor_text
from psn_tools.tools.refactoring.planning import rename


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
    """Rename a skill and every use of it.

    This is a dry run unless --out or --apply is given. The exit status is 1 if the gate refuses.

    \b
    Example:
      psn rename ckpt/skill placeFurnaceAndSmelt smeltHere --apply
    """
    try:
        plan = rename(stored.library, old, new, seed=settings.seed)
    except PsnError as error:
        raise PsnError(f"{stored.path}: {error}") from None
    (refactor,) = plan.refactors
    verified = refactor.status == "verified"
    if refactor.changes.remove:
        stored.former_names = {new: refactor.changes.remove[0]}
    outcome = destination.save(stored, plan.library) if verified else "Nothing was written."
    if output_format == "json":
        echo_json(as_json(plan))
    else:
        click.echo(refactor_text(refactor))
    click.echo(outcome, err=True)
    raise SystemExit(int(not verified))
