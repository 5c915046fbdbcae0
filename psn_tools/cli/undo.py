"""`psn undo`."""

from __future__ import annotations

from pathlib import Path

import click

from psn_tools.cli.options import PATH, echo_json, format_option
from psn_tools.libraries.formats.writing import undo
from psn_tools.text.terminal import printable


@click.command("undo")
@click.argument("lib", type=PATH)
@format_option()
def command(lib: Path, output_format: str) -> None:
    """Take back the last --apply or --fix.

    Every byte is restored. A file that you edited since is never overwritten. Run it again to go
    further back.

    \b
    Example:
      psn undo ckpt/skill
    """
    restored = undo(lib)
    if output_format == "json":
        echo_json({"restored": [str(path) for path in restored]})
    else:
        if not restored:
            click.echo("The last change was interrupted before it touched a file.")
        for path in restored:
            click.echo(printable(f"{'Restored' if path.exists() else 'Removed'} {path}"))
