"""`--out` and `--apply`, for the commands that are a dry run without them."""

from __future__ import annotations

from pathlib import Path

import click

from analyzer.library import Library
from psn_tools.cli.options import PATH, Command
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.formats.writing import check_copy_target, write_copy, write_in_place
from psn_tools.text.terminal import printable


def destination_options(command: Command) -> Command:
    out = click.option("--out", type=PATH, help="Write a changed copy, in the library's own form.")
    apply = click.option("--apply", is_flag=True, help="Change the library. See `psn undo`.")
    return out(apply(command))


def check_destination(stored: StoredLibrary, out: Path | None, apply: bool) -> None:
    if out and apply:
        raise click.UsageError("--out writes a copy and --apply changes the library; choose one")
    if out:
        check_copy_target(stored, out)


def save(stored: StoredLibrary, library: Library, out: Path | None, apply: bool) -> str:
    """Gives what to tell the user, if anything."""
    if out:
        write_copy(stored, library, out)
        return printable(f"Wrote {out}.")
    if library == stored.library:
        return ""
    if not apply:
        return "Nothing was written. Use --apply, or --out PATH for a copy."
    write_in_place(stored, library)
    return printable(f"Written. `psn undo {stored.path}` takes it back.")
