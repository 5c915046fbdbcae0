"""The flags of Node's permission model, which keep the bot's process from the user's files."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import sandbox
from analyzer.errors import PsnError
from analyzer.hosts.registry import script_folders

OWN_SCRIPTS = (
    Path(__file__).parent / "js",
    Path(sandbox.__file__).parent / "js",
    *script_folders(),
)


def confining_flags(node: str, readable: Iterable[Path]) -> list[str]:
    """Flags that let Node read these folders and use the network, but not write or start
    anything."""
    known = _flags_of(node)
    # Node 22.13 dropped the prefix, and 25 began to deny the network too.
    flags = ["--permission" if "--permission" in known else "--experimental-permission"]
    flags += known & {"--allow-net"}
    for folder in map(Path.resolve, readable):
        if "*" in str(folder):
            raise PsnError(f"{folder}: Node takes the * for a wildcard; use a folder without one")
        flags.append(f"--allow-fs-read={folder / '*'}")
    return flags


@cache
def _flags_of(node: str) -> set[str]:
    usage = subprocess.run([node, "--help"], capture_output=True, text=True).stdout
    return set(re.findall(r"--[\w-]+", usage))
