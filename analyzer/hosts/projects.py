"""How a host recognises and reads one of its projects.

A host's `project.py` may have any of these functions:

    def detect(files: Files) -> Detection | None
    def read(files: Files) -> Project
    def adapt(files: Files, library: Library) -> tuple[Library, tuple[str, ...]]

Without `read`, each file is a script that is named by its stem. `adapt` sees a library of any form,
and adds what the files around it say of the host, with notes for the user. The analyzer itself
opens no file: it asks `Files`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import Protocol

from analyzer.frozen import frozen
from analyzer.library import HostSettings, Skill
from analyzer.modules.interface import loaded, requested
from analyzer.modules.resolution import candidates
from analyzer.syntax import parse
from analyzer.tree import Form

_TYPESCRIPT = (".ts", ".mts", ".cts")
_CODE = (".js", ".mjs", ".cjs", *_TYPESCRIPT)


class Files(Protocol):
    """What the user pointed at, and the disk around it. Every path is absolute."""

    @property
    def chosen(self) -> Sequence[PurePath]:
        """The code files that were named, or that lie in a folder that was."""

    @property
    def folder(self) -> PurePath:
        """The nearest that holds everything that was named."""

    def read(self, path: PurePath) -> str | None:
        """The text, with line feeds. None if there is no such file."""

    def below(self, folder: PurePath) -> list[PurePath]:
        """The code files at any depth. Empty if there is no such folder."""

    def names(self, folder: PurePath) -> list[str]:
        """The names of all that lies directly in a folder. Empty if it cannot be listed."""

    def shown(self, path: PurePath) -> PurePath:
        """The path as the user would write it."""


@frozen
class Detection:
    reason: str
    """Ends the sentence "The host is NAME: …"."""
    is_certain: bool = False
    """The host's own files are there, which counts for more than what the code looks like."""


@frozen
class Unit:
    """One file as an entry of the library. Its code may be only a part of the file."""

    path: PurePath
    skill: Skill
    locate: Callable[[int, int], tuple[int, int]] = lambda line, column: (line, column)
    """Maps a line and a column of the code to those of the file."""
    stored: Callable[[str], str] = lambda code: code
    """The text of the file, for other code."""


@frozen
class Project:
    units: Sequence[Unit]
    host: HostSettings
    """The host, with the files that the units need as `helpers`, and the game version if known."""
    why_version: str = ""
    notes: tuple[str, ...] = ()
    """What the user should know, such as which files were left out."""
    new_unit: Callable[[Skill], Unit] | None = None
    """Where a new entry is stored. Without it, the project takes no new entries."""


def is_code(path: PurePath | str) -> bool:
    name = str(path).lower()
    return name.endswith(_CODE) and not name.endswith((".d.ts", ".d.mts", ".d.cts"))


def module_form(path: PurePath) -> Form:
    return "typescript" if path.suffix.lower() in _TYPESCRIPT else "module"


def read_scripts(files: Files, paths: Iterable[PurePath], host: str) -> Project:
    """An entry is named by its file's stem or, if an earlier file has that stem, by its path."""
    units: dict[str, Unit] = {}
    typed = []
    for path in paths:
        name = path.relative_to(files.folder).as_posix() if path.stem in units else path.stem
        if module_form(path) == "typescript":
            typed.append(f"The {host} host loads no TypeScript, such as {files.shown(path)}.")
        else:
            units[name] = Unit(path, Skill(name, files.read(path) or ""))

    def new_unit(skill: Skill) -> Unit:
        return Unit(
            files.folder / f"{skill.name}.js", skill, stored=lambda c: c.rstrip("\n") + "\n"
        )

    return Project([*units.values()], HostSettings(host), "", tuple(typed[:1]), new_unit)


def read_modules(
    files: Files, paths: Iterable[PurePath], root: PurePath
) -> tuple[list[Unit], tuple[Skill, ...]]:
    """These files as modules, and all others that they import. Each is named by its path from
    `root`, which moves up as far as the imports lead."""
    own = list(paths)
    texts = {path: files.read(path) or "" for path in own}
    pending = list(own)
    for path in pending:
        for specifier in _specifiers(path, texts[path], root):
            meant = (PurePath(each) for each in candidates(path.as_posix(), specifier))
            found = next((p for p in meant if is_code(p) and files.read(p) is not None), None)
            if found and found not in texts:
                texts[found] = files.read(found) or ""
                pending.append(found)
    top = PurePath(os.path.commonpath([root, *(path.parent for path in texts)]))
    skills = {
        path: Skill(path.relative_to(top).as_posix(), text, form=module_form(path))
        for path, text in texts.items()
    }
    units = [Unit(path, skills.pop(path)) for path in dict.fromkeys(own)]
    return units, tuple(skills.values())


def _specifiers(path: PurePath, text: str, root: PurePath) -> list[str]:
    source = parse(text, module_form(path), PurePath(os.path.relpath(path, root)).as_posix())
    calls = map(loaded, source.of_type("call_expression"))
    return [each for each in (*map(requested, source.root.children), *calls) if each]
