"""Actions for which the hand holds the wrong thing."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game import handling
from analyzer.game.data import GameData
from analyzer.hosts.mineflayer.demands import DESTINATIONS, HELD
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.hand import destination, in_hand
from analyzer.steps.sources import is_of_shape
from analyzer.steps.things import things
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.facts import Facts

_POUR = "A bucket works only by `await bot.lookAt(point)` and then `bot.activateItem()`."


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An action uses what is in the hand, and the hand is empty or holds something unfit for it.

    Placing needs a block, eating a food, fishing a rod. A bucket is used in the air, with
    `activateItem`, and a hoe or seeds on a block, with `activateBlock`. An item that is looked
    up and never taken in hand is a warning, and so is a wrong way that is tried beside another.

    Bad:
    ```js
    async function lightFire(bot) {
      await bot.equip(mcData.itemsByName.flint_and_steel.id, "hand");
      bot.activateItem();
    }
    ```

    Good:
    ```js
    async function lightFire(bot) {
      await bot.equip(mcData.itemsByName.flint_and_steel.id, "hand");
      await bot.activateBlock(bot.blockAt(bot.entity.position.offset(2, -1, 0)));
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    timeline = Timeline.of(facts)
    for step in timeline.calling(HELD):
        use = HELD[step.name]
        if use == "air" and step.call and step.call.arguments:
            continue
        hand = in_hand(step)
        faults = [_fault(game, step, name) for name in sorted(hand.names & game.items.keys())]
        if hand.is_empty and use != "block":
            advice = " To press a block, write `bot.activateBlock`." * (use == "place")
            yield Report(step.node, f"`{step.name}` needs an item, but the hand is empty.{advice}")
        elif faults and all(faults):
            is_retried = any(HELD.get(s.name, use) != use for s in timeline.around(step.node))
            is_mild = use == "block" or (is_retried and use in ("air", "place"))
            yield Report(step.node, faults[0], severity="warning" if is_mild else None)
        elif item := _never_equipped(facts, game, step):
            message = (
                f"`{step.name}` uses the main hand, and {quoted(item)} is never put there."
                ' Write `await bot.equip(item, "hand")` first.'
            )
            yield Report(step.node, message, severity="warning")


def _fault(game: GameData, step: Step, item: str) -> str:
    """What is wrong with the item in hand for this step. Empty if it will do."""
    use, held = HELD[step.name], f"The hand holds {quoted(item)}"
    if use in ("place", "block") and handling.is_bucket(item):
        is_cauldron = "cauldron" in step.facts.source.code
        return "" if is_cauldron else f"{held}, which `{step.name}` does not use. {_POUR}"
    if use == "place" and not handling.is_placeable(game, item):
        advice = "use it with `bot.activateBlock`" if handling.needs_a_target(game, item) else ""
        return f"{held}, which places nothing. Equip a block{advice and ', or '}{advice}."
    if use == "air" and handling.needs_a_target(game, item):
        instead = "placeBlock(block, face)" if item in game.blocks else "activateBlock(block)"
        instead = "activateEntity(entity)" if item == "shears" else instead
        return f"{held}, which does nothing in the air. Write `await bot.{instead}`."
    if use == "eat" and not handling.is_consumable(game, item):
        return f"{held}, which cannot be eaten or drunk. Equip a food."
    return f'{held}. Equip "fishing_rod".' if use == "fish" and item != "fishing_rod" else ""


def _never_equipped(facts: Facts, game: GameData, action: Step) -> str | None:
    """An item for the action, which the code leaves in the inventory or puts in the off hand."""
    if HELD[action.name] == "block" or "heldItem" in facts.source.code:
        return None
    meant = []
    for step, _ in Timeline.of(facts).earlier(action.node):
        where = destination(step) if step.name in DESTINATIONS else None
        if step.verb in (None, "equips", "places") and where in ("hand", None):
            return None
        meant += [step.things] if where == "off-hand" else []
    for test, outcome in facts.control.conditions(action.node):
        meant += [things(facts, test)] if outcome and is_of_shape(facts, test, "Item") else []
    fit = (names for names in meant if not any(_fault(game, action, name) for name in names))
    return next((min(names) for names in fit if names), None)
