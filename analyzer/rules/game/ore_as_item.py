"""Ore blocks taken for what they drop."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.rules.game.names import place_of
from analyzer.rules.rule import Report, respelling, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import least, listed
from analyzer.steps.things import only
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Hosted, string_of
from analyzer.values.control import Condition
from analyzer.values.facts import Facts
from analyzer.values.narrowing import involved
from analyzer.values.uses import Use

_SEARCHES = ("bot.inventory.count", "bot.inventory.findInventoryItem")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A block is smelted, stored or counted, although mining it yields something else.

    Since 1.17 iron ore drops `raw_iron`. Without Silk Touch the bot never holds the ore, so
    nothing is smelted. Looking for the ore in the inventory is a warning, and so is smelting it
    under a test for it, unless the skill counts on mining it. Stone, which drops cobblestone, is
    such a block too.

    Bad:
    ```js
    async function makeGold(bot) {
      await mineBlock(bot, "gold_ore", 2);
      await smeltItem(bot, "gold_ore", "coal", 2);
    }
    ```

    Good:
    ```js
    async function makeGold(bot) {
      await mineBlock(bot, "gold_ore", 2);
      await smeltItem(bot, "raw_gold", "coal", 2);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    smelted = [(use, *named) for use in facts.uses_of("SmeltableName") for named in use.names()]
    for use, name, atom in smelted:
        if drop := _other_drop(game, name):
            report = _smelting(game, place_of(facts, use, atom), use, name, drop)
            takes_both = any(other == drop for _, other, _ in smelted)
            is_mined = any(
                name == each for u in facts.uses_of("BlockName") for each, _ in u.names()
            )
            is_spare = (takes_both or not is_mined) and _is_looked_for(facts, use.site.whole, name)
            yield report._replace(severity="warning") if is_spare else report
    yield from _mined_and_missed(facts, game)
    for use in facts.uses_of("ItemId"):
        for atom in use.suspects if use.site.receiver in _SEARCHES and len(use.value) == 1 else ():
            name = atom.subject if isinstance(atom, Hosted) else string_of(atom) or ""
            if (drop := _other_drop(game, name)) and drop not in facts.source.code:
                message = f"{_fact(name, drop)} Look for {quoted(drop)} in the inventory."
                yield Report(use.passed_at(atom), message, severity="warning")


def _mined_and_missed(facts: Facts, game: GameData) -> Iterator[Report]:
    """A block that the skill mines, and then hands over, or counts until it has enough."""
    timeline = Timeline.of(facts)
    for mining in timeline.doing("mines"):
        block = only(mining.things) or ""
        drops = [drop.item for drop in game.drops.get(block, ())]
        if not drops or block in drops or any(drop in facts.source.code for drop in drops):
            continue
        message = f"Mining {quoted(block)} yields {quoted(drops[0])}. Write that name here."
        for step in timeline.later(mining.node):
            if step.verb in ("stores", "drops", "places") and block in listed(step):
                yield Report(step.node, message)
        for loop in (a for a in mining.node.ancestors() if a.type == "while_statement"):
            counted = least(facts, Condition(loop["condition"], False))
            if counted and counted[0].item == block and len(timeline.within(loop)) == 1:
                yield Report(counted[0].read, f"{message} As it is, the loop never ends.")


def _is_looked_for(facts: Facts, call: Node, ore: str) -> bool:
    tests = [test for test, _ in facts.control.conditions(call)]
    read = (binding.initializer for test in tests for binding in involved(facts.inference, test))
    return any(node and ore in node.text for node in (*tests, *read))


def _other_drop(game: GameData, name: str) -> str | None:
    drops = game.drops.get(name, ()) if name.endswith("_ore") else ()
    return drops[0].item if drops and drops[0].item != name else None


def _fact(ore: str, drop: str) -> str:
    return f"Mining {quoted(ore)} yields {quoted(drop)}, so the bot never holds the ore."


def _smelting(game: GameData, place: Node, use: Use, ore: str, drop: str) -> Report:
    if drop not in game.smelting:
        return Report(place, f"{_fact(ore, drop)} It needs no smelting: remove this step.")
    fix = respelling(place, drop) if place is use.node and not use.indirect else None
    return Report(place, f"{_fact(ore, drop)} Smelt {quoted(drop)}.", fix, is_sure=False)
