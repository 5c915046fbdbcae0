"""Finds Node, and installs the pinned npm packages into the user's cache on first use."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from analyzer.errors import PsnError

OLDEST_NODE = (20, 7)
"""The first whose permission model takes a flag for each folder."""
_MANIFESTS = Path(__file__).parent / "npm"
_LOCK_FILE = _MANIFESTS / "package-lock.json"
_GET_NODE = "Install Node.js {}.{} or newer, with npm, from https://nodejs.org.".format(
    *OLDEST_NODE
)
_INSTALL = ("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=http")


def find_node() -> str:
    node = _find("node")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_NODE:
        raise PsnError(f"{node} is version {version or 'unknown'}. {_GET_NODE}")
    return node


def find_modules(chosen: Path | str | None) -> Path:
    """The `node_modules` folder that the user chose, or else the one in the cache."""
    if not chosen:
        return _cached_modules()
    if not Path(chosen, "mineflayer").is_dir():
        raise PsnError(f"{chosen}: this is not a node_modules folder with mineflayer in it")
    return Path(chosen).resolve()


def _cached_modules() -> Path:
    """The `node_modules` folder of this release's lock file, installed if need be."""
    digest = hashlib.sha256(_LOCK_FILE.read_bytes()).hexdigest()[:12]
    folder = user_cache_path("psn") / f"mineflayer-{digest}"
    finished = folder / "installed"
    if not finished.exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "installing.lock"):
                if not finished.exists():
                    _install(folder)
                    finished.touch()
        except OSError as error:
            raise PsnError(f"{folder}: cannot install Mineflayer here: {error.strerror}") from None
    return (folder / "node_modules").resolve()


def _find(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise PsnError(f"a real Minecraft bot needs `{program}`, which is not on PATH. {_GET_NODE}")
    return path


def _install(folder: Path) -> None:
    from rich.console import Console
    from rich.progress import Progress

    command = [_find("npm"), *_INSTALL]
    for manifest in ("package.json", _LOCK_FILE.name):
        shutil.copyfile(_MANIFESTS / manifest, folder / manifest)
    total = len(json.loads(_LOCK_FILE.read_bytes())["packages"])
    console = Console(stderr=True)
    console.out(f"Installing Mineflayer into {folder}. This happens once.", highlight=False)
    complaints = []
    with (
        Progress(console=console, transient=True) as progress,
        subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as npm,
    ):
        bar = progress.add_task("npm packages", total=total)
        for line in npm.stderr or ():
            if ".tgz" in line:
                progress.advance(bar)
            if line.lower().startswith("npm err"):
                complaints.append(line)
    if npm.returncode != 0:
        raise PsnError(
            f"{folder}: `npm ci` failed. Check the network and npm's settings, and try again.\n"
            + "".join(complaints[:8]).rstrip()
        )
