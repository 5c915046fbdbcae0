"""Follows an import to the file and the declaration that it means."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property

from analyzer.entries import Entry
from analyzer.frozen import frozen
from analyzer.modules.interface import WHOLE, Import
from analyzer.tree import Node

_SUFFIXES = (".js", ".ts", ".cjs", ".mjs")
_COMPILED_FROM = {".js": ".ts", ".mjs": ".mts", ".cjs": ".cts"}


def candidates(importer: str, specifier: str) -> list[str]:
    """The paths that a specifier may mean, the likeliest first. A package has none."""
    if not specifier.startswith(("./", "../")) and specifier not in (".", ".."):
        return []
    path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
    stem, suffix = posixpath.splitext(path)
    if suffix in _COMPILED_FROM:
        return [path, stem + _COMPILED_FROM[suffix]]
    index = posixpath.normpath(f"{path}/index")
    return [path, *(start + end for start in (path, index) for end in _SUFFIXES)]


@frozen
class Exported:
    entry: Entry
    node: Node | None
    """The name, expression or method that is exported. None stands for all exports together."""


class Modules:
    """The modules of a program, each named by its path."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.by_path = {entry.name: entry for entry in entries if entry.is_module}

    def target(self, importer: str, specifier: str) -> Entry | None:
        paths = candidates(importer, specifier)
        return next((self.by_path[path] for path in paths if path in self.by_path), None)

    def imported_by(self, entry: Entry) -> list[Entry]:
        specifiers = (*entry.interface.requests, *entry.interface.required)
        targets = (self.target(entry.name, specifier) for specifier in specifiers)
        return [each for each in dict.fromkeys(targets) if each]

    def importers(self, entry: Entry) -> list[Entry]:
        return self._importers.get(entry.name, [])

    def reached_from(self, entries: Iterable[Entry], *, both_ways: bool = False) -> list[Entry]:
        """These modules and all that they import, or are in any way connected with."""
        found = list({entry.name: self.by_path[entry.name] for entry in entries}.values())
        seen = set(found)
        for entry in found:
            near = (*self.imported_by(entry), *(self.importers(entry) if both_ways else ()))
            found += (fresh := [each for each in dict.fromkeys(near) if each not in seen])
            seen.update(fresh)
        return found

    def follow(self, importer: str, wanted: Import) -> Exported | Import | None:
        """Through every re-export. An `Import` is of a package; None is not known."""
        seen: set[tuple[str, Import]] = set()
        while (importer, wanted) not in seen:
            seen.add((importer, wanted))
            target = self.target(importer, wanted.specifier)
            if target is None:
                return wanted
            interface = target.interface
            if wanted.name == WHOLE or (wanted.name == "default" and not interface.is_es):
                return Exported(target, interface.whole)
            homes = (e for e in self._starred(target) if wanted.name in e.interface.exports)
            if (home := next(homes, None)) is None:
                return None
            export = home.interface.exports[wanted.name]
            if isinstance(export, Node):
                if export.type != "identifier" or export.text not in home.interface.imports:
                    return Exported(home, export)
                export = home.interface.imports[export.text]
            importer, wanted = home.name, export
        return None

    def export_names(self, entry: Entry) -> tuple[list[str], bool]:
        """The names that a module exports, and whether it surely has no others."""
        homes = list(self._starred(entry))
        names = (n for e in homes for n in e.interface.exports if e is entry or n != "default")
        is_complete = all(
            home.interface.is_complete
            and not home.source.problems
            and all(self.target(home.name, star) for star in home.interface.stars)
            for home in homes
        )
        return list(dict.fromkeys(names)), is_complete

    def _starred(self, entry: Entry) -> Iterator[Entry]:
        homes = [entry]
        for home in homes:
            yield home
            targets = (self.target(home.name, star) for star in home.interface.stars)
            homes += [each for each in targets if each and each not in homes]

    @cached_property
    def _importers(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self.by_path.values():
            for target in self.imported_by(entry):
                found.setdefault(target.name, []).append(entry)
        return found
