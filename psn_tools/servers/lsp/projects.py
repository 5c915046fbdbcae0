"""The library around a file, as the editor holds it and not as it was last saved."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import ChangeSet
from analyzer.program import Program
from psn_tools.libraries.formats.finding import find_library
from psn_tools.libraries.formats.host_note import HOST_FILE
from psn_tools.libraries.formats.scripts import Scripts, read_scripts
from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.libraries.hosting import hosted
from psn_tools.libraries.inputs import decode
from psn_tools.libraries.settings import find_settings
from psn_tools.servers.lsp.saved import SavedFiles
from psn_tools.tools.linting.cache import LintCache
from psn_tools.tools.linting.checking import configured_linter

_MARKS_A_ROOT = ("psn.toml", HOST_FILE, "package.json")
_ENDINGS = ("x", '"', "'", '")', "')")


class Project:
    def __init__(self, root: Path, buffers: Mapping[Path, str]) -> None:
        """`buffers` are the texts of the open files, which the server keeps up to date."""
        self.root, self._buffers = root, buffers
        self._saved = SavedFiles(root)
        cache = LintCache([root])
        self.read()
        cache.keep_outlines(self.program)
        cache.save()
        gc.freeze()  # A search of the library's trees for garbage would hold up a keystroke.

    def read(self) -> None:
        """Reads everything anew: the settings, the files and what the editor holds."""
        self.settings = find_settings(self.root)
        self.linter = configured_linter(self.settings)
        self.stored = Scripts(
            self.root, self._saved.settled() | self._overlay(), self.settings.host
        )
        self.program = Program(hosted(self.stored, self.settings).library)
        self.skills = {self.path_of(name): name for name in self.program.entries}
        self._files = dict(self.stored.files)

    def refresh(self) -> None:
        """Takes in what has changed on disk, and the files that were opened or closed."""
        files = read_scripts(self.root, self._saved.settled() | self._overlay())
        changed = [self.root / name for name in files if files[name] != self._files.get(name)]
        is_known = files.keys() == self._files.keys() and all(map(self._is_whole_file, changed))
        if not is_known or self.settings != find_settings(self.root):
            self.read()
            return
        for path in changed:
            self._take(path, with_line_feeds(decode(files[self._name(path)], path)))
        self._files = files

    def follow(self, path: Path) -> None:
        """Takes in an edit. Where the file is just its skill's code, nothing else is read."""
        if self._is_whole_file(path):
            self._take(path, self._buffers[path])
        else:
            self.read()

    def finished(self, skill: str, place: tuple[int, int]) -> Iterator[Program]:
        """The program, and then guesses at it with the half-typed code at this place finished."""
        yield self.program
        if self._is_whole_file(self.path_of(skill)):
            lines, (line, column) = self.lines(self.path_of(skill)), place
            text, cursor = "".join(lines), sum(map(len, lines[: line - 1])) + column - 1
            for ending in _ENDINGS:
                yield self._with_code(skill, text[:cursor] + ending + text[cursor:])

    def path_of(self, skill: str) -> Path:
        return self.stored.locate(skill, 1, 1).path

    def lines(self, path: Path) -> list[str]:
        if path in self._buffers:
            text = self._buffers[path]
        else:
            text = with_line_feeds(decode(self._files.get(self._name(path), b""), path))
        return [f"{line}\n" for line in text.split("\n")]

    def _take(self, path: Path, code: str) -> None:
        self.program = self._with_code(self.skills[path], code)
        self._files[self._name(path)] = code.encode(errors="replace")

    def _with_code(self, skill: str, code: str) -> Program:
        return self.program.updated(ChangeSet((replace(self.program.library[skill], code=code),)))

    def _is_whole_file(self, path: Path) -> bool:
        skill = self.skills.get(path)
        return skill is not None and self.stored.library[skill].code == self.stored.disk.read(path)

    def _overlay(self) -> dict[str, bytes]:
        own = (path for path in self._buffers if path.is_relative_to(self.root))
        return {self._name(path): self._buffers[path].encode(errors="replace") for path in own}

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def as_buffer(text: str) -> str:
    """A file's text as an editor's buffer.

    A byte-order mark becomes a space, to keep columns true.
    """
    text = with_line_feeds(text)
    return f" {text[1:]}" if text.startswith("\ufeff") else text


def project_of(
    path: Path, folders: Sequence[Path], buffers: Mapping[Path, str], known: dict[Path, Project]
) -> Project:
    """The first root whose library holds the file. Raises the last one's error if none does."""
    failure = PsnError(f"{path} is no part of a library")
    for root in dict.fromkeys(_roots(path, folders)):
        try:
            if root in known:
                known[root].refresh()
            elif find_library(root) == root:
                known[root] = Project(root, buffers)
        except PsnError as error:
            failure = error
            continue
        if root in known and path in known[root].skills:
            return known[root]
    raise failure


def _roots(path: Path, folders: Sequence[Path]) -> Iterator[Path]:
    """The nearest marked folder within the editor's, then the editor's, then the file's own."""
    top = max(
        (f for f in folders if path.is_relative_to(f)), key=lambda f: len(f.parts), default=None
    )
    above = (each for each in path.parents if top and each.is_relative_to(top))
    yield from [each for each in above if any((each / mark).is_file() for mark in _MARKS_A_ROOT)][
        :1
    ]
    yield from [top] if top else []
    yield path.parent
