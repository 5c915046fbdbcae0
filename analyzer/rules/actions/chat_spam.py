"""Chat that comes too fast."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import CHAT_BURST, CHAT_GAP, EACH_TICK
from analyzer.nodes import FUNCTIONS, LOOPS, arguments, string_value
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import number
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.control import Condition
from analyzer.values.facts import Facts

_QUICK = ("places", "equips", "looks", "drops", "uses", "attacks")


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """The bot chats in each round of a long, quick loop, on each tick, or in answer to itself.

    A vanilla server kicks a player who is no operator once it is ten messages ahead of one a
    second. The bot hears its own chat, so a listener that always answers never stops.

    Bad:
    ```js
    async function spin(bot) {
      for (let turn = 0; turn < 40; turn++) {
        await bot.look(turn / 4, 0);
        bot.chat(`Turn ${turn}`);
      }
    }
    ```

    Good:
    ```js
    async function spin(bot) {
      for (let turn = 0; turn < 40; turn++) await bot.look(turn / 4, 0);
      bot.chat("Turned.");
    }
    ```
    """
    for node in facts.methods("chat", "whisper") if facts.host.game else ():
        home = next((a for a in node.ancestors() if a.type in LOOPS or a.type in FUNCTIONS), None)
        cause = _flood(facts, home) if home and node in facts.calls else None
        if home and cause and _is_unconditional(facts, node, home):
            yield Report(node, f"{cause}, and a server kicks for spam. Say it once.")


def _is_unconditional(facts: Facts, node: Node, home: Node) -> bool:
    if any(home["body"].contains(test) for test, _ in facts.control.conditions(node)):
        return False
    return not any(a.type == "catch_clause" and home.contains(a) for a in node.ancestors())


def _flood(facts: Facts, home: Node) -> str | None:
    if home.type == "for_statement":
        is_long = _rounds(facts, home) > 2 * CHAT_BURST
        is_quick = is_long and all(map(_is_quick, Timeline.of(facts).within(home)))
        return "This is said in each round of a quick loop" if is_quick else None
    listed = home.parent
    call = facts.calls.get(listed.parent) if listed and listed.parent else None
    if call is None or call.verb != "listens" or "once" in call.name.lower():
        return None
    event = string_value(arguments(call.node)[0])
    if event in EACH_TICK:
        return "This is said on each tick"
    return "The bot hears this and answers again" if event == "chat" else None


def _rounds(facts: Facts, loop: Node) -> float:
    """0 if they cannot be told."""
    start, step = loop["initializer"].children[:1], loop.field("increment")
    first = number(facts, start[0].field("value")) if start else None
    match comparison(facts, Condition(loop["condition"], True)):
        case (_, "<" | "<=", limit) if first is not None and step and "++" in step.tokens:
            return limit - first
    return 0


def _is_quick(step: Step) -> bool:
    if step.name == "bot.waitForTicks" and step.call:
        return (number(step.facts, step.call.argument(0)) or CHAT_GAP) < CHAT_GAP / 2
    return step.verb in _QUICK
