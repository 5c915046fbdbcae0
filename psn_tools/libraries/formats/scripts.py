"""A folder of code files, or a single one, read as their host says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.detection import detect_host, read_project
from analyzer.hosts.projects import Unit
from analyzer.library import HostSettings, Library
from psn_tools.libraries.formats.disk import Disk
from psn_tools.libraries.formats.finding import script_files
from psn_tools.libraries.formats.host_note import HOST_FILE, noted_host
from psn_tools.libraries.formats.stored import (
    Contents,
    Location,
    StoredLibrary,
    encode_like,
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

    def __init__(
        self,
        path: Path,
        overlay: Contents | None = None,
        host: str | None = None,
        only: Sequence[str] | None = None,
    ) -> None:
        """`overlay` stands in for what the disk holds. `only` names some of a folder's files."""
        self.path, self._only = path, only
        self.files = read_scripts(path, overlay or {}, only)
        self.disk = Disk(self.root, self.files)
        if not self.disk.chosen:
            raise PsnError(f"{path}: not a skill library: it has no skills.json and no .js file")
        noted = self._noted_host()
        if host is None and noted:
            host, self.why_host = noted.name, f"{HOST_FILE} says so"
        elif host is None:
            host, self.why_host = detect_host(self.disk)
        self._project = read_project(self.disk, host)
        self._units = {unit.skill.name: unit for unit in self._project.units}
        self.notes = self._project.notes
        self.why_version = self._project.why_version or self.why_version
        if not self._units:
            raise PsnError(" ".join([f"{path}: no file here is for the {host} host.", *self.notes]))
        settings = self._project.host
        if noted and noted.game_version:
            settings = replace(settings, game_version=noted.game_version)
            self.why_version = f"named in {HOST_FILE}"
        skills = (unit.skill for unit in self._project.units)
        self.library = Library.of(skills, settings, fixed_keys=bool(self.why_fixed))

    @property
    def why_fixed(self) -> str:
        """Why no entry may come or go. Empty if they may."""
        if not self.path.is_dir():
            return "a single file holds one entry"
        return "" if self._project.new_unit else "psn adds no file to this kind of project"

    def render(self, library: Library) -> Contents:
        changes = self.library.changes_to(library)
        contents: dict[str, bytes | None] = {
            self._file(self._units[n]): None for n in changes.remove
        }
        for skill in changes.put:
            unit = self._units.get(self.former_names.get(skill.name, skill.name))
            like = self._file(unit or self._project.units[0])
            if unit is None:
                script_name(skill.name)
                assert self._project.new_unit, "the keys of such a project are fixed"
                unit = self._project.new_unit(skill)
            elif unit.skill.name != skill.name:
                name = script_name(skill.name, unit.path.suffix)
                unit = replace(unit, path=unit.path.with_name(name))
            contents[self._file(unit)] = encode_like(unit.stored(skill.code), self.files[like])
        kept = (file for file in self.files if contents.get(file, b"") is not None)
        require_distinct(contents.keys() - self.files.keys(), kept)
        return {file: data for file, data in contents.items() if data != self.files.get(file)}

    def locate(self, skill: str, line: int, column: int) -> Location:
        unit = self._units[skill]
        return Location(self.disk.shown(unit.path), *unit.locate(line, column))

    def current_files(self) -> Mapping[str, bytes]:
        return read_scripts(self.path, {}, self._only)

    def _file(self, unit: Unit) -> str:
        if not unit.path.is_relative_to(self.disk.folder):
            raise PsnError(f"{unit.path} lies outside {self.path}; name a folder that holds both")
        return unit.path.relative_to(self.disk.folder).as_posix()

    def _noted_host(self) -> HostSettings | None:
        note = self.root / HOST_FILE
        if HOST_FILE not in self.files:
            return None
        return noted_host(parse_json(decode(self.files[HOST_FILE], note), note), note)


def read_scripts(
    path: Path, overlay: Contents, only: Sequence[str] | None = None
) -> dict[str, bytes]:
    """The files of a library of scripts, by their path below its root."""
    if path.is_dir():
        root, names = path, script_files(path) if only is None else list(only)
        names += [HOST_FILE] * (path / HOST_FILE).is_file()
    else:
        root, names = path.parent, [path.name]
    files, size = {}, 0
    for name in sorted({*names, *(overlay if only is None else ())}):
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
    """Refuses names that differ only in case, which Windows and macOS take for one file."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFD", name).casefold()

    taken = {folded(name): name for name in kept}
    for name in sorted(new):
        if (other := taken.setdefault(folded(name), name)) != name:
            raise PsnError(f"{other} and {name} would be one file on Windows or macOS; rename one")
