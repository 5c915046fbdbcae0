"""Items that are no block when put down."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.game.names import place_of
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts

_PLACED_AS_OTHER_THINGS = (
    *("_bucket", "_seeds", "_boat", "_raft", "minecart", "item_frame", "_spawn_egg", "_berries"),
    *("armor_stand", "painting", "end_crystal", "redstone", "string", "carrot", "potato"),
    *("cocoa_beans", "flint_and_steel", "fire_charge", "bone_meal", "ender_eye", "lead"),
)


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An item that cannot be put down, such as a tool or an ingot, is placed.

    Nothing appears, so `placeItem` reports a failure.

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
    for use in facts.uses_of("ItemName"):
        for name, atom in use.names() if use.site.receiver == "placeItem" else ():
            is_block = name in game.blocks or name.endswith(_PLACED_AS_OTHER_THINGS)
            if name in game.items and not is_block:
                message = f"{quoted(name)} cannot be placed. Place a block, or equip the item."
                yield Report(place_of(facts, use, atom), message)
