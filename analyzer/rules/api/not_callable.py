"""Calls of what is no function."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import KEYED_BY
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, replacing, rule
from analyzer.rules.wording import code, describe
from analyzer.tree import Node
from analyzer.values.atoms import Api, kind_of, present
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """Something that is not a function is called, or a class is called without `new`.

    Either throws a `TypeError`. The fix adds `new`.

    Bad:
    ```js
    async function climb(bot) {
      await bot.pathfinder.goto(GoalY(80));
    }
    ```

    Good:
    ```js
    async function climb(bot) {
      await bot.pathfinder.goto(new GoalY(80));
    }
    ```
    """
    for node in facts.source.of_type("call_expression"):
        callee, call = node["function"], facts.calls.get(node)
        if call is None and not _is_of_table(facts, callee):
            atoms = present(facts.value(callee))
            if atoms and all(kind_of(a) not in (None, "function", "void") for a in atoms):
                message = f"{code(callee)} is {describe(atoms[0])}, not a function."
                yield Report(callee, f"{message} Use it without calling it.")
        elif (
            call
            and isinstance(call.target, Api)
            and all(s.constructs for s in call.target.signatures)
        ):
            is_plain = callee.type == "identifier"
            fix = replacing(callee, f"new {callee.text}") if is_plain else None
            yield Report(callee, f"`{call.name}` is a class. Write `new {call.name}(...)`.", fix)


def _is_of_table(facts: Facts, callee: Node) -> bool:
    """Whether a callee is an array's method on a table, which another rule reports."""
    is_of_array = property_name(callee) in STANDARD_MEMBERS["array"]
    return is_of_array and any(s.whole is callee and s.receiver in KEYED_BY for s in facts.sites)
