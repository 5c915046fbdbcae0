"""Settles the host of a library from its form, its code and the user's settings."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.hosts.linkers import UNKNOWN
from analyzer.hosts.registry import profile
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings


def hosted(stored: StoredLibrary, settings: Settings) -> Library:
    """The stored library with its host. An unknown host or game version is reported here."""
    default = stored.library.host
    helpers = [skill for path in settings.helpers for skill in read_helpers(path)]
    host = replace(
        default,
        name=settings.host or default.name,
        game_version=settings.game_version or default.game_version,
        helpers=(*default.helpers, *helpers),
        globals=(*default.globals, *settings.globals),
        bot_members=(*default.bot_members, *settings.bot_members),
        linking=settings.linking or default.linking,
    )
    library = replace(stored.library, host=host)
    profile(host)
    if host.linking is None and stored.path.is_dir() and not Program(library).has_dependence():
        return replace(library, host=replace(host, linking=UNKNOWN))
    return library


def read_helpers(path: Path) -> Library:
    """A helper that does not parse would be left out, and calls of it would go unchecked."""
    stored = Scripts(path)
    for skill in stored.library:
        source = Entry(skill).source
        for problem in source.problems:
            at = stored.locate(skill.name, source.line_of(problem.start), 1)
            raise PsnError(f"{at.path}:{at.line}: this helper does not parse: {problem.message}")
    return stored.library
