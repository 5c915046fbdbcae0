"""Blocks that no tool breaks."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.game.names import handled, named
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts

_FLUIDS = ("water", "lava")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A fluid, or a block that cannot be broken, is mined.

    The bot searches for it, walks to it, and comes away with nothing.

    Bad:
    ```js
    async function getWater(bot) {
      await mineBlock(bot, "water", 1);
    }
    ```

    Good:
    ```js
    async function getWater(bot) {
      await bot.equip(mcData.itemsByName.bucket.id, "hand");
      bot.activateItem();
    }
    ```
    """
    blocks = facts.host.game.blocks if facts.host.game else {}
    for name, place in (*named(facts, "BlockName", "mines"), *handled(facts, "mines", "thing")):
        if name in _FLUIDS or (name in blocks and not blocks[name].diggable):
            advice = "Scoop it up with a bucket." if name in _FLUIDS else "No tool breaks it."
            yield Report(place, f"{quoted(name)} cannot be mined. {advice}")
