"""What `psn refactor` shares with the commands that make one refactor on demand."""

from __future__ import annotations

from collections.abc import Callable

import click

from analyzer.errors import PsnError
from psn_tools.cli.options import PATH, echo_json
from psn_tools.cli.saving import Destination
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.tools.refactoring.output import as_json, refactor_text
from psn_tools.tools.refactoring.results import RefactorPlan

shared_file_option = click.option(
    "--shared-file",
    type=PATH,
    help="With a vectordb folder: a .js file that your host loads, for the new functions.",
)


def carry_out(
    stored: StoredLibrary,
    destination: Destination,
    output_format: str,
    make: Callable[[], RefactorPlan],
) -> None:
    """Shows one refactor, and saves it if it is verified. If it is not, the exit status is 1."""
    try:
        plan = make()
    except PsnError as error:
        raise PsnError(f"{stored.path}: {error}") from None
    (refactor,) = plan.refactors
    verified = refactor.status == "verified"
    outcome = save(stored, destination, plan) if verified else "Nothing was written."
    if output_format == "json":
        echo_json(as_json(plan))
    else:
        click.echo(refactor_text(refactor))
    click.echo(outcome, err=True)
    raise SystemExit(int(not verified))


def save(stored: StoredLibrary, destination: Destination, plan: RefactorPlan) -> str:
    stored.former_names = plan.former_names
    return destination.save(stored, plan.library)
