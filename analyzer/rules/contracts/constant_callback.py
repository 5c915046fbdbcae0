"""Callbacks whose answer never changes."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import arguments, is_async
from analyzer.rules.contracts.predicates import header, predicates
from analyzer.rules.rule import Report, rule
from analyzer.values.atoms import kind_of
from analyzer.values.facts import Facts
from analyzer.values.results import returned
from analyzer.values.standard import callback_result


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A callback that is asked yes or no returns nothing, or always returns a list.

    Without a `return` nothing ever matches. A list counts as true even when it is empty, so
    `exploreUntil` stops before its first step. Exploring with a callback that returns nothing
    may be meant to use up the time, and is a warning.
    A comparator for `sort` that gives yes or no is as useless.

    Bad:
    ```js
    async function seekSand(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, () => {
        return bot.findBlocks({ matching: mcData.blocksByName.sand.id, count: 4 });
      });
    }
    ```

    Good:
    ```js
    async function seekSand(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, () => {
        return bot.findBlocks({ matching: mcData.blocksByName.sand.id, count: 4 }).length >= 4;
      });
    }
    ```
    """
    for function, place, receiver in predicates(facts):
        kinds = {kind_of(atom) for atom in returned(facts.frame, function)}
        if kinds == {"array"}:
            message = f"This returns a list, which `{receiver}` takes for true even if it is empty."
            yield Report(header(place), f"{message} Test its `.length`.")
        elif kinds == {"void"} and not is_async(function):
            message = f"This returns nothing, so `{receiver}` never finds a match. Add a `return`."
            yield Report(
                header(place), message, None, "warning" if receiver == "exploreUntil" else None
            )
    for call in facts.methods("sort", "toSorted"):
        for given in arguments(call)[:1]:
            if {kind_of(atom) for atom in callback_result(facts.frame, given)} == {"boolean"}:
                message = "This never gives a negative number, so `sort` does not order the list."
                yield Report(header(given), f"{message} Return a difference, such as `a - b`.")
