"""Settles the host of a library from its form, its code and the user's settings."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.hosts.detection import adapted
from analyzer.hosts.linkers import UNKNOWN
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings, Library
from analyzer.program import Program
from psn_tools.libraries.formats.disk import Disk
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings


def hosted(stored: StoredLibrary, settings: Settings) -> StoredLibrary:
    """Gives the stored library its host. An unknown host or game version is reported here."""
    default = stored.library.host
    name = settings.host or default.name
    helpers = [skill for path in settings.helpers for skill in read_helpers(path, name)]
    host = replace(
        default,
        name=name,
        game_version=settings.game_version or default.game_version,
        helpers=(*default.helpers, *helpers),
        globals=(*default.globals, *settings.globals),
        bot_members=(*default.bot_members, *settings.bot_members),
        linking=settings.linking or default.linking,
    )
    profile(host)
    disk = stored.disk if isinstance(stored, Scripts) else Disk(stored.root, {})
    library, notes = adapted(disk, replace(stored.library, host=host))
    if host.linking is None and stored.path.is_dir() and not Program(library).has_dependence():
        library = replace(library, host=replace(library.host, linking=UNKNOWN))
    stored.library, stored.notes = library, stored.notes + notes
    stored.why_host = "you chose it" if settings.host else stored.why_host
    stored.why_version = "your choice" if settings.game_version else stored.why_version
    return stored


def read_helpers(path: Path, host: str = HostSettings().name) -> Library:
    """Reads helper files, and refuses one that does not parse, as calls of it would go
    unchecked."""
    stored = Scripts(path, host=host)
    for skill in stored.library:
        source = Entry(skill).source
        for problem in source.problems:
            at = stored.locate(skill.name, source.line_of(problem.start), 1)
            raise PsnError(f"{at.path}:{at.line}: this helper does not parse: {problem.message}")
    return stored.library
