"""`psn textconv`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from analyzer.errors import PsnError
from psn_tools.libraries.inputs import parse_json, read_file
from psn_tools.text.terminal import printable


@click.command("textconv")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Print a JSON library with its code on lines of its own, for `git diff`.

    \b
    Example:
      echo 'skills.json diff=psn' >> .gitattributes
      git config diff.psn.textconv 'psn textconv'
    """
    text = read_file(file).decode("utf-8-sig", "backslashreplace")
    try:
        lines = list(_lines(parse_json(text, file, allow_nan=True), ""))
    except (PsnError, RecursionError):
        # If this failed, git would show no diff at all, even of other files.
        lines = text.splitlines()
    click.echo(printable("\n".join(lines)))


def _lines(value: Any, indent: str) -> Iterator[str]:
    """Leaves nothing out. Git heads each hunk with the last line that has no indent: its skill."""
    if not _spans_lines(value):
        yield indent + json.dumps(value, ensure_ascii=False)
    elif isinstance(value, str):
        yield from (f"{indent}| {line}" for line in value.split("\n"))
    else:
        members = value.items() if isinstance(value, dict) else (("-", each) for each in value)
        for key, member in members:
            label = indent + (key if key == "-" else f"{key}:")
            if _spans_lines(member):
                yield label
                yield from _lines(member, f"{indent}  ")
            else:
                yield from _lines(member, f"{label} ")


def _spans_lines(value: Any) -> bool:
    return (
        "\n" in value if isinstance(value, str) else isinstance(value, dict | list) and bool(value)
    )
