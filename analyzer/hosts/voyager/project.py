"""Reads a folder of Voyager's scripts, and finds a fork's own primitives near a library."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from analyzer.entries import Entry
from analyzer.hosts.projects import Files, Project, read_scripts
from analyzer.hosts.registry import profile
from analyzer.hosts.types import Declaration
from analyzer.hosts.voyager.primitives import CONTRACTS
from analyzer.library import Library, Skill
from analyzer.nodes import parameters
from analyzer.program import Program
from analyzer.tree import Node

_PRIMITIVES = re.compile(r"(control[_-]?)?primitives?", re.IGNORECASE)
_COUNTER = re.compile(r"_\w+FailCount")
_FOR_PROMPTS = "control_primitives_context"
_OF_A_ROOT = frozenset({".git", "setup.py", "pyproject.toml", "requirements.txt"})
_MOST_LEVELS_UP = 5


def read(files: Files) -> Project:
    """The folder of a whole fork holds much JavaScript that is no skill."""
    folders = sorted({path.parent for path in files.chosen})
    reasons = {folder: _why_no_skills(files, folder) for folder in folders}
    if all(reasons.values()):
        reasons = {f: None if f.name == "control_primitives" else why for f, why in reasons.items()}
    kept = [path for path in files.chosen if not reasons[path.parent]]
    project = read_scripts(files, kept or files.chosen, "voyager")
    notes = dict.fromkeys(reason for reason in reasons.values() if reason and kept)
    return replace(project, notes=(*project.notes, *notes))


def adapt(files: Files, library: Library) -> tuple[Library, tuple[str, ...]]:
    if files.chosen and (own := _own_primitives(files, library)):
        library = replace(library, host=replace(library.host, own_primitives=own))
    library, of_fork = _with_fork(files, library)
    library, of_siblings = _with_siblings(files, library)
    return _with_counters(library), (*of_fork, *of_siblings)


def _why_no_skills(files: Files, folder: PurePath) -> str | None:
    for each in (folder, *folder.parents)[: len(folder.parts) - len(files.folder.parts)]:
        if each.name == _FOR_PROMPTS:
            return f"{files.shown(each)} is only shown to the model, and is not read."
        if each.name == "control_primitives":
            return f"{files.shown(each)} holds the host's primitives. To lint those, name it alone."
        if "package.json" in files.names(each):
            return f"{files.shown(each)} is a Node project of its own. To lint it, name it alone."
    if any(name.endswith(".min.js") for name in files.names(folder)) and folder != files.folder:
        return f"{files.shown(folder)} holds minified code, as for a web page, and is not read."
    return None


def _own_primitives(files: Files, library: Library) -> tuple[str, ...]:
    """The stock primitives that the files declare, if they are the host's and not skills."""
    declared = [CONTRACTS.keys() & Entry(skill).outline.declared for skill in library]
    count = sum(map(bool, declared))
    is_named_so = "primitive" in files.folder.name.lower()
    if is_named_so or (count >= 3 and 2 * count > len(declared)):
        return tuple(sorted(set().union(*declared)))
    return ()


def _with_fork(files: Files, library: Library) -> tuple[Library, list[str]]:
    """A file that has only stock functions with stock parameters keeps the stock contracts, which
    say more than its code does."""
    chosen = set(files.chosen)
    listed = ((folder, files.below(folder)) for folder in _primitive_folders(files))
    folder, paths = next((row for row in listed if row[1]), (files.folder, []))
    given = {name for each in library.host.helpers for name in Entry(each).outline.declared}
    helpers, own, notes = [], [], []
    for path in (each for each in paths if each not in chosen):
        entry = Entry(Skill(path.stem, files.read(path) or ""))
        if entry.source.problems:
            notes.append(f"{files.shown(path)} does not parse, so its primitives are not used.")
        elif (names := _not_stock(entry, library)) and given.isdisjoint(names):
            helpers.append(entry.skill)
            own += names
    if helpers:
        notes.append(f"From {files.shown(folder)}, as the stock host differs: {', '.join(own)}.")
    return _with_helpers(library, helpers), notes


def _primitive_folders(files: Files) -> Iterator[PurePath]:
    """The nearest first. In Voyager they lie in a Python package at the project's root."""
    for folder in islice((files.folder, *files.folder.parents), _MOST_LEVELS_UP):
        names = files.names(folder)
        is_root = not _OF_A_ROOT.isdisjoint(names)
        packages = (name for name in names if name == "voyager" or (is_root and "." not in name))
        yield from (folder / name for name in names if _PRIMITIVES.fullmatch(name))
        yield from (folder / name / "control_primitives" for name in packages)
        if ".git" in names:
            return


def _not_stock(entry: Entry, library: Library) -> list[str]:
    """A function that is a skill of the library too is the library's."""
    stock = profile(replace(library.host, own_primitives=())).primitives
    return [
        name
        for name, binding in entry.scopes.top.bindings.items()
        if binding.function
        and (not _agrees(binding.function, stock[name]) if name in stock else name not in library)
    ]


def _agrees(function: Node, stock: Declaration) -> bool:
    theirs, ours = parameters(function), stock.signatures[0].parameters
    return len(theirs) == len(ours) and all(
        their.name == our.name and (their.default is None or our.optional)
        for their, our in zip(theirs, ours, strict=True)
    )


def _with_siblings(files: Files, library: Library) -> tuple[Library, list[str]]:
    """Files that are named one by one may call the skills that lie beside them."""
    if not files.chosen or library.host.linking == "separate":
        return library, []
    program, found = Program(library), dict[str, Skill]()
    folders = sorted({path.parent for path in files.chosen})
    pending = list(program.entries.values())
    for entry in pending:
        for name in entry.outline.free:
            if name not in found and not program.owner(name) and program.lookup(name) is None:
                texts = (files.read(folder / f"{name}.js") for folder in folders)
                if text := next(filter(None, texts), None):
                    found[name] = Skill(name, text)
                    pending.append(Entry(found[name]))
    names = ", ".join(f"{name}.js" for name in found)
    notes = [f"Calls are followed into {names}, in the same folder."] * bool(found)
    return _with_helpers(library, list(found.values())), notes


def _with_counters(library: Library) -> Library:
    """Voyager declares a count of failures for some primitives, which their own code uses."""
    users = (*library.host.helpers, *(library if library.host.own_primitives else ()))
    names = {
        name for each in users for name in Entry(each).outline.free if _COUNTER.fullmatch(name)
    }
    code = "".join(f"var {name} = 0;\n" for name in sorted(names))
    return _with_helpers(library, [Skill("failure counts", code)]) if names else library


def _with_helpers(library: Library, helpers: list[Skill]) -> Library:
    return replace(library, host=replace(library.host, helpers=(*helpers, *library.host.helpers)))
