"""The simulated Minecraft, as a game for the sandbox."""

from __future__ import annotations

import json

from analyzer.errors import PsnError
from analyzer.hosts.profile import Host
from analyzer.hosts.registry import primitives_module
from sandbox.games import Game
from sandbox.search.minecraft_variety import MinecraftVariety
from sandbox.search.minecraft_worlds import MinecraftWorlds
from sandbox.sim_host import describe


def _setup(host: Host) -> str:
    if host.game is None:
        raise PsnError(f"skills of the {host.name} host do not run in Minecraft")
    module, data = primitives_module(host.name), host.game.json_text
    return json.dumps({"hostModule": module, "data": data, "description": describe(host)})


MINECRAFT = Game("sandbox/js/minecraft", _setup, MinecraftWorlds, variety=MinecraftVariety)
