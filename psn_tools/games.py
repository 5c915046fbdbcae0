"""The one place that knows which game each host plays, in the sandbox and for real."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from sandbox.environment import Environment
from sandbox.games import Game
from sandbox.minecraft import MINECRAFT
from sandbox.simulated import SimulatedEnvironment
from sandbox.world import World

ENVIRONMENTS = ("sandbox", "minecraft", "crafter")


@dataclass(frozen=True)
class Connection:
    """How a real bot joins a Minecraft server."""

    server: str = "localhost:25565"
    username: str = "psn"
    auth: str = "offline"
    time_limit: float = 600.0
    """For one run, in seconds."""


def plays_crafter(host: HostSettings) -> bool:
    return profile(host).plays == "crafter"


def game_for(host: HostSettings) -> Game:
    """The game in which the sandbox runs this host's skills."""
    if plays_crafter(host):
        from bridge.crafter.game import CRAFTER

        return CRAFTER
    return MINECRAFT


def open_environment(
    name: str, host: HostSettings, start: World, connection: Connection | None = None
) -> Environment:
    """Opens an environment by name. `start` is ignored on a server, which has its own world."""
    if name != "sandbox" and (name == "crafter") != plays_crafter(host):
        raise PsnError(f"skills of the {host.name} host cannot run with --env {name}; pass --host")
    if name == "minecraft":
        from bridge.minecraft.environment import MinecraftEnvironment

        return MinecraftEnvironment(profile(host), **vars(connection or Connection()))
    if name == "crafter":
        from bridge.crafter.environment import CrafterEnvironment

        if start != World(start.seed):
            raise PsnError("the real Crafter starts from a --seed alone; try --env sandbox")
        return CrafterEnvironment(start.seed, host)
    return SimulatedEnvironment(start, host, game_for(host))
