"""Terrains of other seeds, which stand in for whatever the player has not seen.

Crafter takes a second to make one, so a few are stored, and each serves in eight mirror images.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.hosts.crafter import CREATURES
from bridge.crafter.sight import SIZE
from bridge.crafter.snapshots import pack, unpack
from bridge.crafter.steady import CREATURE_NAMES, SteadyCrafter

Creature = tuple[str, int, int]

FILE = Path(__file__).with_suffix(".txt")
# A game that is played for real starts at episode 1, so none is ever set on a backdrop.
_UNPLAYED_EPISODE = 0


def backdrop(seed: int) -> tuple[Any, list[Creature]]:
    image, index = divmod(seed, len(_stored()))
    layers = _stored()[index]
    tiles, kinds = np.rot90(layers[:, ::-1] if image & 4 else layers, image % 4, axes=(1, 2))
    creatures = [(CREATURES[kinds[x, y] - 1], x, y) for x, y in np.argwhere(kinds).tolist()]
    return tiles.copy(), creatures


def generate(seed: int) -> str:
    """A line of the file: a terrain, and over it a layer that numbers the creatures from 1."""
    game = SteadyCrafter()
    game.generate(seed, _UNPLAYED_EPISODE)
    kinds = np.zeros((SIZE, SIZE), np.uint8)
    for creature in game.world.objects[1:]:
        kinds[tuple(creature.pos)] = CREATURES.index(CREATURE_NAMES[type(creature)]) + 1
    return pack(game.terrain.tobytes() + kinds.tobytes())


@cache
def _stored() -> list[Any]:
    lines = FILE.read_text(encoding="ascii").split()
    return [np.frombuffer(unpack(line), np.uint8).reshape(2, SIZE, SIZE) for line in lines]
