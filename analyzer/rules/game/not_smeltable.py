"""Smelting what a furnace does not take."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.rules.game.names import handled, named
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An item that a furnace does not take is smelted.

    `smeltItem` takes the input, not the result, and throws for anything else.

    Bad:
    ```js
    async function cookSteak(bot) {
      await smeltItem(bot, "cooked_beef", "coal", 2);
    }
    ```

    Good:
    ```js
    async function cookSteak(bot) {
      await smeltItem(bot, "beef", "coal", 2);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for name, place in (*named(facts, "SmeltableName"), *handled(facts, "smelts", "thing")):
        if name in game.items and name not in game.smelting:
            yield Report(place, f"{quoted(name)} cannot be smelted. {_advice(game, name)}")


def _advice(game: GameData, name: str) -> str:
    inputs = sorted(game.smelted_from(name), key=lambda source: source.endswith("_ore"))
    if name in game.fuels:
        return "It is a fuel: pass the input first and the fuel after it."
    return f"It is the result: pass {quoted(inputs[0])}." if inputs else "Pass what goes in."
