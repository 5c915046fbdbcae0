"""Slots that are looked for in the wrong part of a window."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import DESTINATIONS, OF_A_CONTAINER, OWN_FOR_CONTAINER
from analyzer.rules.rule import Report, respelling, rule
from analyzer.rules.wording import quoted
from analyzer.steps.hand import destination
from analyzer.steps.sources import source
from analyzer.steps.things import only, things
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.calls import Call
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """Items are looked for in slots where they are not, or a window is used after it was closed.

    A chest's `items()`, `count()` and `findInventoryItem()` read the bot's own slots, not the
    chest's. The inventory's leave out armour and the off hand, which is a warning. So is walking on
    with a window open, as the server closes it eight blocks off.

    Bad:
    ```js
    async function emptyChest(bot, block) {
      const chest = await bot.openContainer(block);
      for (const item of chest.items()) await chest.withdraw(item.type, null, item.count);
      chest.close();
    }
    ```

    Good:
    ```js
    async function emptyChest(bot, block) {
      const chest = await bot.openContainer(block);
      for (const item of chest.containerItems()) await chest.withdraw(item.type, null, item.count);
      chest.close();
    }
    ```
    """
    if facts.host.game is None:
        return
    timeline = Timeline.of(facts)
    worn = [s for s in timeline.calling(DESTINATIONS) if destination(s) not in ("hand", None)]
    for node in facts.methods(*OWN_FOR_CONTAINER):
        if (call := facts.calls.get(node)) and call.name.startswith("Chest."):
            yield from _own_for_chests(facts, call)
        elif call and worn:
            yield from _worn(facts, call, worn)
    for step in timeline.doing("stores", "takes", "smelts") if timeline.doing("opens") else ():
        yield from _closed(facts, step)


def _own_for_chests(facts: Facts, call: Call) -> Iterator[Report]:
    steps, method = Timeline.of(facts).around(call.node), call.node["function"]["property"]
    reads_chest = any(each.name in OF_A_CONTAINER for each in facts.calls.values())
    if not reads_chest and all(step.verb != "stores" for step in steps):
        twin = OWN_FOR_CONTAINER[method.text]
        message = f"`{method.text}` reads the bot's own slots, not the chest's. Write `{twin}`."
        is_sure = any(step.verb == "takes" for step in Timeline.of(facts).later(call.node))
        fix = respelling(method, twin)
        yield Report(method, message, fix, None if is_sure else "warning", is_sure=False)


def _worn(facts: Facts, call: Call, worn: list[Step]) -> Iterator[Report]:
    """The search is for the item that the last step has put on."""
    last, is_sure = next(Timeline.of(facts).earlier(call.node), (None, False))
    item = only(last.things) if last in worn and last and is_sure else None
    if item and last and item == only(things(facts, _sought(call))):
        message = (
            f"`{call.name}` leaves out {quoted(destination(last) or '')}, where {quoted(item)} now"
            " is. Read `bot.inventory.slots[bot.getEquipmentDestSlot(destination)]`."
        )
        yield Report(call.node, message, severity="warning")


def _sought(call: Call) -> Node | None:
    """The argument of a search, or the call that sifts a list."""
    method = call.node.parent
    return call.argument(0) or (method.parent if method and method.role == "function" else None)


def _closed(facts: Facts, using: Step) -> Iterator[Report]:
    window = source(facts, using.node["function"].field("object"))
    for step, is_sure in Timeline.of(facts).earlier(using.node) if window in facts.calls else ():
        if step.verb == "closes" and is_sure and step.call:
            closed = step.node["function"].field("object")
            if source(facts, step.call.argument(0) or closed) is window:
                yield Report(using.node, "This window has been closed. Close it after this.")
        if step.verb in ("moves", "explores") and is_sure and step.waits:
            message = "The bot has walked on since this window was opened. Open it after the walk."
            yield Report(using.node, message, severity="warning")
        if step.verb in ("opens", "closes", None):
            return
