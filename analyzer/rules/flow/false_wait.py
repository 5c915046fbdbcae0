"""Waits that do not wait."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import NEAR
from analyzer.nodes import arguments, outermost
from analyzer.rules.rule import Report, replacing, rule
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Unknown, kind_of, present
from analyzer.values.facts import Facts

_TIMERS = ("setTimeout", "setInterval")
_SLEEP = "new Promise((resolve) => setTimeout(resolve, {}))"


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """Something is awaited that returns at once: a timer, a listener or `setGoal`.

    None of them gives a promise. A timer or a listener that is given the result of a call, and not
    a function, throws. The fix turns `await setTimeout(ms)` into a real pause. An awaited `setGoal`
    is a warning, unless a wait follows it.

    Bad:
    ```js
    async function pause(bot) {
      await setTimeout(500);
    }
    ```

    Good:
    ```js
    async function pause(bot) {
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    ```
    """
    for name in _TIMERS:
        for use in facts.entry.scopes.free.get(name, ()):
            is_hosts = all(isinstance(a, Unknown) and a.path for a in facts.value(use.node))
            if is_hosts and use.node.role == "function" and use.node.parent:
                yield from _timer(facts, use.node.parent, name)
    timeline = Timeline.of(facts)
    for step in timeline.doing("listens"):
        given = arguments(step.node)
        if len(given) > 1 and _is_no_function(facts, given[1]):
            yield _not_a_callback(given[1], step.name)
        elif step.waits and (len(given) == 1 or timeline.later(step.node)):
            advice = "Write `await new Promise((resolve) => bot.once(event, resolve))`."
            message = f"`{step.name}` does not wait for the event. {advice}"
            yield Report(step.node, message, severity=None if len(given) == 1 else "warning")
    for step in timeline.calling(("bot.pathfinder.setGoal",)):
        given = arguments(step.node)
        is_goal = len(given) == 1 and present(facts.value(given[0]))
        later = timeline.later(step.node)
        # An action that needs the bot to have arrived is reported as a missing wait.
        is_settled = any(each.verb in ("waits", None) or each.name in NEAR for each in later)
        if step.waits and is_goal and not is_settled:
            message = f"`{step.name}` returns at once. To wait for the walk, await `goto` instead."
            yield Report(step.node, message, severity="warning")


def _timer(facts: Facts, call: Node, name: str) -> Iterator[Report]:
    given, parent = arguments(call), outermost(call).parent
    is_awaited = parent is not None and parent.type == "await_expression"
    is_delay = len(given) == 1 and given[0].type not in ("arrow_function", "function_expression")
    if is_awaited and name == "setTimeout":
        message = f"`setTimeout` gives no promise. Write `await {_SLEEP.format('ms')}`."
        fix = replacing(call, _SLEEP.format(given[0].text)) if is_delay else None
        yield Report(call, message, fix, is_sure=is_delay and _is_no_function(facts, given[0]))
    elif given and _is_no_function(facts, given[0]):
        yield _not_a_callback(given[0], name)


def _is_no_function(facts: Facts, node: Node) -> bool:
    kinds = {kind_of(atom) for atom in present(facts.value(node))}
    return bool(kinds) and kinds.isdisjoint((None, "function"))


def _not_a_callback(given: Node, receiver: str) -> Report:
    return Report(given, f"`{receiver}` takes a function here, to call later. Write `() => ...`.")
