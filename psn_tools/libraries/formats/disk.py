"""The files of a project and the disk around them, as a host's reader may see them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path, PurePath

from analyzer.hosts.projects import is_code
from psn_tools.libraries.formats.finding import script_files
from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.libraries.inputs import decode, read_file


class Disk:
    """The disk, as the protocol `analyzer.hosts.projects.Files`."""

    def __init__(self, root: Path, files: Mapping[str, bytes]) -> None:
        """`files` are those that were chosen, by their path below `root`."""
        self.root = root
        self.folder = root.resolve()
        self._data: dict[PurePath, bytes] = {
            self.folder / name: data for name, data in files.items()
        }
        self._texts: dict[PurePath, str | None] = {}
        self.chosen = list(filter(is_code, self._data))

    def read(self, path: PurePath) -> str | None:
        if path not in self._texts:
            data = self._data.get(path)
            if data is None and os.path.isfile(path):  # noqa: PTH113 (it never raises)
                data = read_file(Path(path))
            text = None if data is None else with_line_feeds(decode(data, self.shown(path)))
            self._texts[path] = text
        return self._texts[path]

    def below(self, folder: PurePath) -> list[PurePath]:
        names = script_files(Path(folder)) if self.names(folder) else []
        return [folder / name for name in names]

    def names(self, folder: PurePath) -> list[str]:
        try:
            return sorted(os.listdir(folder))  # noqa: PTH208 (only names are wanted)
        except OSError:
            return []

    def shown(self, path: PurePath) -> Path:
        if path.is_relative_to(self.folder):
            return self.root / path.relative_to(self.folder)
        return Path(path if self.root.is_absolute() else os.path.relpath(path))
