"""One version of the game, by name. `scripts/extract_game.js` writes the extracts read here."""

from __future__ import annotations

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.errors import PsnError
from analyzer.frozen import frozen

_EXTRACTS = Path(__file__).with_name("extracts")
_TOOL_TIERS = ("wooden", "golden", "stone", "copper", "iron", "diamond", "netherite")
_MOB_CATEGORIES = ("Passive mobs", "Hostile mobs")
_MOB_TYPES = ("passive", "hostile", "animal", "water_creature")
"""minecraft-data leaves the category of some newer mobs unknown."""


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) if part.isdecimal() else -1 for part in version.split("."))


VERSIONS = tuple(
    sorted((path.name.removesuffix(".json.gz") for path in _EXTRACTS.glob("*.gz")), key=_numbers)
)
"""The oldest first."""


class Item(NamedTuple):
    id: int
    name: str
    stack_size: int
    max_durability: int
    """0 for what does not wear."""


class Block(NamedTuple):
    id: int
    name: str
    hardness: float | None
    diggable: bool
    solid: bool
    tools: tuple[str, ...]
    """The tools that make it drop anything, weakest first. With none, the hand will do."""


class Entity(NamedTuple):
    name: str
    type: str
    category: str


@frozen
class Recipe:
    result: str
    count: int
    ingredients: Mapping[str, int]
    needs_table: bool


class Drop(NamedTuple):
    item: str
    min: int
    max: int
    chance: float


@dataclass(frozen=True, eq=False)
class GameData:
    """The data of one version of the game. Each table is built when it is first asked for."""

    version: str
    item_aliases: Mapping[str, str] = field(default_factory=dict)
    """Further keys that a host adds to `mcData.itemsByName`, and the items they stand for."""
    block_aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def json_text(self) -> str:
        """The whole extract, for JavaScript."""
        return _text(self.version)

    @property
    def _rows(self) -> Any:
        return _parsed(self.version)

    @cached_property
    def items(self) -> Mapping[str, Item]:
        return {
            row["name"]: Item(row["id"], row["name"], row["stackSize"], row.get("maxDurability", 0))
            for row in self._rows["items"]
        }

    @cached_property
    def blocks(self) -> Mapping[str, Block]:
        return {row["name"]: self._block(row) for row in self._rows["blocks"]}

    @cached_property
    def entities(self) -> Mapping[str, Entity]:
        rows = self._rows["entities"]
        return {row["name"]: Entity(row["name"], row["type"], row["category"]) for row in rows}

    @cached_property
    def mobs(self) -> frozenset[str]:
        """The entities that live, players aside."""
        return frozenset(
            entity.name
            for entity in self.entities.values()
            if entity.type in _MOB_TYPES
            or (entity.category in _MOB_CATEGORIES and entity.type != "other")
        )

    @cached_property
    def biomes(self) -> frozenset[str]:
        return frozenset(row["name"] for row in self._rows["biomes"])

    @cached_property
    def foods(self) -> Mapping[str, int]:
        """The food points that each restores."""
        return {row["name"]: row["foodPoints"] for row in self._rows["foods"]}

    @cached_property
    def recipes(self) -> Mapping[str, tuple[Recipe, ...]]:
        return {
            self._item_names[int(item)]: tuple(map(self._recipe, rows))
            for item, rows in self._rows["recipes"].items()
            if rows and int(item) in self._item_names
        }

    @cached_property
    def drops(self) -> Mapping[str, tuple[Drop, ...]]:
        """What mining each block with a fit tool yields."""
        return _loot(self._rows["blockDrops"])

    @cached_property
    def mob_loot(self) -> Mapping[str, tuple[Drop, ...]]:
        return _loot(self._rows["mobLoot"])

    @cached_property
    def smelting(self) -> Mapping[str, str]:
        """What each input becomes."""
        return dict(self._rows["smelting"])

    @cached_property
    def fuels(self) -> Mapping[str, int]:
        """For how many ticks each burns. Smelting one item takes 200."""
        return dict(self._rows["fuels"])

    def blocks_dropping(self, item: str) -> tuple[str, ...]:
        return _sources(self.drops, item)

    def mobs_dropping(self, item: str) -> tuple[str, ...]:
        return _sources(self.mob_loot, item)

    def smelted_from(self, item: str) -> tuple[str, ...]:
        return tuple(source for source, result in self.smelting.items() if result == item)

    @cached_property
    def _item_names(self) -> dict[int, str]:
        return {item.id: item.name for item in self.items.values()}

    def _block(self, row: Any) -> Block:
        tools = (self._item_names[int(tool)] for tool in row.get("harvestTools", ()))
        solid = row["boundingBox"] == "block"
        ranked = tuple(sorted(tools, key=_tier))
        return Block(row["id"], row["name"], row["hardness"], row["diggable"], solid, ranked)

    def _recipe(self, row: Any) -> Recipe:
        if shape := row.get("inShape"):
            cells = [cell for line in shape for cell in line if cell is not None]
            needs_table = len(shape) > 2 or any(len(line) > 2 for line in shape)
        else:
            cells = row["ingredients"]
            needs_table = len(cells) > 4
        names, result = self._item_names, row["result"]
        ingredients = {names[cell]: cells.count(cell) for cell in dict.fromkeys(cells)}
        return Recipe(names[result["id"]], result["count"], ingredients, needs_table)


@cache
def game_data(version: str) -> GameData:
    if version not in VERSIONS:
        known = ", ".join(VERSIONS)
        raise PsnError(f"there is no data for game version {version!r}; choose from {known}")
    return GameData(version)


def nearest_version(version: str) -> str | None:
    """The first known version of the same release, such as 1.20, that is not older."""
    wanted = _numbers(version)
    same = [each for each in VERSIONS if _numbers(each)[:2] == wanted[:2]]
    return next((each for each in same if _numbers(each) >= wanted), same[-1] if same else None)


@cache
def _text(version: str) -> str:
    return gzip.decompress((_EXTRACTS / f"{version}.json.gz").read_bytes()).decode()


@cache
def _parsed(version: str) -> Any:
    return json.loads(_text(version))


def _tier(tool: str) -> int:
    material = tool.partition("_")[0]
    return _TOOL_TIERS.index(material) if material in _TOOL_TIERS else 0


def _loot(table: Any) -> dict[str, tuple[Drop, ...]]:
    return {source: tuple(Drop(**drop) for drop in drops) for source, drops in table.items()}


def _sources(loot: Mapping[str, tuple[Drop, ...]], item: str) -> tuple[str, ...]:
    return tuple(name for name, drops in loot.items() if any(d.item == item for d in drops))
