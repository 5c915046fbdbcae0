"""Steps that follow one that has only begun."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.handling import is_held_down
from analyzer.hosts.mineflayer.demands import GAPS
from analyzer.nodes import FUNCTIONS
from analyzer.rules.rule import Report, rule
from analyzer.steps.hand import in_hand
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.atoms import present, string_of, truth
from analyzer.values.facts import Facts

_FOLLOWERS = frozenset(name for gap in GAPS.values() for name in gap.followers)
_QUICK = ("equips", "looks", "smelts")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A call only starts something, and the next step needs it to have finished.

    `setGoal` returns before the first step is taken, `activateBlock` before a window is open, and
    `putInput` before anything is smelted. A control that is let go in the same tick moves nothing,
    and a bow shoots nothing. Several blows in one tick are a warning.

    Bad:
    ```js
    async function stepBack(bot) {
      bot.setControlState("back", true);
      bot.setControlState("back", false);
    }
    ```

    Good:
    ```js
    async function stepBack(bot) {
      bot.setControlState("back", true);
      await bot.waitForTicks(5);
      bot.setControlState("back", false);
    }
    ```
    """
    timeline = Timeline.of(facts)
    for follower in timeline.calling(_FOLLOWERS) if facts.host.game else ():
        yield from _too_soon(timeline, follower)
    for blow in timeline.calling(("bot.attack",)) if facts.host.game else ():
        if _is_in_a_flurry(blow):
            message = "These blows all fall in one tick, so only one hurts. Wait after each."
            yield Report(blow.node, message, severity="warning")


def _too_soon(timeline: Timeline, follower: Step) -> Iterator[Report]:
    has_paused = False
    for step, is_sure in timeline.earlier(follower.node):
        gap = GAPS.get(step.name)
        is_open = gap and is_sure and (gap.is_long or not has_paused)
        if gap and is_open and follower.name in gap.followers and _is_cut_short(step, follower):
            yield Report(step.node, f"`{step.name}` {gap.message}")
            return
        if step.waits and step.verb not in _QUICK:
            return
        has_paused = has_paused or step.waits


def _is_in_a_flurry(blow: Step) -> bool:
    """A counted loop hits the same target, and never waits."""
    homes = (a for a in blow.node.ancestors() if a.type == "for_statement" or a.type in FUNCTIONS)
    loop, given = next(homes, None), blow.argument(0)
    target = blow.facts.entry.scopes.binding(given) if given else None
    if loop is None or loop.type in FUNCTIONS or target is None or target.reassigned:
        return False
    is_same = not loop.contains(target.scope.node)
    return is_same and not any(step.waits for step in Timeline.of(blow.facts).within(loop))


def _is_cut_short(first: Step, follower: Step) -> bool:
    facts, given = first.facts, first.call.arguments if first.call else []
    if first.name == "bot.activateItem":
        held = in_hand(first).names
        game = facts.host.game
        return bool(game and held and all(is_held_down(game, name) for name in held))
    if not given or not present(facts.value(given[0])):
        return False
    conditions = facts.control.conditions(follower.node)
    if any(test.start > first.node.end for test, _ in conditions):
        return False  # The code has asked whether it is time.
    if first.name != "bot.setControlState":
        return True
    # A jump is queued, and so survives.
    is_pressed = len(given) == 2 and truth(facts.value(given[1]))
    if not is_pressed or {string_of(a) for a in facts.value(given[0])} & {"jump", "sneak", None}:
        return False
    undoing = follower.call.arguments if follower.call else []
    is_same = len(undoing) == 2 and undoing[0].text == given[0].text
    return not undoing or (is_same and truth(facts.value(undoing[1])) is False)
