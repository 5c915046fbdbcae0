"""A folder of scripts, or a single one. Each file is an entry."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from analyzer.errors import PsnError
from analyzer.library import Library, Skill
from psn_tools.libraries.formats.finding import script_files
from psn_tools.libraries.formats.host_note import HOST_FILE, noted_host
from psn_tools.libraries.formats.stored import (
    Contents,
    Location,
    StoredLibrary,
    encode_like,
    is_script,
    with_line_feeds,
)
from psn_tools.libraries.inputs import MAX_FILE_BYTES, decode, parse_json, read_file

_NO_FILE_NAME = re.compile(
    r'^\.|[<>:"/\\|?*\x00-\x1f\ud800-\udfff]'
    r"|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *\.",
    re.IGNORECASE,
)
_LONGEST_FILE_NAME = 255


class Scripts(StoredLibrary):
    keeps_descriptions = False

    def __init__(self, path: Path, overlay: Contents | None = None) -> None:
        """`overlay` stands in for what the disk holds."""
        self.path = path
        self.files = read_scripts(path, overlay or {})
        self._file_of = _entry_names(filter(is_script, self.files))
        if not self._file_of:
            raise PsnError(f"{path}: not a skill library: it has no skills.json and no .js file")
        skills = (Skill(name, self._text(file)) for name, file in self._file_of.items())
        note, host = self.root / HOST_FILE, None
        if HOST_FILE in self.files:
            host = noted_host(parse_json(self._text(HOST_FILE), note), note)
        self.library = Library.of(skills, host, fixed_keys=not path.is_dir())

    def render(self, library: Library) -> Contents:
        changes = self.library.changes_to(library)
        contents: dict[str, bytes | None] = {self._file_of[name]: None for name in changes.remove}
        for skill in changes.put:
            if file := self._file_of.get(skill.name):
                contents[file] = encode_like(skill.code, self.files[file])
            elif former := self._file_of.get(self.former_names.get(skill.name, "")):
                old = PurePosixPath(former)
                file = str(old.with_name(script_name(skill.name, old.suffix)))
                contents[file] = encode_like(skill.code, self.files[former])
            else:
                sample = self.files[next(iter(self._file_of.values()))]
                code = skill.code.rstrip("\n") + "\n"
                contents[script_name(skill.name)] = encode_like(code, sample)
        kept = (file for file in self.files if contents.get(file, b"") is not None)
        require_distinct(contents.keys() - self.files.keys(), kept)
        return {file: data for file, data in contents.items() if data != self.files.get(file)}

    def locate(self, skill: str, line: int, column: int) -> Location:
        return Location(self.root / self._file_of[skill], line, column)

    def _text(self, file: str) -> str:
        return with_line_feeds(decode(self.files[file], self.root / file))


def read_scripts(path: Path, overlay: Contents) -> dict[str, bytes]:
    """The files of a library of scripts, by their path below its root."""
    if path.is_dir():
        root, names = path, script_files(path)
        names += [HOST_FILE] * (path / HOST_FILE).is_file()
    else:
        root, names = path.parent, [path.name]
    files, size = {}, 0
    for name in sorted({*names, *overlay}):
        if (data := overlay[name] if name in overlay else read_file(root / name)) is not None:
            files[name], size = data, size + len(data)
        if size > MAX_FILE_BYTES:
            raise PsnError(f"{path}: its scripts are larger than {MAX_FILE_BYTES // 1_000_000} MB")
    return files


def script_name(skill: str, suffix: str = ".js") -> str:
    """The file for a new entry. It stays in the folder, and can be checked out on any system."""
    name = skill + suffix
    if _NO_FILE_NAME.search(name) or len(name.encode()) > _LONGEST_FILE_NAME:
        raise PsnError(f"the skill name {skill!r} cannot be a file name on every system")
    return name


def require_distinct(new: Iterable[str], kept: Iterable[str] = ()) -> None:
    """Windows and macOS take names that differ only in case for one file."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFD", name).casefold()

    taken = {folded(name): name for name in kept}
    for name in sorted(new):
        if (other := taken.setdefault(folded(name), name)) != name:
            raise PsnError(f"{other} and {name} would be one file on Windows or macOS; rename one")


def _entry_names(files: Iterable[str]) -> dict[str, str]:
    """An entry is named by its file's stem or, if an earlier file has that stem, by its path."""
    names: dict[str, str] = {}
    for file in files:
        stem = PurePosixPath(file).stem
        names[file if stem in names else stem] = file
    return names
