"""Crafting what cannot be crafted."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.game.names import obtaining, place_of
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An item that has no crafting recipe is crafted.

    It has to be mined, smelted or hunted, and the message says which.

    Bad:
    ```js
    async function makeGlass(bot) {
      await craftItem(bot, "glass", 3);
    }
    ```

    Good:
    ```js
    async function makeGlass(bot) {
      await smeltItem(bot, "sand", "coal", 3);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for use in facts.uses_of("CraftableName"):
        for name, atom in use.names():
            if name in game.items and name not in game.recipes:
                message = f"{quoted(name)} has no crafting recipe.{obtaining(game, name)}"
                yield Report(place_of(facts, use, atom), message)
