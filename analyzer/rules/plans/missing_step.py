"""Steps that are left out between fetching something and using it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from analyzer.game.data import GameData, Recipe
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import gains, least
from analyzer.steps.things import only
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill fetches what an ingredient is made from, or crafts a station, and then skips a step.

    It mines ore and crafts with ingots that it never smelted, or crafts a table and never places
    it. It is a warning where the bot may hold the ingredient anyway: what was fetched has a later
    use, or is fetched only in some cases.

    Bad:
    ```js
    async function makeShears(bot) {
      await mineBlock(bot, "iron_ore", 2);
      await craftItem(bot, "shears", 1);
    }
    ```

    Good:
    ```js
    async function makeShears(bot) {
      await mineBlock(bot, "iron_ore", 2);
      await smeltItem(bot, "raw_iron", "coal", 2);
      await craftItem(bot, "shears", 1);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    timeline = Timeline.of(facts)
    for step in timeline.doing("crafts", "smelts"):
        item = only(step.things)
        before = [each for each, _ in timeline.earlier(step.node)] if item else []
        gained = [gains(game, each) for each in before]
        if item is None or not gained or None in gained:
            continue
        fetched = {name: by for by, each in zip(before, gained, strict=True) for name in each or ()}
        if step.verb == "crafts":
            yield from _unprocessed(game, step, game.recipes.get(item, ()), fetched)
            yield from _of_another_kind(game, step, item, fetched)
        if step.name not in facts.host.place_own_station:
            yield from _unplaced(game, step, item, before)


def _unprocessed(
    game: GameData, step: Step, recipes: tuple[Recipe, ...], fetched: dict[str, Step]
) -> Iterator[Report]:
    facts = step.facts
    for raw, ingredient in (pair for name in fetched for pair in _products(game, name, recipes)):
        rivals = _in_place_of(ingredient, recipes)
        said = _said_before(step).replace(fetched[raw].node.text, "")
        is_for_it = _is_for_lack_of(ingredient, fetched[raw])
        if not rivals.isdisjoint(fetched) or (
            not is_for_it and any(re.search(rf"\b{n}\b", said) for n in rivals)
        ):
            continue
        users = [s for s in Timeline.of(facts).around(step.node) if _may_use(game, s, raw)]
        if any(each.node.end < step.node.start and not each.is_opaque for each in users):
            continue
        is_fallback = any(each.type == "if_statement" for each in fetched[raw].node.ancestors())
        is_sure = (is_for_it or not is_fallback) and not users
        verb = "Smelt" if game.smelting.get(raw) == ingredient else "Craft"
        message = (
            f"{quoted(recipes[0].result)} takes {quoted(ingredient)}, but the code has only got"
            f" {quoted(raw)}. {verb} that into {quoted(ingredient)} first."
        )
        yield Report(step.node, message, severity=None if is_sure else "warning")
        return


def _said_before(step: Step) -> str:
    return step.facts.source.data[: step.node.start].decode()


def _of_another_kind(
    game: GameData, step: Step, item: str, fetched: dict[str, Step]
) -> Iterator[Report]:
    """Reports a fetch of the wrong kind, such as birch logs for oak planks."""
    wanted = {name for recipe in game.recipes.get(item, ()) for name in recipe.ingredients}
    if not wanted.isdisjoint(fetched) or any(name in _said_before(step) for name in wanted):
        return
    for got in fetched:
        kin = sorted((n for n in wanted if n.endswith("_log") and got.endswith("_log")), key=len)
        others = Timeline.of(step.facts).around(step.node)
        if kin and not any(_may_use(game, each, got) for each in others):
            message = f"{quoted(item)} takes {quoted(kin[0])}, but the code has got {quoted(got)}."
            yield Report(step.node, f"{message} Keep to one kind of wood.")
            return


def _is_for_lack_of(item: str, step: Step) -> bool:
    """The step is taken where a test has found too few of the item."""
    counts = (least(step.facts, each) for each in step.facts.control.conditions(step.node))
    return any(each and each[0].item == item and each[1] <= 0 for each in counts)


def _products(game: GameData, raw: str, recipes: tuple[Recipe, ...]) -> Iterator[tuple[str, str]]:
    """The ingredients that one step makes of this item alone."""
    wanted = dict.fromkeys(name for recipe in recipes for name in recipe.ingredients)
    for name in () if raw in wanted or any(raw == each.result for each in recipes) else wanted:
        is_crafted = any(list(each.ingredients) == [raw] for each in game.recipes.get(name, ()))
        if is_crafted or game.smelting.get(raw) == name:
            yield raw, name


def _in_place_of(ingredient: str, recipes: tuple[Recipe, ...]) -> set[str]:
    """The ingredient, and those that other recipes take instead, such as other planks."""
    usual = next(each.ingredients for each in recipes if ingredient in each.ingredients)
    others = (each.ingredients for each in recipes if ingredient not in each.ingredients)
    return {ingredient, *(name for each in others for name in each if name not in usual)}


def _may_use(game: GameData, step: Step, item: str) -> bool:
    if step.verb == "crafts" and step.things:
        recipes = (each for name in step.things for each in game.recipes.get(name, ()))
        return any(item in each.ingredients for each in recipes)
    is_user = step.verb in ("smelts", "places", "stores", "drops", "equips", "crafts")
    return step.is_opaque or (is_user and (not step.things or item in step.node.text))


def _unplaced(game: GameData, step: Step, item: str, before: list[Step]) -> Iterator[Report]:
    recipes = game.recipes.get(item, ())
    if step.verb == "crafts" and not (recipes and all(each.needs_table for each in recipes)):
        return
    station = "crafting_table" if step.verb == "crafts" else "furnace"
    for each in before:
        if each.is_opaque or (each.verb == "places" and only(each.things) in (station, None)):
            return
        if each.verb == "crafts" and only(each.things) == station:
            message = (
                f"This needs a {quoted(station)} that stands in the world, but the one that was"
                " crafted is still in the inventory. Place it first."
            )
            yield Report(step.node, message)
            return
