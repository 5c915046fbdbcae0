"""Actions that get in each other's way."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import EXCLUSIVE
from analyzer.nodes import arguments, enclosing_function, property_name
from analyzer.rules.flow.background import called_off_by
from analyzer.rules.rule import Report, rule
from analyzer.steps.sources import function_of, is_of_shape, sources
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.atoms import is_promise
from analyzer.values.consumers import consumer, consumers
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An action is started while another still needs the bot, or is called off with no handler.

    The bot has one pair of legs and one hand, so `Promise.all` cannot walk, dig or craft twice at
    once. A new goal makes the pending `goto` reject, and with no `.catch` on it that ends the
    process, even if it is awaited later.

    Bad:
    ```js
    async function gather(bot) {
      await Promise.all([mineBlock(bot, "sand", 4), mineBlock(bot, "clay", 4)]);
    }
    ```

    Good:
    ```js
    async function gather(bot) {
      await mineBlock(bot, "sand", 4);
      await mineBlock(bot, "clay", 4);
    }
    ```
    """
    if facts.host.game is None:
        return
    for call in facts.methods("all", "allSettled"):
        if call["function"]["object"].text == "Promise" and _collide(facts, call):
            message = (
                "These actions all start at once, and each spoils the last. Await them in turn."
            )
            yield Report(call["function"], message)
    for step in Timeline.of(facts).doing(*EXCLUSIVE):
        if consumer(step.node).role == "kept" and is_promise(facts.value(step.node)):
            yield from _rejected_meanwhile(facts, step)


def _collide(facts: Facts, gathering: Node) -> bool:
    timeline = Timeline.of(facts)
    for listed in (made for each in arguments(gathering) for made in sources(facts, each)):
        if listed.type == "array":
            started = {made for each in listed.children for made in sources(facts, each)}
            if sum(step.node in started for step in timeline.doing(*EXCLUSIVE)) > 1:
                return True
        elif listed.type == "call_expression" and property_name(listed["function"]) == "map":
            each = function_of(facts, next(iter(arguments(listed)), None))
            steps = timeline.doing(*EXCLUSIVE)
            if each and any(_is_this_bots(step, each) for step in steps):
                return True
    return False


def _is_this_bots(step: Step, callback: Node) -> bool:
    """A list of bots may well all act at once."""
    names = (node for node in step.node.walk() if node.type == "identifier")
    own = (
        step.facts.entry.scopes.binding(name)
        for name in names
        if is_of_shape(step.facts, name, "Bot")
    )
    is_outer = all(each is None or not callback.contains(each.scope.node) for each in own)
    return enclosing_function(step.node) is callback and is_outer


def _rejected_meanwhile(facts: Facts, pending: Step) -> Iterator[Report]:
    reads = [each.node for each in consumers(facts.entry.scopes, pending.node)]
    rival = called_off_by(facts, pending.node)
    if rival and pending.node not in reads and all(read.start > rival.node.end for read in reads):
        message = (
            f"`{rival.name}` makes this pending `{pending.name}` reject while nothing handles it."
            " Await it first, or add `.catch(() => {})` to it."
        )
        yield Report(pending.node, message)
