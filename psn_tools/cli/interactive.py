"""`psn refactor --interactive`: one question for each verified refactor."""

from __future__ import annotations

import json
import sys
from collections.abc import Collection

import click

from analyzer.library import Library
from analyzer.program import Program
from psn_tools.cli.options import tell
from psn_tools.tools.refactoring.output import refactor_text
from psn_tools.tools.refactoring.results import Refactor
from rewriter.naming.functions import is_free

_HELP = {
    "y": "take this refactor",
    "n": "do not take it",
    "r": "take it, and give its new function another name",
    "a": "take it and all that follow",
    "q": "take neither it nor any that follows",
    "?": "show this help",
}


class Dialogue:
    """Asks about each refactor, on standard error, so that standard output has only the result."""

    def __init__(self, library: Library, names: dict[str, str]) -> None:
        """`names` gets the names that are chosen."""
        self._program, self._names = Program(library), names
        self._for_the_rest: bool | None = None
        self.declined: list[str] = []

    def __call__(self, refactor: Refactor) -> bool:
        if self._for_the_rest is not None:
            return self._for_the_rest
        click.echo(f"{refactor_text(refactor)}\n", err=True)
        keys = [key for key in _HELP if key != "r" or refactor.function]
        while (key := _ask(f"Take it [{','.join(keys)}]?", "q").lower()[:1]) not in keys[:-1]:
            click.echo("\n".join(f"{each} - {_HELP[each]}" for each in keys), err=True)
        if key in "aq":
            self._for_the_rest = key == "a"
        elif key == "n":
            self.declined.append(refactor.id)
        elif key == "r":
            self._rename(refactor.function)
        return key in "yra"

    def advice(self, rejected: Collection[str]) -> str:
        ids = json.dumps([*rejected, *self.declined], ensure_ascii=False)
        return f"Not to be asked again, put this under [refactor] in your settings: skip = {ids}"

    def _rename(self, function: str) -> None:
        while (name := _ask(f"Name [{function}]:", "") or function) != function:
            if is_free(self._program, name) and name not in self._names.values():
                self._names[function] = name
                return
            tell(f"{name!r} is in use, or no identifier.")


def _ask(question: str, at_the_end: str) -> str:
    """Asks a question. `at_the_end` is the answer once the input has ended."""
    click.echo(f"{question} ", err=True, nl=False)
    line = sys.stdin.readline()
    return line.strip() if line else at_the_end
