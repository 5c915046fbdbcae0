"""The files of a library as they were last saved, read again only where they have changed."""

from __future__ import annotations

import os
import time
from pathlib import Path

from psn_tools.libraries.formats.finding import script_files
from psn_tools.libraries.inputs import read_file

_SETTLED_NANOSECONDS = 3 * 10**9
"""Some file systems count time in steps of two seconds, within which a change leaves no trace."""


class SavedFiles:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._known: dict[str, tuple[tuple[int, ...], bytes]] = {}

    def settled(self) -> dict[str, bytes]:
        """The scripts that were not written in the last moments, by their path below the root."""
        known, self._known = self._known, {}
        latest = time.time_ns() - _SETTLED_NANOSECONDS
        for name in script_files(self._root):
            status = os.stat(f"{self._root}/{name}")  # noqa: PTH116 (a Path costs more than this)
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
            if name in known and known[name][0] == stamp:
                self._known[name] = known[name]
            elif max(stamp[:2]) < latest:
                self._known[name] = stamp, read_file(self._root / name)
        return {name: data for name, (_, data) in self._known.items()}
