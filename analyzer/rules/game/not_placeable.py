"""Items that are no block when put down."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.handling import SEEDS, is_placeable
from analyzer.rules.game.names import named
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An item that cannot be put down, such as a tool or an ingot, is placed.

    Nothing appears, so `placeItem` reports a failure. A crop is planted by its seeds.

    Bad:
    ```js
    async function markSpot(bot) {
      await placeItem(bot, "stick", bot.entity.position.offset(1, 0, 0));
    }
    ```

    Good:
    ```js
    async function markSpot(bot) {
      await placeItem(bot, "torch", bot.entity.position.offset(1, 0, 0));
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for name, place in named(facts, "ItemName", "places"):
        if name in game.items and not is_placeable(game, name):
            seeds = SEEDS.get(name)
            advice = f"Plant {quoted(seeds)}." if seeds else "Place a block, or equip the item."
            yield Report(place, f"{quoted(name)} cannot be placed. {advice}")
