"""The knowledge index's sentences, each made from the game's data or the host's profile."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData, Recipe
from analyzer.hosts.profile import Host
from psn_tools.minecraft.ways import good_fuels
from psn_tools.wording import describe_counts

_RECIPES_SHOWN = 2


def facts_of(host: Host, game: GameData) -> Iterator[str]:
    for item, recipes in game.recipes.items():
        shown = ", or ".join(map(_recipe, recipes[:_RECIPES_SHOWN]))
        more = " Other materials of the same kind also do." if len(recipes) > _RECIPES_SHOWN else ""
        yield f"To craft {item}: {shown}.{more}"
    for name, drops in game.drops.items():
        tools = game.blocks[name].tools if name in game.blocks else ()
        dropped = " and ".join(drop.item for drop in drops)
        if drops and name not in game.recipes and (tools or dropped != name):
            needs = f"needs a {tools[0]} or better, and " if tools else ""
            yield f"Mining {name} {needs}drops {dropped}."
    for mob, drops in game.mob_loot.items():
        if drops:
            yield f"Killing a {mob} drops {' and '.join(drop.item for drop in drops)}."
    for source, item in game.smelting.items():
        yield f"To smelt {item}: put {source} and a fuel into a furnace."
    for fuel in good_fuels(game):
        yield f"As a fuel, one {fuel.item} is enough for smeltItem to smelt {fuel.lasts}."
    yield from (f"{name}: {each.doc}" for name, each in host.primitives.items() if each.doc)


def _recipe(recipe: Recipe) -> str:
    where = " at a crafting_table" if recipe.needs_table else ""
    return f"one run{where} makes {recipe.count} from {describe_counts(recipe.ingredients)}"
