"""`psn refactor`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from psn_tools.cli.options import PATH, echo_json, format_option, library_argument
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.shared_file import WithSharedFile, ready_for_functions
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import printable
from psn_tools.tools.refactoring.output import as_json, as_text
from psn_tools.tools.refactoring.planning import refactor
from psn_tools.tools.refactoring.results import Refactor


@click.command("refactor")
@library_argument
@destination_options
@click.option(
    "--only",
    multiple=True,
    metavar="KIND,...",
    help="Look only for these: duplication, parametric, behavioral, sibling, subskill, prune.",
)
@click.option("--prune", is_flag=True, help="Also remove aliases and helpers that nothing calls.")
@click.option(
    "--shared-file",
    type=PATH,
    help="With a vectordb folder: a .js file that your host loads, for the new functions.",
)
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    destination: Destination,
    only: tuple[str, ...],
    prune: bool,
    shared_file: Path | None,
    output_format: str,
) -> None:
    """Share repeated code, checked by running old against new.

    This is a dry run unless --out or --apply is given. Only verified refactors are written.

    \b
    Example:
      psn refactor ckpt/skill
      psn refactor ckpt/skill --only sibling,duplication --apply
      psn refactor skills.json --out tidier.json
    """
    kinds = [kind.strip() for listed in only for kind in listed.split(",")]
    stored = ready_for_functions(stored, shared_file)
    with _progress() as show:
        plan = refactor(
            stored.library,
            only=kinds,
            prune=prune,
            has_shared_file=isinstance(stored, WithSharedFile),
            seed=settings.seed,
            on_refactor=show,
        )
    outcome = destination.save(stored, plan.library)
    if output_format == "json":
        echo_json(as_json(plan))
    else:
        click.echo(as_text(plan))
    if outcome:
        click.echo(outcome, err=True)


@contextmanager
def _progress() -> Iterator[Callable[[Refactor], None] | None]:
    """The number of steps is not known beforehand, so a terminal gets the latest one."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Looking for repeated code") as status:
        yield lambda each: status.update(Text(printable(f"{each.status}: {each.summary}")))
