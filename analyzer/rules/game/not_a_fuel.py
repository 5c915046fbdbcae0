"""Fuels that do not burn."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.game.names import handled, named
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The fuel that is put in a furnace does not burn.

    The call throws. Coal, charcoal and most things made of wood burn.

    Bad:
    ```js
    async function cookSteak(bot) {
      await smeltItem(bot, "beef", "coal_ore", 2);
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
    for name, place in (*named(facts, "FuelName"), *handled(facts, "smelts", "fuel")):
        if name in game.items and name not in game.fuels:
            message = f'{quoted(name)} does not burn. Use "coal", "charcoal", planks or logs.'
            yield Report(place, message)
