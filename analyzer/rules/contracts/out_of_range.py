"""Numbers in the wrong unit, or for the wrong axis."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import HOTBAR, RANGES
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import usage
from analyzer.steps.sources import number, source
from analyzer.values.calls import Call
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A number is outside what the function takes: degrees for radians, or a count below 1.

    Milliseconds for ticks or seconds are legal, and so a warning. A height that is given for `z`,
    as in `new GoalXZ(spot.x, spot.y, spot.z)`, is reported here too.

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
        if count and (value := number(facts, count)) is not None and value <= 0:
            yield Report(count, f"The count of `{call.name}` is {value:g}. Pass 1 or more.")
        if call.node.type == "new_expression":
            yield from _axes(call)


def _axes(call: Call) -> Iterator[Report]:
    for index, given in enumerate(call.arguments if call.name.startswith("Goal") else ()):
        expected, axis = call.expected(index), property_name(given)
        if expected and {expected.name, axis} in ({"x", "y"}, {"y", "z"}):
            message = f"`{call.name}` takes `{expected.name}` here, but this is `{axis}`."
            yield Report(given, f"{message} Call it as {usage(call)}.")
