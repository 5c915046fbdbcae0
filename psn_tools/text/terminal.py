"""Putting untrusted text, and changes to it, on a terminal."""

from __future__ import annotations

import difflib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from analyzer.library import Library

_CONTROLS = {
    code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"
}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def printable(text: str) -> str:
    """Control characters in a skill must not reach the terminal, which would obey them."""
    return text.translate(_CONTROLS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def library_diff(old: Library, new: Library) -> str:
    """A unified diff of each skill whose code differs."""
    lines: list[str] = []
    for name in old.changes_to(new).names:
        sides = [
            (side[name].code.removesuffix("\n").split("\n"), f"{prefix}/{name}")
            if name in side
            else ([], "/dev/null")
            for prefix, side in (("a", old), ("b", new))
        ]
        (before, old_name), (after, new_name) = sides
        lines += difflib.unified_diff(before, after, old_name, new_name, lineterm="")
    return "".join(f"{line}\n" for line in lines)


def coloured_diff(diff: str) -> str:
    return "\n".join(
        click.style(line, bold=True)
        if line.startswith(("--- ", "+++ "))
        else click.style(line, fg=_DIFF_COLOURS.get(line[:1]))
        for line in printable(diff).removesuffix("\n").split("\n")
    )


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None] | None]:
    """Gives a function that takes the steps done and their total. Only a terminal gets a bar."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
