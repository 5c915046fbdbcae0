"""What goes on after the skill has ended."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import OPENERS
from analyzer.nodes import FUNCTIONS, LOOPS
from analyzer.rules.rule import Report, rule
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.atoms import truth
from analyzer.values.consumers import consumer, consumers
from analyzer.values.facts import Facts

_LASTING = ("bot.on", "bot.addListener", "bot.prependListener")


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A skill starts a listener, a timer or a walk, or opens a window, and never ends it.

    The bot lives on after a skill, so these pile up and disturb the skills that follow. In a
    module, which may be a whole program, only a listener that is added in a loop is reported.

    Bad:
    ```js
    async function countHits(bot) {
      let hits = 0;
      bot.on("entityHurt", () => hits++);
      await bot.waitForTicks(100);
      return hits;
    }
    ```

    Good:
    ```js
    async function countHits(bot) {
      let hits = 0;
      const count = () => hits++;
      bot.on("entityHurt", count);
      await bot.waitForTicks(100);
      bot.removeListener("entityHurt", count);
      return hits;
    }
    ```
    """
    timeline, is_skill = Timeline.of(facts), not facts.entry.is_module
    for step in timeline.calling(_LASTING) if not timeline.doing("unlistens") else ():
        if is_skill or _is_repeated(facts, step):
            message = (
                "This listener is added each time and never removed, so they pile up."
                " Use `bot.once`, or `bot.removeListener` when it is done."
            )
            yield Report(step.node["function"], message)
    for step in timeline.doing("unlistens"):
        if step.call and any(each.type in FUNCTIONS for each in step.call.arguments):
            message = "A new function is no listener, so nothing is removed. Pass the one added."
            yield Report(step.node, message)
    if is_skill:
        yield from _timers(facts)
        yield from _controls(facts, timeline)
        yield from _windows(facts, timeline)


def _is_repeated(facts: Facts, step: Step) -> bool:
    """The same event of the same bot, in each round of a loop."""
    loop = next((each for each in step.node.ancestors() if each.type in LOOPS | FUNCTIONS), None)
    if loop is None or loop.type not in LOOPS or not step.call or not step.call.arguments:
        return False
    bot = facts.entry.scopes.binding(step.node["function"].children[0])
    is_same_bot = bot is not None and not loop.contains(bot.scope.node) and not bot.reassigned
    return is_same_bot and step.call.arguments[0].type == "string"


def _timers(facts: Facts) -> Iterator[Report]:
    free = facts.entry.scopes.free
    for use in free.get("setInterval", ()) if "clearInterval" not in free else ():
        call = use.node.parent
        if call and use.node.role == "function" and _stays_here(facts, call):
            message = "This timer is never cleared, so it outlives the skill. Call `clearInterval`."
            yield Report(use.node, message)


def _stays_here(facts: Facts, value: Node) -> bool:
    """Nobody else gets hold of it."""
    return all(
        each.role in ("dropped", "owner", "tested") for each in consumers(facts.entry.scopes, value)
    )


def _controls(facts: Facts, timeline: Timeline) -> Iterator[Report]:
    if not timeline.calling(("bot.setControlState",)) or "clearControlStates" in facts.source.code:
        return
    calls = [s.call for s in timeline.calling(("bot.setControlState",)) if s.call]
    given = [call.arguments for call in calls if len(call.arguments) == 2]
    released = [control for control, state in given if not truth(facts.value(state))]
    for control, _ in given if all(each.type == "string" for each in released) else ():
        name = control.text[1:-1]
        is_walk = name in ("forward", "back", "left", "right", "jump")
        if is_walk and all(each.text[1:-1] != name for each in released):
            message = "This control is never let go, so the bot goes on. Set it to false when done."
            yield Report(control, message)


def _windows(facts: Facts, timeline: Timeline) -> Iterator[Report]:
    for step in timeline.calling(OPENERS) if "close" not in facts.source.code else ():
        awaited = consumer(step.node).node.parent
        if awaited and awaited.type == "await_expression" and _stays_here(facts, awaited):
            message = "This window is never closed, so later clicks go astray. Call its `close()`."
            yield Report(step.node, message)
