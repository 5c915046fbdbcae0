"""The API of Mineflayer and its plugins, as `scripts/extract_api.js` describes it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.hosts.mineflayer.behaviour import tags
from analyzer.hosts.notation import Declarations, tagged
from analyzer.hosts.types import Shape

PACKAGES = {
    "minecraft-data": "(version: string | number) => McData @pure",
    "vec3": "((x?: any, y?: any, z?: any) => Vec3) | Vec3Module @pure",
    "mineflayer-pathfinder": "PathfinderModule @pure",
}
TYPE_NAMES = {
    "mineflayer.Bot": "Bot",
    "vec3.Vec3": "Vec3",
    "prismarine-block.Block": "Block",
    "prismarine-entity.Entity": "Entity",
    "prismarine-item.Item": "Item",
    "minecraft-data.IndexedData": "McData",
}
PLUGINS = {
    "mineflayer-pathfinder": ("pathfinder",),
    "mineflayer-tool": ("tool",),
    "mineflayer-collectblock": ("collectBlock", "pathfinder", "tool"),
    "mineflayer-pvp": ("pvp", "pathfinder"),
    "minecrafthawkeye": ("hawkEye",),
}


@cache
def shapes() -> Mapping[str, Shape]:
    return {
        name: Shape(name, Declarations(written_members(name)), row["closed"], tuple(row["bases"]))
        for name, row in _described()["shapes"].items()
    }


def events() -> frozenset[str]:
    return frozenset(_described()["events"])


@cache
def written_members(shape: str) -> dict[str, str]:
    """A shape's members in notation, with those that it inherits."""
    row = _described()["shapes"][shape]
    inherited = [item for base in row["bases"] for item in written_members(base).items()]
    own = {name: tagged(each, tags(shape, name, each)) for name, each in row["members"].items()}
    return {**dict(inherited), **own}


@cache
def _described() -> Any:
    return json.loads(Path(__file__).with_name("api.json").read_bytes())
