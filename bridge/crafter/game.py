"""Crafter as a game for the sandbox: the real package, in worlds that were set up for a test."""

from __future__ import annotations

import json

from analyzer.hosts.crafter import CREATURES, RESOURCES, TOOLS, VITALS
from analyzer.hosts.profile import Host
from bridge.crafter import rules
from bridge.crafter.sight import TILES, VIEW
from bridge.crafter.space import CrafterWorlds
from sandbox.games import Game


def _setup(host: Host) -> str:
    names = {"tiles": TILES, "creatures": CREATURES, "vitals": VITALS, "walkable": rules.WALKABLE}
    tables = {"items": rules.ITEMS, "collect": rules.COLLECT, "place": rules.PLACE}
    return json.dumps(
        {**names, **tables, "make": rules.MAKE, "carried": [*RESOURCES, *TOOLS], "view": VIEW}
    )


CRAFTER = Game(
    "bridge/crafter/js/game",
    _setup,
    CrafterWorlds,
    python_side="bridge.crafter.side:CrafterSide",
    effort=0.25,
    rerolls=3,
)
