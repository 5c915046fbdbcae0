"""The host and game version that an export was written for.

A `skills.json` has the note under `psn` in each entry, since Voyager takes any key beside the
entries for a skill. A folder has it in a file of its own: a `psn.toml` would hide the project's.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from analyzer.library import HostSettings

FORMAT_VERSION = 1
HOST_FILE = "psn-host.json"
HOST_KEY = "psn"


def host_note(host: HostSettings) -> dict[str, Any] | None:
    """The note that names an export's host, or None if a reader would assume that host anyway."""
    if HostSettings(host.name, host.game_version) == HostSettings():
        return None
    return {"format": FORMAT_VERSION, "host": host.name, "game-version": host.game_version}


def noted_host(note: Any, source: Path) -> HostSettings:
    match note:
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise PsnError(f"{source} was written by a newer psn; upgrade psn-tools")
        case {"host": str(name), "game-version": str() | None as game_version}:
            return HostSettings(name, game_version)
    raise PsnError(f"{source}: the note of the host needs a 'host' and a 'game-version'")
