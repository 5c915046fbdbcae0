"""Putting untrusted text, and changes to it, on a terminal."""

from __future__ import annotations

import difflib
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from analyzer.library import Library

_CONTROLS = {
    **{
        code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"
    },
    # Line separators, overrides of the writing direction, and what XML has no character for.
    **{
        code: f"\\u{code:04x}"
        for first, last in ((0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF), (0xFFFE, 0xFFFF))
        for code in range(first, last + 1)
    },
}
# GitHub Actions obeys a line that starts with "::", and "##[" anywhere; Azure's is "##vso[".
_CI_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|#(?=#(?:vso)?\[)", re.MULTILINE)
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def printable(text: str) -> str:
    """Escapes what a terminal or a CI runner would obey."""
    text = text.translate(_CONTROLS)
    return _CI_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):02x}", text)


def hint(command: str, path: Path) -> str:
    """A command of ours, to be pasted into a shell."""
    word = f"./{path}" if str(path).startswith("-") else str(path)
    return f"`psn {command} {shlex.quote(word)}`"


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
