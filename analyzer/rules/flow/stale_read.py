"""Tests of what was read before the game changed."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import LOOPS, property_name, same_code
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import gains, least
from analyzer.steps.sources import function_of, is_of_shape, results, source
from analyzer.steps.things import things
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.consumers import consumer
from analyzer.values.control import Condition, split
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A count, a search or a Block is tested for a change that came after it was read.

    A variable keeps what it was given. A skill that fetches what is missing and then tests the old
    count gives up although it has succeeded. A Block keeps its name after it is dug, and a callback
    that only returns a variable never finds anything new.

    Bad:
    ```js
    async function makeBread(bot) {
      const wheat = bot.inventory.count(mcData.itemsByName.wheat.id);
      if (wheat < 3) await mineBlock(bot, "wheat", 3);
      if (wheat < 3) return;
      await craftItem(bot, "bread", 1);
    }
    ```

    Good:
    ```js
    async function makeBread(bot) {
      const wheat = () => bot.inventory.count(mcData.itemsByName.wheat.id);
      if (wheat() < 3) await mineBlock(bot, "wheat", 3);
      if (wheat() < 3) return;
      await craftItem(bot, "bread", 1);
    }
    ```
    """
    timeline = Timeline.of(facts)
    for branch in facts.source.of_type("if_statement") if timeline.steps else ():
        if facts.control.exits(branch["consequence"]) and not timeline.within(branch):
            for condition in split(branch["condition"], True):
                yield from _retested(facts, condition)
    for step in timeline.doing("mines"):
        yield from _dug(facts, step)
    for step in timeline.doing("explores"):
        yield from _unchanging(facts, step)


def _fixed_read(facts: Facts, name: Node) -> Node | None:
    """The call by which the game was read into a variable that keeps it."""
    binding = facts.entry.scopes.binding(name)
    made = source(facts, name) if binding and not binding.reassigned else None
    call = facts.calls.get(made) if made else None
    return made if call and call.verb in ("counts", "finds") else None


def _retested(facts: Facts, giving_up: Condition) -> Iterator[Report]:
    test, game = giving_up.test, facts.host.game
    name = test.children[0] if test.type == "binary_expression" else test
    if game is None or _fixed_read(facts, name) is None:
        return
    counted = least(facts, giving_up)
    sought = {counted[0].item} if counted else things(facts, name)
    for step, _ in Timeline.of(facts).earlier(test):
        is_remedy = not sought.isdisjoint(gains(game, step) or ()) or (
            step.verb == "places" and not sought.isdisjoint(step.things)
        )
        if is_remedy and any(
            _is_same(facts, giving_up, c) for c in facts.control.conditions(step.node)
        ):
            message = (
                f"`{name.text}` was read before the step that gets more, so this gives up even when"
                " that step has worked. Read it again."
            )
            yield Report(test, message)
            return


def _is_same(facts: Facts, one: Condition, other: Condition) -> bool:
    if one.outcome != other.outcome or not same_code(one.test, other.test):
        return False
    names = zip(one.test.walk(), other.test.walk(), strict=True)
    return all(facts.entry.scopes.binding(a) is facts.entry.scopes.binding(b) for a, b in names)


def _dug(facts: Facts, digging: Step) -> Iterator[Report]:
    given = digging.given("thing")
    binding = facts.entry.scopes.binding(given) if given else None
    if not given or not binding or binding.reassigned or not is_of_shape(facts, given, "Block"):
        return
    for read in (use.node.parent for use in binding.references):
        test = read.parent if read and property_name(read) == "name" else None
        if read is None or test is None or not any(n.text[1:-1] == "air" for n in test.children):
            continue
        loop = consumer(test).node.parent
        is_awaited = loop and loop.type in LOOPS and loop.contains(digging.node)
        if is_awaited or (digging, True) in Timeline.of(facts).earlier(read):
            message = (
                f"`{given.text}` keeps its name after it is dug. Read it again with `bot.blockAt`."
            )
            yield Report(read, message)


def _unchanging(facts: Facts, exploring: Step) -> Iterator[Report]:
    callback = exploring.given("until")
    function, returned = function_of(facts, callback), results(facts, callback)
    reads = [_fixed_read(facts, each) for each in returned or ()]
    if function and reads and all(read and not function.contains(read) for read in reads):
        message = "This was searched for once, before the walk. Search inside the callback."
        yield from (Report(each, message) for each in returned or ())
