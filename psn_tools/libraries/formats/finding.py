"""Finds the library that a path stands for, and leaves no code out in silence."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.projects import is_code
from psn_tools.libraries.formats.run_folder import FILE_NAME, run_file

# A PSN checkpoint can hold Voyager's files too, so its own come first.
_FILES_IN_A_FOLDER = (
    FILE_NAME,
    "skill_graph/graph/graph.json",
    "graph/graph.json",
    "graph.json",
    "skills.json",
    "skill/skills.json",
)
_MOST_NAMED = 5


class SeveralLibrariesError(PsnError):
    """A path holds several libraries. Only `psn lint` can go on, with each of them."""


def find_library(path: Path, helpers: Sequence[Path] = ()) -> Path:
    """The file that holds the library at or below this path, or else the folder of its scripts."""
    if not path.exists():
        raise PsnError(f"{path}: no such file or folder")
    if not path.is_dir():
        return path
    if file := library_file(path):
        return file
    libraries, scripts = contents(path, helpers)
    if not libraries:
        return path
    if len(libraries) == 1 and not scripts:
        return libraries[0]
    found = [*map(str, libraries[:_MOST_NAMED]), *(f"scripts such as {s}" for s in scripts[:1])]
    raise SeveralLibrariesError(
        f"{path} holds more than one library: {', '.join(found)}. Name the one to use"
    )


def contents(top: Path, helpers: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The libraries in one file below a folder and, if there is any, the code files beside them."""
    libraries: list[Path] = []
    scripts: list[Path] = []
    for folder, subfolders, names in _walk(top):
        # A run is our own output, and many programs write a graph.json: these must be named.
        if (file := library_file(folder)) and file not in (run_file(folder), folder / "graph.json"):
            libraries.append(file)
            subfolders.clear()
        else:
            scripts += (folder / name for name in names)
    return libraries, _other_than(scripts, helpers) if libraries else []


def library_file(folder: Path) -> Path | None:
    """The file that is read when this folder is given."""
    return next(filter(Path.is_file, (folder / name for name in _FILES_IN_A_FOLDER)), None)


def script_files(folder: Path) -> list[str]:
    """The scripts in a folder, by their paths below it."""
    found: list[str] = []
    for parent, _, names in _walk(folder):
        prefix = "".join(f"{part}/" for part in parent.relative_to(folder).parts)
        found += (prefix + name for name in names)
    return sorted(found)


def doubts(given: Path, found: Path, helpers: Sequence[Path]) -> Iterator[str]:
    """What the user should know, where the path could have meant other code than was found."""
    truth = given.resolve().with_name("skills.json") if given.resolve().name == "code" else None
    if found.is_dir() and truth and truth.is_file():
        yield f"{given} is a mirror that goes stale; Voyager loads {truth}."
    if given.is_dir() and found.is_file():
        beside = sorted(each for each in given.iterdir() if is_code(each) and each.name[0] != ".")
        if others := _other_than(beside, helpers):
            yield f"The library is {found}, so scripts such as {others[0]} are not read."


def _other_than(scripts: list[Path], helpers: Sequence[Path]) -> list[Path]:
    roots = [helper.resolve() for helper in helpers]
    return [each for each in scripts if not any(map(each.resolve().is_relative_to, roots))]


def _walk(top: Path) -> Iterator[tuple[Path, list[Path], list[str]]]:
    """Each folder with its subfolders, which the caller may clear, and the names of its scripts.

    Links are followed last, so that each folder is met once, and under its own name if it has one.
    """
    seen, folders, links = set(top.resolve().parents), deque([top]), deque[Path]()
    while folders or links:
        folder = (folders or links).popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        subfolders, scripts = _listing(folder)
        yield folder, subfolders, scripts
        for each in subfolders:
            (links if each.is_symlink() else folders).append(each)


def _listing(folder: Path) -> tuple[list[Path], list[str]]:
    """A folder's subfolders and scripts, without hidden names and `node_modules`."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise PsnError(f"{folder}: {error.strerror}, so its skills cannot be read") from None
    subfolders, scripts = [], []
    for entry in (each for each in entries if each.name[0] != "." and each.name != "node_modules"):
        if entry.is_dir():
            subfolders.append(folder / entry.name)
        elif entry.is_file():
            scripts += [entry.name] * is_code(entry.name)
        elif is_code(entry.name):
            raise PsnError(f"{folder / entry.name} is not a regular file, nor a link to one")
        elif "." not in entry.name and not (folder / entry.name).exists():
            raise PsnError(f"{folder / entry.name} is a link to nothing; did it lead to skills?")
    return subfolders, scripts
