"""What the player sees and has seen: the one way by which the game reaches a skill."""

from __future__ import annotations

from typing import Any

import numpy as np

from bridge.crafter.rules import MATERIALS
from bridge.crafter.snapshots import pack, unpack
from bridge.crafter.steady import CREATURE_NAMES, SteadyCrafter

SIZE = 64
VIEW = (9, 7)
# Plants stay where they are, so they are remembered like terrain. Crafter numbers its materials
# from 1 in this order, and a map is written as one letter a tile, column by column.
TILES: tuple[str | None, ...] = (None, *MATERIALS, "plant", "ripe_plant")
FIRST_LETTER = ord("a")


def to_letters(tiles: Any) -> str:
    return bytes(tiles + FIRST_LETTER).decode()


def read_map(packed: str) -> Any:
    return np.frombuffer(unpack(packed), np.uint8).reshape(SIZE, SIZE).copy()


def tiles_in(packed: str) -> set[str]:
    return {name for tile in set(unpack(packed)) if (name := TILES[tile])}


class Sight:
    def __init__(self, game: SteadyCrafter, seen: str | None = None) -> None:
        self._game = game
        self._seen = read_map(seen) if seen else np.zeros((SIZE, SIZE), np.uint8)

    @property
    def seen(self) -> str:
        """The map of all that was seen, packed for storing."""
        return pack(self._seen.tobytes())

    @property
    def letters(self) -> str:
        """The map of what has been seen, as letters for JavaScript."""
        return to_letters(self._seen)

    def look(self) -> dict[str, Any]:
        """What Crafter's picture shows now, as symbols. Its tiles are remembered."""
        game, player = self._game, self._game.player
        x, y = player.pos.tolist()
        width, height = VIEW
        left, top = max(x - width // 2, 0), max(y - height // 2, 0)
        window = np.s_[left : x + width // 2 + 1, top : y + height // 2 + 1]
        self._seen[window] = game.terrain[window]
        entities = self._note_creatures(window)
        tiles = self._seen[window]
        return {
            "view": {"left": left, "top": top, "height": len(tiles[0]), "tiles": to_letters(tiles)},
            "entities": entities,
            "position": [x, y],
            "facing": list(player.facing),
            "inventory": player.inventory,
            "sleeping": player.sleeping,
            "daylight": round(float(game.world.daylight), 3),
            "time": game.time,
            "achievements": game.achievements,
            "over": game.is_over,
        }

    def _note_creatures(self, window: Any) -> list[tuple[str, int, int]]:
        """The creatures in the window. Plants go on the map instead."""
        world = self._game.world
        slots = world._obj_map[window]
        entities = []
        for slot in slots[slots > 0].tolist():
            creature = world._objects[slot]
            name = CREATURE_NAMES.get(type(creature))
            x, y = creature.pos.tolist()
            if name == "plant":
                self._seen[x, y] = TILES.index("ripe_plant" if creature.ripe else "plant")
            elif name:
                entities.append((name, x, y))
        return entities
