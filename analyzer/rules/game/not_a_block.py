"""Items where a block is needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from analyzer.rules.game.names import gravity, obtaining, place_of
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts
from analyzer.values.members import is_game_name


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An item that is not a block is mined, or looked for among blocks.

    `mineBlock` takes the block, not what it drops. An item that lies on the ground is an entity,
    which `findBlock` never finds.

    Bad:
    ```js
    async function gatherCoal(bot) {
      await mineBlock(bot, "coal", 4);
    }
    ```

    Good:
    ```js
    async function gatherCoal(bot) {
      await mineBlock(bot, "coal_ore", 4);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    is_block = partial(is_game_name, game, "BlockName")
    for use in facts.uses_of("BlockName"):
        for name, atom in use.names():
            if (
                name in game.items
                and not is_block(name)
                and (severity := gravity(facts, use, is_block))
            ):
                message = f"{quoted(name)} is an item, not a block.{obtaining(game, name)}"
                yield Report(place_of(facts, use, atom), message, severity=severity)
