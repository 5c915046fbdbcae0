"""`psn graph`."""

from __future__ import annotations

from dataclasses import asdict

import click

from psn_tools.cli.options import echo_json, format_option, library_argument
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.tools import graphs


@click.command("graph")
@library_argument
@format_option("dot", "graphml")
def command(stored: StoredLibrary, settings: Settings, output_format: str) -> None:
    """Show which skill calls which, and how much is reused.

    \b
    Example:
      psn graph ckpt/skill
      psn graph ckpt/skill --format dot | dot -Tsvg > skills.svg
    """
    if output_format == "graphml":
        click.echo(graphs.as_graphml(stored.library))
        return
    result = graphs.graph(stored.library)
    if output_format == "json":
        echo_json(asdict(result))
    else:
        click.echo(graphs.as_dot(result) if output_format == "dot" else graphs.as_text(result))
