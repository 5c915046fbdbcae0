"""Fuels that do not burn."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.game.names import place_of
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The fuel of `smeltItem` does not burn.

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
    for use in facts.uses_of("FuelName"):
        for name, atom in use.names():
            if name in game.items and name not in game.fuels:
                message = f'{quoted(name)} does not burn. Use "coal", "charcoal", planks or logs.'
                yield Report(place_of(facts, use, atom), message)
