"""Finds the profile that a library's settings name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from analyzer.errors import PsnError
from analyzer.hosts.crafter import crafter_host
from analyzer.hosts.linkers import LINKINGS, UNKNOWN, with_linking
from analyzer.hosts.minecraft import psn_host, voyager_host
from analyzer.hosts.profile import Host
from analyzer.hosts.shapes import Overlay, with_members
from analyzer.hosts.types import Declaration
from analyzer.library import HostSettings

_BUILDERS: dict[str, Callable[[HostSettings], Host]] = {
    "voyager": voyager_host,
    "psn": psn_host,
    "crafter": crafter_host,
}

HOST_NAMES = tuple(_BUILDERS)


@lru_cache(maxsize=32)
def profile(settings: HostSettings) -> Host:
    """The host, with the user's own globals and `bot` members, of which nothing more is known."""
    if settings.name not in _BUILDERS:
        raise PsnError(f"there is no host {settings.name!r}; choose from {', '.join(HOST_NAMES)}")
    host = _BUILDERS[settings.name](settings)
    if settings.linking not in (None, UNKNOWN, *LINKINGS):
        raise PsnError(f"linking must be {' or '.join(LINKINGS)}, not {settings.linking!r}")
    host = replace(host, linker=with_linking(host.linker, settings.linking))
    if settings.globals:
        host = replace(host, globals=Overlay(_unknown(settings.globals), host.globals))
    if settings.bot_members and "Bot" in host.types:
        shapes = with_members(host.types, "Bot", _unknown(settings.bot_members))
        # The plugins that add members may emit anything.
        host = replace(host, types=shapes, events=frozenset())
    return host


def _unknown(names: tuple[str, ...]) -> dict[str, Declaration]:
    return {name: Declaration(name) for name in names}
