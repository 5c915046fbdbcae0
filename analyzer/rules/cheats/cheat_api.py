"""Parts of Mineflayer that go around the game."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import property_name
from analyzer.rules.rule import Report, rule
from analyzer.values.atoms import shape_of
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts

_CHEATS = {
    "creative": "works only in creative mode",
    "setCommandBlock": "runs server commands",
    "_client": "sends raw packets, commands among them",
}
_LISTENING = frozenset({"on", "once", "off", "removeListener", "state"})


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill uses creative mode, command blocks or raw packets.

    They are ways to the same cheats as chat commands. Listening to packets is fine.

    Bad:
    ```js
    async function climb(bot) {
      await bot.creative.flyTo(bot.entity.position.offset(0, 20, 0));
    }
    ```

    Good:
    ```js
    async function climb(bot) {
      await bot.pathfinder.goto(new GoalY(bot.entity.position.y + 20));
    }
    ```
    """
    for access in facts.accesses(*_CHEATS):
        name = property_name(access) or ""
        if not facts.host.member("Bot", name):
            continue
        role, node = consumer(access)
        if role == "tested" or (node.parent and property_name(node.parent) in _LISTENING):
            continue
        if any(shape_of(atom) == "Bot" for atom in facts.value(access["object"])):
            message = f"`bot.{name}` {_CHEATS[name]}. Do the work with the bot's own actions."
            yield Report(access, message)
