"""Stations that are put down before it is known that they will be used."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import least
from analyzer.steps.sources import source
from analyzer.steps.things import only
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.control import Condition
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A crafting table or a furnace is placed, and only then are the ingredients checked.

    When they are missing, the skill gives up and leaves the station standing.

    Bad:
    ```js
    async function makeBread(bot) {
      await placeItem(bot, "crafting_table", bot.entity.position.offset(1, 0, 0));
      if (bot.inventory.count(mcData.itemsByName.wheat.id) < 3) return;
      await craftItem(bot, "bread", 1);
    }
    ```

    Good:
    ```js
    async function makeBread(bot) {
      if (bot.inventory.count(mcData.itemsByName.wheat.id) < 3) return;
      await placeItem(bot, "crafting_table", bot.entity.position.offset(1, 0, 0));
      await craftItem(bot, "bread", 1);
    }
    ```
    """
    timeline = Timeline.of(facts)
    for placing in timeline.doing("places"):
        station = only(placing.things)
        later = timeline.later(placing.node) if station in ("crafting_table", "furnace") else []
        is_used_next = later and later[0].verb in ("crafts", "smelts")
        if station and is_used_next and _gives_up_between(facts, placing, later[0]):
            message = (
                f"The {quoted(station)} is placed before the ingredients are checked, and is left"
                " standing if they are missing. Check first."
            )
            yield Report(placing.node, message)


def _gives_up_between(facts: Facts, placing: Step, using: Step) -> bool:
    for test, outcome in facts.control.conditions(using.node):
        made = source(facts, test) if test.start > placing.node.end else None
        found = least(facts, Condition(made, outcome)) if made else None
        if found and found[1] > 0 and found[0].item not in placing.things:
            return True
    return False
