"""Chooses the host of some code files, and has that host read them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from analyzer.hosts.projects import Detection, Files, Project, read_scripts
from analyzer.hosts.registry import host_names, project_reader
from analyzer.library import HostSettings, Library


def detect_host(files: Files) -> tuple[str, str]:
    """The host's name, and the reason."""
    found: list[tuple[str, Detection]] = []
    for name in host_names():
        if (detect := _function(name, "detect")) and (detection := detect(files)):
            found.append((name, detection))
    default = HostSettings().name, Detection("the files are scripts that import nothing")
    name, detection = max(found, key=lambda row: row[1].is_certain, default=default)
    return name, detection.reason


def read_project(files: Files, host: str) -> Project:
    read = _function(host, "read")
    return read(files) if read else read_scripts(files, files.chosen, host)


def adapted(files: Files, library: Library) -> tuple[Library, tuple[str, ...]]:
    """The library with what the files around it say of its host, and notes for the user."""
    adapt = _function(library.host.name, "adapt")
    return adapt(files, library) if adapt else (library, ())


def _function(host: str, name: str) -> Callable[..., Any] | None:
    return getattr(project_reader(host), name, None)
