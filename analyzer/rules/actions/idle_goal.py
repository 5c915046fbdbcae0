"""Goals that the bot has met before it sets out."""

from __future__ import annotations

import math
from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import ARRIVALS
from analyzer.nodes import arguments, property_name
from analyzer.rules.rule import Report, rule
from analyzer.steps.sources import MAX_HOPS, number, offset_from_bot, source
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """All that a function does is to send the bot to a goal that it has met already.

    The goal's range is as large as the way, or the goal has no height and only the height differs.
    A walk that only makes sure of being near enough for another step is fine.

    Bad:
    ```js
    async function stepAside(bot) {
      const here = bot.entity.position;
      await bot.pathfinder.goto(new GoalNear(here.x + 2, here.y, here.z, 3));
    }
    ```

    Good:
    ```js
    async function stepAside(bot) {
      const here = bot.entity.position;
      await bot.pathfinder.goto(new GoalNear(here.x + 2, here.y, here.z, 0));
    }
    ```
    """
    timeline = Timeline.of(facts)
    for step in timeline.doing("moves"):
        made = source(facts, step.given("where"))
        goal = facts.calls.get(made) if made else None
        axes = ARRIVALS.get(goal.name, "") if goal else ""
        if made is None or goal is None or not axes or len(goal.arguments) < len(axes):
            continue
        way = [_from_bot(facts, *pair) for pair in zip(goal.arguments, axes, strict=False)]
        given = goal.argument(len(axes))
        reach = number(facts, given) if given else 0
        if None in way or reach is None or len(timeline.around(step.node)) > 1:
            continue
        if math.hypot(*(math.ceil(abs(each or 0)) for each in way)) <= reach:
            advice = "Make its range smaller." if any(way) else "Aim it at another place."
            advice += " It has no height: `GoalNear` and `GoalY` have." * ("y" not in axes)
            yield Report(made, f"The bot is at this goal already, so it stays put. {advice}")


def _from_bot(facts: Facts, coordinate: Node, axis: str, hops: int = MAX_HOPS) -> float | None:
    """How far a coordinate is from the bot's own."""
    node = source(facts, coordinate) if hops else None
    if node and node.type == "binary_expression" and node.tokens[0] in ("+", "-"):
        base, step = _from_bot(facts, node["left"], axis, hops - 1), number(facts, node["right"])
        sign = 1 if node.tokens[0] == "+" else -1
        return None if base is None or step is None else base + sign * step
    if node is None or property_name(node) != axis:
        return None
    index, made = "xyz".index(axis), source(facts, node["object"])
    if made and made.type == "new_expression" and len(parts := arguments(made)) == 3:
        return _from_bot(facts, parts[index], axis, hops - 1)
    offset = offset_from_bot(facts, node["object"])
    return offset[index] if offset else None
