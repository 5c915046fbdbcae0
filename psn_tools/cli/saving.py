"""`--out` and `--apply`, for the commands that are a dry run without them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from analyzer.library import Library
from psn_tools.cli.options import PATH, Command
from psn_tools.libraries.formats.copying import check_copy_target, write_copy
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.formats.writing import write_in_place
from psn_tools.text.terminal import hint, printable

force_option = click.option("--force", is_flag=True, help="Let --out replace what is there.")


def destination_options(command: Command) -> Command:
    """Adds the flags, checks them before the work starts, and passes `destination`."""

    @click.option("--out", type=PATH, help="Write a changed copy, in the library's own form.")
    @force_option
    @click.option("--apply", is_flag=True, help="Change the library. See `psn undo`.")
    @wraps(command)
    def with_destination(out: Path | None, force: bool, apply: bool, **values: Any) -> Any:
        if out and apply:
            raise click.UsageError(
                "--out writes a copy and --apply changes the library; choose one"
            )
        if force and not out:
            raise click.UsageError("--force is for --out")
        if out:
            check_copy_target(values["stored"], out, force)
        return command(destination=Destination(out, force, apply), **values)

    return with_destination


@dataclass(frozen=True)
class Destination:
    out: Path | None
    force: bool
    apply: bool

    def save(self, stored: StoredLibrary, library: Library) -> str:
        """Writes the library if the flags ask for that.

        Gives what to tell the user, if anything.
        """
        if self.out:
            write_copy(stored, library, self.out, self.force)
            return printable(f"Wrote {self.out}.")
        if library == stored.library:
            return ""
        if not self.apply:
            return "Nothing was written. Use --apply, or --out PATH for a copy."
        write_in_place(stored, library)
        return printable(f"Written. {hint('undo', stored.path)} takes it back.")
