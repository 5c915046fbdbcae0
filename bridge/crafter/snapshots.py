"""The whole of a game in progress as JSON, hidden parts included. No skill is ever given one."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from bridge.crafter.steady import CREATURE_NAMES, SteadyCrafter

_LINKS = frozenset({"world", "random", "player", "pos", "removed", "action"})


def snapshot(game: SteadyCrafter) -> dict[str, Any]:
    world = game.world
    _, keys, *cursor = world.random.get_state()
    player, *creatures = world.objects
    return {
        "time": game.time,
        "terrain": pack(game.terrain.tobytes()),
        "random": [pack(keys.astype("<u4").tobytes()), *cursor],
        # Chunks and creatures take their turns, and their random numbers, in this order.
        "chunks": [[int(edge) for edge in chunk] for chunk in world.chunks],
        "player": [player.pos.tolist(), _attributes(player)],
        "creatures": [[CREATURE_NAMES[type(c)], c.pos.tolist(), _attributes(c)] for c in creatures],
    }


def restore(game: SteadyCrafter, saved: Mapping[str, Any]) -> None:
    position, attributes = saved["player"]
    game.clear(position, saved["time"], random_seed=0)
    world = game.world
    game.terrain[:] = np.frombuffer(unpack(saved["terrain"]), np.uint8).reshape(world.area)
    keys, *cursor = saved["random"]
    world.random.set_state(("MT19937", np.frombuffer(unpack(keys), "<u4"), *cursor))
    _assign(game.player, attributes)
    for name, position, attributes in saved["creatures"]:
        _assign(game.spawn(name, position), attributes)
    members = world.chunks
    world._chunks.clear()
    world._chunks.update((tuple(chunk), members[tuple(chunk)]) for chunk in saved["chunks"])
    game.settle()


def pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def unpack(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def _attributes(creature: Any) -> dict[str, Any]:
    return {name: _copy(value) for name, value in vars(creature).items() if name not in _LINKS}


def _assign(creature: Any, attributes: Mapping[str, Any]) -> None:
    vars(creature).update((name, _copy(value)) for name, value in attributes.items())


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray | tuple | list):
        return [int(part) for part in value]
    return dict(value) if isinstance(value, dict) else value
