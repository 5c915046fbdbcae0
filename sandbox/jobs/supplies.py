"""Where Minecraft's items come from, as far as a generous world needs to know."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from analyzer.game.data import Drop, GameData, Recipe
from sandbox.jobs.nouns import TOOLS

STATIONS = ("crafting_table", "furnace")
PICKAXES = tuple(f"{tier}_pickaxe" for tier in ("wooden", "stone", "iron", "diamond"))
"""The weakest first."""
_FAMILIES = (*TOOLS, "planks", "log", "wool")
_DEEPEST = 4


def family(item: str) -> str:
    """What stands for all the items that serve alike, such as `planks`. Else the item itself."""
    ending = item.rpartition("_")[2]
    return ending if ending in _FAMILIES else item


def is_sure(drop: Drop) -> bool:
    return drop.chance == 1 and drop.min > 0


@cache
def supplies(game: GameData) -> Supplies:
    return Supplies(game)


class Supplies:
    def __init__(self, game: GameData) -> None:
        self.game = game
        self._drops: dict[str, list[tuple[str, Drop]]] = {}
        for source, drops in (*game.drops.items(), *game.mob_loot.items()):
            for drop in drops:
                self._drops.setdefault(drop.item, []).append((source, drop))
        self._inputs: dict[str, list[str]] = {}
        for raw, product in game.smelting.items():
            if not raw.endswith("_ore") and game.items[raw].stack_size > 1:
                self._inputs.setdefault(product, []).append(raw)

    def sources(self, item: str) -> list[str]:
        """The wild blocks and mobs that drop an item, those that always do first."""
        rows = sorted(self._drops.get(item, ()), key=lambda row: not is_sure(row[1]))
        return [source for source, _ in rows if self.is_wild(source)]

    def chancy_sources(self, item: str) -> list[str]:
        return [source for source, drop in self._drops.get(item, ()) if not is_sure(drop)]

    def tries_for(self, item: str, count: int) -> float:
        """How many of its richest source it takes to get so many of an item, on average."""
        means = (d.chance * (d.min + d.max) / 2 for _, d in self._drops.get(item, ()))
        return count / (max(means, default=0) or 1)

    def is_wild(self, name: str) -> bool:
        is_built = name in self.game.recipes or name.startswith("potted_")
        return not is_built or name in ("clay", "melon", "sandstone", "glowstone", "wheat")

    def parts(self, item: str, preferred: Collection[str] = ()) -> list[str]:
        """What an item is smelted or crafted from, by the recipe with most of the preferred
        items."""
        if inputs := self._inputs.get(item):
            return [max(inputs, key=preferred.__contains__)]
        recipes = self.game.recipes.get(item, ())
        return _ingredients([each for each in recipes if not self._unpacks(each)], preferred)

    def ingredients(self, item: str, preferred: Collection[str]) -> list[str]:
        """What an item is crafted from, by any recipe, even one that unpacks a block."""
        return _ingredients(self.game.recipes.get(item, ()), preferred)

    def ancestors(self, items: Iterable[str], preferred: Collection[str] = ()) -> list[str]:
        """The parts of these items, the parts of those, and so on."""
        found: dict[str, None] = {}
        level = list(items)
        for _ in range(_DEEPEST):
            level = [part for item in level for part in self.parts(item, preferred)]
            found |= dict.fromkeys(level)
        return list(found)

    def _unpacks(self, recipe: Recipe) -> bool:
        """Whether a recipe only unpacks a block, as of coal, and so is no way to come by the
        item."""
        first, *others = recipe.ingredients
        ways_back = (list(back.ingredients) for back in self.game.recipes.get(first, ()))
        return not others and recipe.count > 1 and [recipe.result] in ways_back


def _ingredients(recipes: Sequence[Recipe], preferred: Collection[str]) -> list[str]:
    lists = (list(recipe.ingredients) for recipe in recipes)
    return max(lists, key=lambda parts: sum(part in preferred for part in parts), default=[])
