"""Amounts that fall short of a recipe or a furnace."""

from __future__ import annotations

import math
from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.game.handling import SMELTING_TICKS
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import PLENTY, times
from analyzer.steps.sources import number, source
from analyzer.steps.stock import Held, Stock, recipes_meant, stocks
from analyzer.steps.things import only, things
from analyzer.steps.timeline import Step
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill makes sure of fewer items than its recipe, or its furnace, then takes.

    What the skill counts, fetches and uses up is followed along each path. An item that it never
    counts or fetches is simply expected, and is fine. It is an error if the skill's own check lets
    through an amount with which nothing is made. It is a warning if the job is done in part, or
    the bot may have had the rest already. A count of crafting is in runs of the recipe, not items.

    Bad:
    ```js
    async function makeBoots(bot) {
      if (bot.inventory.count(mcData.itemsByName.leather.id) < 3) return;
      await craftItem(bot, "leather_boots", 1);
    }
    ```

    Good:
    ```js
    async function makeBoots(bot) {
      if (bot.inventory.count(mcData.itemsByName.leather.id) < 4) return;
      await craftItem(bot, "leather_boots", 1);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for step, stock in stocks(facts, game):
        item, count = only(step.things), times(step)
        count = 1 if count == PLENTY else math.ceil(count)
        if item and step.verb == "crafts":
            yield from _of_recipe(game, step, item, count, stock)
            yield from _runs_for_items(game, step, item, count) if step.facts is facts else ()
        elif item:
            yield from _of_furnace(game, step, item, count, stock)


def _of_recipe(game: GameData, step: Step, item: str, runs: float, stock: Stock) -> list[Report]:
    lacks = [
        [
            (n, each)
            for n, each in r.ingredients.items()
            if n in stock and stock[n].left < each * runs
        ]
        for r in recipes_meant(game, item, stock)
    ]
    if not lacks or not all(lacks):
        return []
    name, each = lacks[0][0]
    held = stock[name]
    job = f"Crafting {quoted(item)}" + (f" {runs:g} times" if runs > 1 else "")
    is_sure = held.is_checked and 1 < held.amount < each
    return [_report(step, job, name, each * runs, held, is_sure)]


def _of_furnace(
    game: GameData, step: Step, item: str, count: float, stock: Stock
) -> Iterator[Report]:
    job = f"Smelting {count:g} {quoted(item)}"
    if item in stock and stock[item].left < count:
        yield _report(step, job, item, count, stock[item], is_sure=False)
    fuel = only(things(step.facts, step.given("fuel")))
    if fuel and fuel in stock and fuel in game.fuels:
        needed = math.ceil(count * SMELTING_TICKS / game.fuels[fuel])
        if stock[fuel].left < needed:
            yield _report(step, job, fuel, needed, stock[fuel], stock[fuel].is_checked)


def _report(step: Step, job: str, name: str, needed: float, held: Held, is_sure: bool) -> Report:
    how = "checks for" if held.is_checked else "gets"
    spent = f", and may use up {held.spent:g} before this" if held.spent else ""
    message = (
        f"{job} takes {needed:g} {quoted(name)}, but the code {how} only {held.amount:g}{spent}."
        f" Make sure of {needed + held.spent:g}."
    )
    return Report(step.node, message, severity=None if is_sure else "warning")


def _runs_for_items(game: GameData, step: Step, item: str, runs: float) -> Iterator[Report]:
    """The recipe was looked up for so many items, and is then run as many times."""
    facts, made = step.facts, source(step.facts, step.given("thing"))
    search = facts.calls.get(made) if made else None
    if search is None or search.name != "bot.recipesFor" or item not in game.recipes:
        return
    each = min(recipe.count for recipe in game.recipes[item])
    if runs > 1 and each > 1 and number(facts, search.argument(2)) == runs:
        message = (
            f"The count is in runs of the recipe, and each run gives {each} {quoted(item)}, so this"
            f" needs more than was looked up. Pass {math.ceil(runs / each)}."
        )
        yield Report(step.node, message)
