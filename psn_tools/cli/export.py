"""psn export"""

from __future__ import annotations

from pathlib import Path

import click

from analyzer.errors import PsnError
from psn_tools.cli.options import PATH, echo_json, format_option
from psn_tools.libraries.formats.exporting import export
from psn_tools.libraries.formats.reading import open_library
from psn_tools.text.terminal import counted


@click.command("export")
@click.argument("run", type=PATH)
@click.option("--out", type=PATH, required=True, help="A .json file, or a folder for .js files.")
@format_option()
def command(run: Path, out: Path, output_format: str) -> None:
    """Write a run's library as a skills.json or as a folder of scripts.

    \b
    Example:
      psn export runs/first --out skills.json
    """
    stored = open_library(run)
    if out.exists() and out.samefile(stored.path):
        raise PsnError(f"{out} is the library itself; name another path")
    library = stored.library
    export(library, out)
    if output_format == "json":
        echo_json({"skills": list(library.skills), "host": library.host.name, "out": str(out)})
    else:
        click.echo(
            f"Wrote {counted(len(library), 'skill')} for the {library.host.name} host to {out}."
        )
