"""Counts in the place of `metadata`."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import usage
from analyzer.tree import Node
from analyzer.values.atoms import kind_of, number_of, present
from analyzer.values.facts import Facts

_AMOUNTS = ("count", "amount", "quantity", "num")


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """A count is passed where a function takes `metadata`.

    `toss`, `deposit`, `withdraw`, `putFuel` and `recipesFor` take it between the id and the count.
    Since 1.13 it is 0 for every item, so any other number matches nothing. The fix puts `null` in.

    Bad:
    ```js
    async function dropDirt(bot) {
      await bot.toss(mcData.itemsByName.dirt.id, 5);
    }
    ```

    Good:
    ```js
    async function dropDirt(bot) {
      await bot.toss(mcData.itemsByName.dirt.id, null, 5);
    }
    ```
    """
    for site in facts.sites:
        if site.parameter.name != "metadata" or site.kind != "argument" or site.is_skill:
            continue
        call = facts.calls.get(site.whole)
        if call and _is_amount(facts, site.node):
            following = call.expected(call.arguments.index(site.node) + 1)
            is_last = site.node is call.arguments[-1]
            is_count = is_last and following and "count" in following.name.lower()
            fix = Fix("Pass `null` first", (Edit(site.node.start, site.node.start, "null, "),))
            message = f"This is taken as `metadata`, which no item has. Call it as {usage(call)}"
            yield Report(site.node, f"{message}, with `null` there.", fix if is_count else None)


def _is_amount(facts: Facts, given: Node) -> bool:
    value = present(facts.value(given))
    if value and all(number_of(atom) for atom in value):
        return True
    may_be_number = bool(value) and all(kind_of(atom) in ("number", None) for atom in value)
    return may_be_number and any(word in given.text.lower() for word in _AMOUNTS)
