"""Ids that are written out as numbers."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.atoms import number_of
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """The id of a block or an item is written as a number.

    Ids change with each version, and those that are widely known are from before 1.13. The message
    says what the number means now. 0, which is always air, is fine.

    Bad:
    ```js
    async function findChest(bot) {
      return bot.findBlock({ matching: 54 });
    }
    ```

    Good:
    ```js
    async function findChest(bot) {
      return bot.findBlock({ matching: mcData.blocksByName.chest.id });
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for use in facts.uses_of("BlockId", "ItemId"):
        noun = "block" if "BlockId" in use.meanings else "item"
        for atom in use.suspects:
            if (given := number_of(atom)) and given > 0 and atom.origin:
                rows = game.blocks.values() if noun == "block" else game.items.values()
                name = next((quoted(row.name) for row in rows if row.id == given), "nothing")
                message = (
                    f"In Minecraft {game.version} the {noun} id {given:g} is {name}."
                    f" Write `mcData.{noun}sByName[name].id`."
                )
                yield Report(use.written_at(atom), message)
