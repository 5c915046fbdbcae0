"""Functions of the host that must not be called."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import BROKEN, LEAVING
from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A function is called that never works, or that takes the bot out of the game.

    Pathfinder's `GoalBreakBlock` throws as soon as a path is sought. After `bot.quit()` no other
    skill can run; a module, which may be a whole program, is free to call it.

    Bad:
    ```js
    async function approach(bot, spot) {
      await bot.pathfinder.goto(new GoalBreakBlock(spot.x, spot.y, spot.z, bot));
    }
    ```

    Good:
    ```js
    async function approach(bot, spot) {
      await bot.pathfinder.goto(new GoalLookAtBlock(spot, bot.world));
    }
    ```
    """
    for call in facts.calls.values():
        name = call.name if call.effect else ""
        if name in BROKEN:
            yield Report(call.node.children[0], f"`{name}` does not work. {BROKEN[name]}")
        elif name in LEAVING and not facts.entry.is_module:
            message = f"`{name}` leaves the server, so no other skill can run. Just return."
            yield Report(call.node, message)
