"""Every way to get an item that the game's data knows of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from analyzer.game.data import Drop, GameData

TABLE, FURNACE = "crafting_table", "furnace"
_TICKS_PER_SMELT = 260
"""The ticks of fire for one item, with the time that `smeltItem` takes at the furnace."""


@dataclass(frozen=True)
class Ingredient:
    item: str
    count: int
    lasts: int = 1
    """For how many batches `count` is enough, as with fuel."""


@dataclass(frozen=True)
class Way:
    item: str
    method: Literal["mine", "hunt", "craft", "smelt"]
    yields: int = 1
    """How many items one batch gives."""
    ingredients: tuple[Ingredient, ...] = ()
    station: str | None = None
    sources: tuple[str, ...] = ()
    """The blocks or mobs that drop the item."""
    tools: tuple[str, ...] = ()
    """The tools of which any one will do, the weakest first."""
    luck: float = 1.0
    """How likely one block or mob is to drop it."""

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """All that has to be had first."""
        station = (self.station,) if self.station else ()
        return (*self.tools[:1], *station, *(each.item for each in self.ingredients))


@cache
def all_ways(game: GameData) -> tuple[Way, ...]:
    return (*_gathering(game), *_crafting(game), *_smelting(game))


def _gathering(game: GameData) -> Iterator[Way]:
    for block, item, luck in _dropped(game.drops):
        if block in game.blocks and game.blocks[block].diggable:
            yield Way(item, "mine", sources=(block,), tools=game.blocks[block].tools, luck=luck)
    for mob, item, luck in _dropped(game.mob_loot):
        if mob in game.mobs:
            yield Way(item, "hunt", sources=(mob,), luck=luck)


def _dropped(loot: Mapping[str, tuple[Drop, ...]]) -> Iterator[tuple[str, str, float]]:
    for source, drops in loot.items():
        for drop in drops:
            if luck := min(1.0, drop.chance * (drop.min + drop.max) / 2):
                yield source, drop.item, luck


def _crafting(game: GameData) -> Iterator[Way]:
    for item, recipes in game.recipes.items():
        for recipe in recipes:
            ingredients = tuple(Ingredient(*each) for each in recipe.ingredients.items())
            yield Way(
                item, "craft", recipe.count, ingredients, TABLE if recipe.needs_table else None
            )


def _smelting(game: GameData) -> Iterator[Way]:
    fuels = good_fuels(game)
    for source, item in game.smelting.items():
        for fuel in fuels:
            if fuel.item not in (source, item):
                yield Way(item, "smelt", 1, (Ingredient(source, 1), fuel), FURNACE)


def good_fuels(game: GameData) -> list[Ingredient]:
    """Coal, charcoal and planks. Boats, tools and the like burn too, but at a loss."""
    plain = (name for name in game.fuels if name.endswith(("coal", "_planks")))
    return [Ingredient(name, 1, game.fuels[name] // _TICKS_PER_SMELT) for name in plain]
