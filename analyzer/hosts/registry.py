"""Finds the hosts: each is a folder beside this file that has a `host.py`."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import analyzer.hosts
from analyzer.errors import PsnError
from analyzer.hosts.linkers import LINKINGS, UNKNOWN, with_linking
from analyzer.hosts.profile import Host
from analyzer.hosts.shapes import Overlay, with_members
from analyzer.hosts.types import Declaration
from analyzer.library import HostSettings


def host_names() -> list[str]:
    return sorted(_folders())


def project_reader(name: str) -> ModuleType | None:
    """The host's `project.py`, if it has one. `analyzer.hosts.projects` says what that holds."""
    has_one = (_folder(name) / "project.py").is_file()
    return import_module(f"analyzer.hosts.{name}.project") if has_one else None


def runtime_sources(name: str) -> dict[str, str]:
    """The JavaScript in the host's folder, by file stem. It starts at `runtime`."""
    return {file.stem: file.read_text("utf-8") for file in sorted(_folder(name).glob("*.js"))}


def primitives_module(name: str) -> str | None:
    """The path of the host's `js/index.js`, if it has one, from the folder of the packages."""
    has_one = (_folder(name) / "js" / "index.js").is_file()
    return f"analyzer/hosts/{name}/js/index" if has_one else None


def script_folders() -> list[Path]:
    """The `js` folder of each host that has one."""
    return [folder / "js" for folder in _folders().values() if (folder / "js").is_dir()]


def profile(settings: HostSettings) -> Host:
    """The host, with the user's own globals and `bot` members, of which nothing more is known."""
    return _profile(replace(settings, helpers=()) if settings.helpers else settings)


@lru_cache(maxsize=32)
def _profile(settings: HostSettings) -> Host:
    _folder(settings.name)
    host: Host = import_module(f"analyzer.hosts.{settings.name}.host").build(settings)
    if settings.linking not in (None, UNKNOWN, *LINKINGS):
        raise PsnError(f"linking must be {' or '.join(LINKINGS)}, not {settings.linking!r}")
    host = replace(host, linker=with_linking(host.linker, settings.linking))
    if own := _unknown(settings.globals):
        in_modules = Overlay(own, host.module_globals)
        host = replace(host, globals=Overlay(own, host.globals), module_globals=in_modules)
    if settings.bot_members and "Bot" in host.types:
        shapes = with_members(host.types, "Bot", _unknown(settings.bot_members))
        # The plugins that add members may emit anything.
        host = replace(host, types=shapes, events=frozenset())
    return host


def _folders() -> dict[str, Path]:
    found = (file for root in analyzer.hosts.__path__ for file in Path(root).glob("*/host.py"))
    return {file.parent.name: file.parent for file in found}


def _folder(name: str) -> Path:
    if (folder := _folders().get(name)) is None:
        raise PsnError(f"there is no host {name!r}; choose from {', '.join(host_names())}")
    return folder


def _unknown(names: tuple[str, ...]) -> dict[str, Declaration]:
    return {name: Declaration(name) for name in names}
