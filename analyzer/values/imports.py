"""The values of what is imported or required: other modules' exports, and packages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from analyzer.modules.interface import WHOLE, Import
from analyzer.modules.resolution import Exported
from analyzer.program import Entry
from analyzer.values.atoms import UNKNOWN, Record, Value, declared
from analyzer.values.members import property_of

if TYPE_CHECKING:
    from analyzer.values.frames import Frame


def imported(frame: Frame, importer: str, wanted: Import) -> Value:
    """The value of an import. `importer` is a module's path, or empty for the project's root."""
    base = frame.inference.base
    found = base.inference.program.modules.follow(importer, wanted)
    if isinstance(found, Import):
        return _of_package(base, found)
    return base.remember(found, lambda: _exported(base, found)) if found else UNKNOWN


def _of_package(frame: Frame, wanted: Import) -> Value:
    package = frame.host.modules.get(wanted.specifier)
    whole = declared(package, f'require("{wanted.specifier}")') if package else UNKNOWN
    return whole if wanted.name in (WHOLE, "default") else property_of(frame, whole, wanted.name)


def _exported(frame: Frame, found: Exported) -> Value:
    frame.inference.admit(found.entry)
    if found.node is not None:
        return frame.value(found.node)
    names, is_complete = frame.inference.program.modules.export_names(found.entry)
    return (Record(_Exports(frame, found.entry, names), exact=is_complete),) if names else UNKNOWN


class _Exports(Mapping[str, Value]):
    """A module's exports, each worked out on demand, as modules may import each other."""

    def __init__(self, frame: Frame, entry: Entry, names: list[str]) -> None:
        self._frame, self._path, self._names = frame, entry.name, names

    def __getitem__(self, name: str) -> Value:
        if name not in self._names:
            raise KeyError(name)
        return imported(self._frame, "", Import(f"./{self._path}", name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
