"""psn export"""

from __future__ import annotations

from pathlib import Path

import click

from psn_tools.cli.options import PATH, echo_json, format_option, opened, settings_options, tell
from psn_tools.cli.saving import force_option
from psn_tools.libraries.formats.copying import export
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import counted, printable


@click.command("export")
@click.argument("run", type=PATH)
@settings_options("run")
@click.option("--out", type=PATH, required=True, help="A .json file, or a folder for .js files.")
@force_option
@format_option()
def command(run: Path, settings: Settings, out: Path, force: bool, output_format: str) -> None:
    """Write a run's library as a skills.json or as a folder of scripts.

    The export keeps its host and game version.

    \b
    Example:
      psn export runs/first --out skills.json
    """
    stored = opened(run, settings)
    library = stored.library
    export(stored, library, out, force)
    if library.host.helpers:
        tell("The helpers are not exported; give them with --helpers wherever the export is used.")
    if output_format == "json":
        echo_json({"skills": list(library.skills), "host": library.host.name, "out": str(out)})
    else:
        skills = counted(len(library), "skill")
        click.echo(printable(f"Wrote {skills} for the {library.host.name} host to {out}."))
