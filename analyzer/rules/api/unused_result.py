"""Calls that only give a result, which is thrown away."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTIONS, unwrap
from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A function that changes nothing is called as a statement.

    `offset` and `floored` give a new Vec3, and a goal does nothing until the pathfinder gets it.

    Bad:
    ```js
    async function blockAbove(bot) {
      const spot = bot.entity.position.clone();
      spot.offset(0, 2, 0);
      return bot.blockAt(spot);
    }
    ```

    Good:
    ```js
    async function blockAbove(bot) {
      return bot.blockAt(bot.entity.position.offset(0, 2, 0));
    }
    ```
    """
    for statement in facts.source.of_type("expression_statement"):
        node = unwrap(statement.children[0])
        call = facts.calls.get(node.children[0] if node.type == "await_expression" else node)
        is_idle = call and call.effect in ("pure", "reads")
        if call and is_idle and all(each.type not in FUNCTIONS for each in call.node.walk()):
            message = f"`{call.name}` changes nothing, and its result is dropped. Use the result."
            yield Report(call.node, message)
