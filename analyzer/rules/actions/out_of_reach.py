"""Things that are handled from afar."""

from __future__ import annotations

import math
from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import NEAR, REACH, SEARCH_RADIUS, STANDS_FOR_ARGUMENT
from analyzer.hosts.types import Slot
from analyzer.nodes import enclosing_function
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import block_offset, function_of, number, source
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.calls import Call
from analyzer.values.control import Condition
from analyzer.values.facts import Facts

_IN_PLACE = ("equips", "looks", "waits", "explores", "stops", "eats", "drops", "closes", "listens")
_WIDE = 16
_MEASURES = ("istance", "canDigBlock", "canSeeBlock")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """Something that was found far and wide is dug, opened or hit without walking to it.

    Mineflayer's own actions do not walk, and the server ignores what is more than six blocks off.
    A goal whose range is larger than that leaves the bot too far off as well.
    It is a warning where the search is within 16 or has no radius, or a caller may have walked.

    Bad:
    ```js
    async function pickMelon(bot) {
      const melon = bot.findBlock({ matching: mcData.blocksByName.melon.id, maxDistance: 32 });
      if (melon) await bot.dig(melon);
    }
    ```

    Good:
    ```js
    async function pickMelon(bot) {
      const melon = bot.findBlock({ matching: mcData.blocksByName.melon.id, maxDistance: 32 });
      if (!melon) return;
      await bot.pathfinder.goto(new GoalLookAtBlock(melon.position, bot.world));
      await bot.dig(melon);
    }
    ```
    """
    for step in Timeline.of(facts).calling(NEAR) if facts.host.game else ():
        target = step.argument(NEAR[step.name])
        if target:
            yield from _found_afar(facts, step, target)
            yield from _stopped_short(facts, step, target)


def _found_afar(facts: Facts, step: Step, target: Node) -> Iterator[Report]:
    search = _search(facts, target)
    radius = _radius(facts, search) if search else _distance(facts, target)
    if radius is None or radius <= REACH or _may_be_near(facts, step):
        return
    where = "at any distance" if radius == math.inf else f"up to {radius:.0f} blocks away"
    message = (
        f"`{step.name}` does not walk, and this may be {where}. Go there first, with"
        " `await bot.pathfinder.goto(new GoalNear(x, y, z, 2))`."
    )
    is_skill = enclosing_function(step.node) is facts.entry.main
    is_sure = search is None or (is_skill and _WIDE < radius < math.inf)
    yield Report(target, message, severity=None if is_sure else "warning")


def _distance(facts: Facts, block: Node) -> float | None:
    """To the nearest side of a block at a fixed offset, from the bot's eyes."""
    offset = block_offset(facts, block)
    return math.hypot(offset[0], offset[1] - 1, offset[2]) - 1 if offset else None


def _stopped_short(facts: Facts, step: Step, target: Node) -> Iterator[Report]:
    """The last walk ended as soon as the bot was within a range that is beyond its reach."""
    earlier = (
        each for each in Timeline.of(facts).earlier(step.node) if each[0].verb not in _IN_PLACE
    )
    walk, is_sure = next(earlier, (None, False))
    made = source(facts, walk.given("where")) if walk and is_sure and walk.verb == "moves" else None
    goal = facts.calls.get(made) if made and target.text in made.text else None
    given = (
        next((a for i, a in enumerate(goal.arguments) if _is_range(goal, i)), None)
        if goal
        else None
    )
    if given and (number(facts, given) or 0) > REACH and not _is_measured(facts, step):
        yield Report(given, f"The walk ends this far off, out of reach for `{step.name}`. Pass 2.")


def _is_range(goal: Call, index: int) -> bool:
    expected = goal.expected(index)
    return expected is not None and expected.name == "range"


def _search(facts: Facts, target: Node | None) -> Call | None:
    made = source(facts, target)
    call = facts.calls.get(made) if made else None
    if call and call.name in STANDS_FOR_ARGUMENT:
        made = source(facts, call.argument(0))
        call = facts.calls.get(made) if made else None
    return call if call and call.name in SEARCH_RADIUS else None


def _radius(facts: Facts, search: Call) -> float | None:
    """How far a search looks, or None if that cannot be told."""
    options = search.argument(0)
    if options is None:
        return SEARCH_RADIUS[search.name]
    if predicate := function_of(facts, options):
        return _radius_of_predicate(facts, predicate)
    if options.type != "object" or any(n.type == "spread_element" for n in options.children):
        return None
    given = search.given(Slot(0, "maxDistance"))
    is_sifted = search.given(Slot(0, "useExtraInfo")) or search.given(Slot(0, "point"))
    return None if is_sifted else number(facts, given) if given else SEARCH_RADIUS[search.name]


def _radius_of_predicate(facts: Facts, predicate: Node) -> float | None:
    for node in predicate.walk():
        match comparison(facts, Condition(node, True)):
            case (subject, "<" | "<=", limit) if "distanceTo" in subject.text:
                return limit
    is_plain = all(node.type != "call_expression" for node in predicate.walk())
    return math.inf if is_plain and "position" not in predicate.text else None


def _may_be_near(facts: Facts, action: Step) -> bool:
    """The bot may have walked, or the code has measured the distance."""
    for step, _ in Timeline.of(facts).earlier(action.node):
        is_still = step.verb in _IN_PLACE or (step.name in NEAR and step.verb != "places")
        if not is_still:
            return True
    return _is_measured(facts, action)


def _is_measured(facts: Facts, action: Step) -> bool:
    for test, _ in facts.control.conditions(action.node):
        parts = (source(facts, each) for each in test.walk() if each.type == "identifier")
        texts = [test.text, *(each.text for each in parts if each and not _search(facts, each))]
        if any(word in text for text in texts for word in _MEASURES):
            return True
    return False
