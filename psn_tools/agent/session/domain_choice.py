"""Chooses the game for a run of the agent."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.games import Connection, plays_crafter
from psn_tools.libraries.hosting import read_helpers


def host_for(options: LearnOptions, start: HostSettings | None) -> HostSettings:
    """The host for a run: that of the options, else of the starting library, else the game's
    usual."""
    host = start or HostSettings("crafter" if options.env == "crafter" else "psn")
    version = options.game_version or host.game_version
    helpers = tuple(skill for path in options.helpers for skill in read_helpers(Path(path)))
    name = options.host or host.name
    host = replace(host, name=name, game_version=version, helpers=helpers or host.helpers)
    host = replace(host, linking=None)  # It is the run that loads the skills from now on.
    profile(host).require("learn")
    return host


def open_domain(host: HostSettings, options: LearnOptions, connection: Connection) -> Domain:
    if options.inventory and options.env != "sandbox":
        raise PsnError(f"--inventory is for the sandbox; {options.env} decides what the bot has")
    if not options.checks and options.env != "sandbox":
        raise PsnError("the gate's checks can be turned off only in the sandbox")
    if plays_crafter(host) != (options.env == "crafter"):
        raise PsnError(f"skills of the {host.name} host cannot be learned with --env {options.env}")
    if options.env == "crafter":
        from psn_tools.agent.domains.crafter.domain import CrafterDomain

        return CrafterDomain(host, options)
    from psn_tools.agent.domains.minecraft.domain import MinecraftDomain

    return MinecraftDomain(host, options, connection)
