"""Members that do not hold what their names suggest."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import MISLEADING
from analyzer.nodes import outermost
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import is_of_shape
from analyzer.tree import Node
from analyzer.values.consumers import consumers, is_assigned
from analyzer.values.control import Condition
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A member exists, but does not hold what the code takes it for.

    An entity's `health` is never set, and an item's `metadata` is always 0. `bot.time.time` runs on
    past the first day. `selectedItem` is what the cursor drags, not what the hand holds.

    Bad:
    ```js
    async function isHurt(bot) {
      return bot.entity.health < 10;
    }
    ```

    Good:
    ```js
    async function isHurt(bot) {
      return bot.health < 10;
    }
    ```
    """
    for name, node in ((name, node) for name in MISLEADING for node in facts.accesses(name)):
        trap = MISLEADING[name]
        if (
            not facts.host.game
            or is_assigned(node)
            or not is_of_shape(facts, node["object"], trap.shape)
        ):
            continue
        if trap.unless and trap.unless in facts.source.code.lower():
            continue
        if trap.unless or _is_measured(facts, node):
            yield Report(node.children[-1], f"`{name}` {trap.message}")


def _is_measured(facts: Facts, read: Node) -> bool:
    """It is held against a fixed number, in a test that it could have passed."""
    for reader in consumers(facts.entry.scopes, read):
        test = outermost(reader.node).parent
        compared = comparison(facts, Condition(test, True)) if test else None
        if compared and (compared[2] or compared[1] not in ("==", "!=")):
            return True
    return False
