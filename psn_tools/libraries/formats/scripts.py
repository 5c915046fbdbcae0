"""A folder of `.js` files, or a single one. Each file is an entry."""

from __future__ import annotations

import os
from pathlib import Path, PurePosixPath

from analyzer.errors import PsnError
from analyzer.library import Library, Skill
from psn_tools.libraries.formats.stored import (
    Contents,
    Location,
    StoredLibrary,
    decode,
    encode_like,
    read_file,
    with_line_feeds,
)


class Scripts(StoredLibrary):
    def __init__(self, path: Path) -> None:
        self.path = path
        found = _script_files(path) if path.is_dir() else [path.name]
        if not found:
            raise PsnError(f"{path}: not a skill library: it has no skills.json and no .js file")
        self.files = {file: read_file(self.root / file) for file in found}
        self._file_of = _entry_names(found)
        skills = (
            Skill(name, with_line_feeds(decode(self.files[file], self.root / file)))
            for name, file in self._file_of.items()
        )
        self.library = Library.of(skills, fixed_keys=not path.is_dir())

    def render(self, library: Library) -> Contents:
        changes = self.library.changes_to(library)
        contents: dict[str, bytes | None] = {self._file_of[name]: None for name in changes.remove}
        for skill in changes.put:
            if skill.name in self._file_of:
                file = self._file_of[skill.name]
                contents[file] = encode_like(skill.code, self.files[file])
            else:
                contents[script_name(skill.name)] = self._new_file(skill.code)
        return contents

    def locate(self, skill: str, line: int, column: int) -> Location:
        return Location(self.root / self._file_of[skill], line, column)

    def _new_file(self, code: str) -> bytes:
        return encode_like(code.rstrip("\n") + "\n", next(iter(self.files.values())))


def script_name(skill: str) -> str:
    """The file for a new entry. A name from a model must not lead out of the folder."""
    if skill.startswith(".") or any(character in skill for character in "/\\:\0"):
        raise PsnError(f"the skill name {skill!r} cannot be a file name")
    return f"{skill}.js"


def _script_files(folder: Path) -> list[str]:
    found: list[str] = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "node_modules" and name[0] != "."]
        scripts = (name for name in files if name.lower().endswith(".js") and name[0] != ".")
        found += (Path(parent, name).relative_to(folder).as_posix() for name in scripts)
    return sorted(found)


def _entry_names(files: list[str]) -> dict[str, str]:
    """An entry is named by its file's stem or, if an earlier file has that stem, by its path."""
    names: dict[str, str] = {}
    for file in files:
        stem = PurePosixPath(file).stem
        names[file if stem in names else stem] = file
    return names
