"""Numbers in the wrong unit, or for the wrong axis."""

from __future__ import annotations

import re
from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import HOTBAR, RANGES
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import usage
from analyzer.steps.sources import number, source
from analyzer.tree import Node
from analyzer.values.calls import Call
from analyzer.values.facts import Facts

_TICK_MS = 50


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A number is outside what the function takes: degrees for radians, or a count below 1.

    Milliseconds for ticks or seconds are legal, and so a warning. A height that is given for `z`,
    as in `new GoalXZ(spot.x, spot.y, spot.z)`, is reported here too. So are, for a primitive,
    coordinates where it takes offsets, and seconds where it takes milliseconds.

    Bad:
    ```js
    async function lookDown(bot) {
      await bot.look(0, -90);
    }
    ```

    Good:
    ```js
    async function lookDown(bot) {
      await bot.look(0, -Math.PI / 2);
    }
    ```
    """
    for call in facts.calls.values():
        if call.effect is None or not call.arguments:
            continue
        for index, limits in RANGES.get(call.name, {}).items() if facts.host.game else ():
            given = call.argument(index)
            value = number(facts, given)
            if (
                given
                and limits is HOTBAR
                and property_name(source(facts, given) or given) == "slot"
            ):
                yield Report(given, f"An item's `slot` counts the whole window. {limits.advice}")
            if given and value is not None and not limits.low <= value <= limits.high:
                message = f"{value:g} is out of range for `{call.name}`. {limits.advice}"
                yield Report(given, message, severity=None if limits.is_strict else "warning")
        count = call.given(call.role.count) if call.role and call.verb != "waits" else None
        value = number(facts, count) if count else None
        if count and value is not None and value <= 0 and f"{value:g}" != _default_count(call):
            yield Report(count, f"The count of `{call.name}` is {value:g}. Pass 1 or more.")
        if call.name in facts.host.primitives:
            yield from _by_parameter_names(facts, call)
        if call.node.type == "new_expression":
            yield from _axes(call)


def _default_count(call: Call) -> str | None:
    """It may be a number such as -1, which stands for all."""
    expected = call.expected(call.role.count.index) if call.role and call.role.count else None
    return expected.default if expected else None


def _by_parameter_names(facts: Facts, call: Call) -> Iterator[Report]:
    pairs = ((call.expected(index), call.argument(index)) for index in range(call.count))
    given = {expected.name: node for expected, node in pairs if expected and node}
    least, reach, pause = (
        number(facts, given.get(name)) for name in ("min_distance", "range", "milliseconds")
    )
    if least and reach and least > reach:
        message = f"This stays {least:g} away from what it seeks only within {reach:g}."
        yield Report(given["min_distance"], f"{message} Call it as {usage(call)}.")
    if pause and pause < _TICK_MS and "seconds" in _words_of(facts):
        message = f"`{call.name}` takes milliseconds, so this is less than a tick."
        yield Report(given["milliseconds"], f"{message} For seconds, pass {1000 * pause:g}.")
    offsets = [given[name] for name in ("dx", "dy", "dz") if name in given]
    if sum(_is_a_coordinate(facts, each) for each in offsets) > 1:
        message = f"`{call.name}` takes offsets from the bot, but these are coordinates."
        yield Report(offsets[0], f"{message} `bot.blockAt(position)` takes a place in the world.")


def _words_of(facts: Facts) -> list[str]:
    texts = (*facts.source.comments, *facts.source.of_type("string_fragment"))
    return [word for each in texts for word in re.findall(r"[a-z]+", each.text.lower())]


def _is_a_coordinate(facts: Facts, given: Node) -> bool:
    """It reads one axis of a position, and so is no difference of two."""
    axes = [each for each in given.walk() if property_name(each) in ("x", "y", "z")]
    point = source(facts, axes[0]["object"]) if len(axes) == 1 else None
    names = {property_name(each) for each in point.walk()} if point else set()
    return "minus" not in names and not names.isdisjoint(("position", "getPosition"))


def _axes(call: Call) -> Iterator[Report]:
    for index, given in enumerate(call.arguments if call.name.startswith("Goal") else ()):
        expected, axis = call.expected(index), property_name(given)
        if expected and {expected.name, axis} in ({"x", "y"}, {"y", "z"}):
            message = f"`{call.name}` takes `{expected.name}` here, but this is `{axis}`."
            yield Report(given, f"{message} Call it as {usage(call)}.")
