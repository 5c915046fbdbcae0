"""The file for the functions that a library's skills share, where no entry may be added.

The host loads it, as Voyager does each file in `control_primitives/`. Each function below the mark
is read as one more skill, and what stands above it as a helper. A note beside the library names the
file, so that every later command finds it.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.library import Library, Skill
from analyzer.nodes import FUNCTION_DECLARATIONS
from psn_tools.libraries.formats.stored import (
    Contents,
    Location,
    StoredLibrary,
    encode_like,
    with_line_feeds,
)
from psn_tools.libraries.inputs import decode, parse_json, read_file

FORMAT_VERSION = 1
NOTE = "psn-shared.json"
MARK = "// The functions below are shared by the skills of a library. psn refactor adds to them."


class WithSharedFile(StoredLibrary):
    def __init__(self, entries: StoredLibrary, file: Path) -> None:
        self.entries, self.path, self.notes = entries, entries.path, entries.notes
        self.name = Path(os.path.relpath(file.resolve(), self.root.resolve())).as_posix()
        """The file's path from the library's folder."""
        self.file, self.takes_functions = file, False
        """Only a refactor adds to the file: a skill that stood there would never be retrieved."""
        own = (name for name in (self.name, NOTE) if (self.root / name).is_file())
        self.files = {name: read_file(self.root / name) for name in own} | dict(entries.files)
        text = with_line_feeds(decode(self.files.get(self.name, b""), file))
        self._head = text.partition(MARK)[0]
        self._lines: dict[str, int] = {}
        functions = {skill.name: skill for skill in self._functions(text)}
        host = entries.library.host
        helpers = [each for each in host.helpers if each.code != text]
        helpers += [Skill(file.stem, self._head)] if self._head.strip() else []
        skills, host = {**entries.library.skills, **functions}, replace(host, helpers=(*helpers,))
        self.library = replace(entries.library, skills=skills, host=host)

    def may_come_or_go(self, skill: str) -> bool:
        return skill in self._lines or (self.takes_functions and skill not in self.library)

    def render(self, library: Library) -> Contents:
        self.entries.former_names = self.former_names
        inside = [skill for skill in library if skill.name in self.entries.library]
        shared = [skill.code for skill in library if skill.name not in self.entries.library]
        contents = dict(self.entries.render(Library.of(inside, library.host)))
        if shared == [self.library[name].code for name in self._lines]:
            return contents
        parts = [self._head.rstrip(), MARK, *(code.strip("\n") for code in shared)]
        text = "\n\n".join(filter(None, parts)) + "\n"
        noted = {} if NOTE in self.files else {NOTE: note_for(self.name)}
        return {self.name: encode_like(text, self.files.get(self.name, b"")), **noted, **contents}

    def locate(self, skill: str, line: int, column: int) -> Location:
        if skill in self._lines:
            return Location(self.file, self._lines[skill] + line - 1, column)
        return self.entries.locate(skill, line, column)

    def record(self, skill: str) -> Mapping[str, Any]:
        return {} if skill in self._lines else self.entries.record(skill)

    def _functions(self, text: str) -> Iterator[Skill]:
        """The shared functions, each with the text before it.

        The last has the rest of the file too.
        """
        source = Entry(Skill("", text)).source
        for problem in source.problems:
            line = source.line_of(problem.start)
            raise PsnError(f"{self.file}:{line}: the shared file does not parse: {problem.message}")
        start = len((self._head + MARK).encode())
        below = [each for each in source.root.children if each.start >= start]
        functions = [each for each in below if each.type in FUNCTION_DECLARATIONS]
        if below and not functions:
            raise PsnError(f"{self.file}:{below[0].line}: move this above psn's comment")
        for function in functions:
            end = len(source.data) if function is functions[-1] else function.end
            code, name = source.data[start:end].decode(), function["name"].text
            if name in self.entries.library or name in self._lines:
                name = f"{self.file.name}:{function.line}:{name}"
            self._lines[name] = source.line_of(start) + len(code) - len(code.lstrip("\n"))
            yield Skill(name, code.strip("\n"))
            start = end


def with_noted_file(stored: StoredLibrary) -> StoredLibrary:
    """The library with the shared file that the note beside it names, if there is one."""
    path = stored.root / NOTE
    is_voyagers = stored.path.name == "skills.json" or stored.library.fixed_keys
    if stored.path.suffix != ".json" or not is_voyagers or not path.is_file():
        return stored
    match parse_json(decode(read_file(path), path), path):
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise PsnError(f"{path} was written by a newer psn; upgrade psn-tools")
        case {"file": str(name)} if is_shared_file(stored.root / name):
            return WithSharedFile(stored, Path(os.path.normpath(stored.root.resolve() / name)))
    raise PsnError(
        f"{path}: its `file` must be the path from here to the library's shared functions, which is"
        " a .js file with psn's comment above them"
    )


def ready_for_functions(stored: StoredLibrary, file: Path | None) -> StoredLibrary:
    """The library, set to put new functions in the file that `--shared-file` or the note names."""
    if file and isinstance(stored, WithSharedFile) and file.resolve() != stored.file.resolve():
        raise PsnError(f"{stored.path} has the shared file {stored.file} already")
    if file and not isinstance(stored, WithSharedFile):
        if stored.path.suffix != ".json" or not stored.library.fixed_keys:
            raise PsnError(f"--shared-file is for a library with a vectordb folder: {stored.path}")
        if file.suffix != ".js" or not file.parent.is_dir() or file.is_dir():
            raise PsnError(f"{file}: name a .js file in a folder that your host loads")
        if is_shared_file(file):
            raise PsnError(f"{file} holds the shared functions of another library; name a new file")
        stored = WithSharedFile(stored, file)
    if isinstance(stored, WithSharedFile):
        stored.takes_functions = True
    return stored


def is_shared_file(path: Path) -> bool:
    return path.suffix == ".js" and path.is_file() and MARK.encode() in read_file(path)


def note_for(name: str) -> bytes:
    return f"{json.dumps({'format': FORMAT_VERSION, 'file': name}, indent=2)}\n".encode()
