"""Members that do not hold what their names suggest."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import MISLEADING
from analyzer.nodes import outermost, property_name
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import is_of_shape
from analyzer.tree import Node
from analyzer.values.consumers import consumers, is_alternative, is_assigned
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
    for node in facts.accesses(*MISLEADING) if facts.host.game else ():
        name = property_name(node) or ""
        trap = MISLEADING[name]
        if is_assigned(node) or not is_of_shape(facts, node["object"], trap.shape):
            continue
        if trap.unless and trap.unless in facts.source.code.lower():
            continue
        signs = _measured(facts, node)
        if trap.unless or signs:
            # A test for death that never passes does no harm beside one that works.
            is_spare = signs and signs.isdisjoint((">", ">=")) and "isValid" in facts.source.code
            message = f"`{name}` {trap.message}"
            yield Report(node.children[-1], message, severity="warning" if is_spare else None)


def _measured(facts: Facts, read: Node) -> set[str]:
    """The operators that compare the value with a number, unless an earlier test read it."""
    signs = set()
    for reader in consumers(facts.entry.scopes, read):
        test = outermost(reader.node).parent
        compared = comparison(facts, Condition(test, True)) if test else None
        asked = (each.text for each, _ in facts.control.conditions(reader.node))
        if test and compared and not any(reader.node.text in text for text in asked):
            is_plain = compared[2] == 0 and compared[1] in ("==", "!=")
            signs |= set() if is_plain or is_alternative(test) else {compared[1]}
    return signs
