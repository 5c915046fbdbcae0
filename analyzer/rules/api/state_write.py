"""Changes to what only mirrors the game."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import IN_PLACE, MIRRORED
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, respelling, rule
from analyzer.rules.wording import code
from analyzer.steps.sources import is_of_shape, is_own_position, source
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.facts import Facts

_WRITES = ("assignment_expression", "augmented_assignment_expression", "update_expression")
_JERKS = "changes the bot's own position, which is no walk: the server pulls it back, or kicks it."


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The bot's position, health or held item is changed by writing to it.

    These only mirror the server. `add`, `floor`, `translate` and the like change a Vec3 in place,
    so on `bot.entity.position` they throw the bot about; `plus`, `floored` and `offset` give a new
    one. In a module, where it may be done on purpose, it is a warning.

    Bad:
    ```js
    async function blockAhead(bot) {
      return bot.blockAt(bot.entity.position.add(new Vec3(2, 0, 0)));
    }
    ```

    Good:
    ```js
    async function blockAhead(bot) {
      return bot.blockAt(bot.entity.position.plus(new Vec3(2, 0, 0)));
    }
    ```
    """
    reports = (*_assignments(facts), *_methods(facts)) if facts.host.game else ()
    for report in reports:
        yield report._replace(severity="warning") if facts.entry.is_module else report


def _assignments(facts: Facts) -> Iterator[Report]:
    for target in (node.children[0] for node in facts.source.of_type(*_WRITES)):
        name = property_name(target)
        if name is None:
            continue
        owner = target["object"]
        if is_own_position(facts, target) or (name in ("x", "y", "z") and _is_live(facts, owner)):
            advice = "Walk with `bot.pathfinder.goto`, or change a `.clone()`."
            yield Report(target, f"This {_JERKS} {advice}")
        elif any(name in MIRRORED[s] and is_of_shape(facts, owner, s) for s in MIRRORED):
            message = (
                f"{code(target)} only mirrors the server, so this changes nothing in the game."
            )
            yield Report(target, f"{message} Use an action that does.")


def _methods(facts: Facts) -> Iterator[Report]:
    for call in facts.methods(*IN_PLACE):
        owner, method = call["function"]["object"], call["function"]["property"]
        if _is_live(facts, owner):
            twin = IN_PLACE[method.text] or f"clone().{method.text}"
            message = f"`{method.text}` {_JERKS} Write `{twin}`."
            yield Report(method, message, respelling(method, twin), is_sure=False)


def _is_live(facts: Facts, vector: Node) -> bool:
    """Whether a vector is the bot's present position. After a wait, physics has made a new one."""
    made = source(facts, vector)
    if made is None or not is_own_position(facts, made):
        return False
    earlier = Timeline.of(facts).earlier(vector)
    return not any(
        step.waits and is_sure and step.node.start > made.end for step, is_sure in earlier
    )
