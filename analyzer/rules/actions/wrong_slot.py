"""Items that are equipped where they do not belong."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.game.handling import ARMOUR_SLOTS, worn_on
from analyzer.hosts.mineflayer.demands import DESTINATIONS
from analyzer.rules.rule import Report, respelling, rule
from analyzer.rules.wording import quoted
from analyzer.steps.hand import destination
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.facts import Facts


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """An item is equipped to a slot that does not take it.

    The server refuses, and the bot's idea of its inventory goes wrong. Armour that is taken in the
    hand and not used there is a warning: it is not worn. The fix names the armour's own slot.

    Bad:
    ```js
    async function wearBoots(bot) {
      await bot.equip(mcData.itemsByName.iron_boots.id, "legs");
    }
    ```

    Good:
    ```js
    async function wearBoots(bot) {
      await bot.equip(mcData.itemsByName.iron_boots.id, "feet");
    }
    ```
    """
    game, timeline = facts.host.game, Timeline.of(facts)
    for step in timeline.calling(DESTINATIONS) if game else ():
        where, slots = destination(step), set(map(worn_on, step.things))
        if not game or not step.call or not slots or not step.things <= game.items.keys():
            continue
        item = min(step.things)
        given, own = step.call.argument(DESTINATIONS[step.name]), worn_on(item)
        fix = respelling(given, own) if given and own and len(slots) == 1 else None
        if where in ARMOUR_SLOTS and where not in slots:
            advice = f"It goes on {quoted(own)}." if own else 'It goes in "hand" or "off-hand".'
            message = f"{quoted(item)} cannot be worn on {quoted(where)}. {advice}"
            yield Report(given or step.node, message, fix)
        elif where == "hand" and own and _is_meant_to_be_worn(game, step):
            message = f"{quoted(item)} is only held. To wear it, equip it to {quoted(own)}."
            yield Report(given or step.node, message, fix, "warning", is_sure=False)


def _is_meant_to_be_worn(game: GameData, step: Step) -> bool:
    """Armour may be held in order to be used, placed or thrown."""
    later = Timeline.of(step.facts).later(step.node)
    is_armour = all(worn_on(name) and name not in game.blocks for name in step.things)
    return is_armour and all(each.verb == "equips" for each in later)
