"""Finds the library that a path stands for, and leaves no code out in silence."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from analyzer.errors import PsnError
from psn_tools.libraries.formats.run_folder import FILE_NAME, run_file
from psn_tools.libraries.formats.stored import is_script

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


def find_library(path: Path, helpers: Sequence[Path] = ()) -> Path:
    """The file that holds the library at or below this path, or else the folder of its scripts."""
    if not path.exists():
        raise PsnError(f"{path}: no such file or folder")
    if not path.is_dir():
        return path
    if file := library_file(path):
        return file
    libraries: list[Path] = []
    scripts: list[Path] = []
    for folder, subfolders, files in _walk(path):
        # A run is our own output, and many programs write a graph.json: these must be named.
        if (file := library_file(folder)) and file not in (run_file(folder), folder / "graph.json"):
            libraries.append(file)
            subfolders.clear()
        else:
            scripts += (folder / name for name in files if is_script(name))
    if not libraries:
        return path
    scripts = _other_than(scripts, helpers)
    if len(libraries) == 1 and not scripts:
        return libraries[0]
    found = [*map(str, libraries[:_MOST_NAMED]), *(f"scripts such as {s}" for s in scripts[:1])]
    raise PsnError(f"{path} holds more than one library: {', '.join(found)}. Name the one to use")


def library_file(folder: Path) -> Path | None:
    """The file that is read when this folder is given."""
    return next(filter(Path.is_file, (folder / name for name in _FILES_IN_A_FOLDER)), None)


def script_files(folder: Path) -> list[str]:
    """By their path below the folder."""
    found = (parent / name for parent, _, files in _walk(folder) for name in files)
    return sorted(path.relative_to(folder).as_posix() for path in found if is_script(path))


def doubts(given: Path, found: Path, helpers: Sequence[Path]) -> Iterator[str]:
    """What the user should know, where the path could have meant other code than was found."""
    truth = given.resolve().with_name("skills.json") if given.resolve().name == "code" else None
    if found.is_dir() and truth and truth.is_file():
        yield f"{given} is a mirror that goes stale; Voyager loads {truth}."
    if given.is_dir() and found.is_file():
        beside = sorted(each for each in given.iterdir() if is_script(each) and each.name[0] != ".")
        if others := _other_than(beside, helpers):
            yield f"The library is {found}, so scripts such as {others[0]} are not read."


def _other_than(scripts: list[Path], helpers: Sequence[Path]) -> list[Path]:
    roots = [helper.resolve() for helper in helpers]
    return [each for each in scripts if not any(map(each.resolve().is_relative_to, roots))]


def _walk(top: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    """As `os.walk`, without hidden names and `node_modules`.

    Links are followed last, so that each folder is met once, and under its own name if it has one.
    """
    seen, starts = set(top.resolve().parents), [top]
    for start in starts:
        for parent, subfolders, files in os.walk(start, onerror=_refuse):
            folder = Path(parent)
            if (real := folder.resolve()) in seen:
                subfolders.clear()
                continue
            seen.add(real)
            subfolders[:] = sorted(n for n in subfolders if n != "node_modules" and n[0] != ".")
            files = sorted(name for name in files if name[0] != ".")
            _require_readable(folder, files)
            yield folder, subfolders, files
            starts += filter(Path.is_symlink, (folder / name for name in subfolders))


def _require_readable(folder: Path, files: list[str]) -> None:
    """A name without a suffix that leads nowhere may be a link to a folder of skills."""
    for path in (folder / name for name in files if is_script(name) or "." not in name):
        if path.is_file():
            continue
        if not path.exists():
            raise PsnError(f"{path} is a link to nothing")
        if is_script(path):
            raise PsnError(f"{path} is not a regular file")


def _refuse(error: OSError) -> None:
    raise PsnError(f"{error.filename}: {error.strerror}, so its skills cannot be read")
