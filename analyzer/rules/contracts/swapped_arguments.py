"""Arguments in each other's place."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code, usage
from analyzer.tree import Node
from analyzer.values.atoms import Api
from analyzer.values.facts import Facts

_EFFECTS = ("call_expression", "await_expression", "update_expression", "assignment_expression")


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """Two arguments are in each other's place.

    Each fits the other's parameter and not its own, or bears the other's name. The fix exchanges
    them, where the contract of a host's function leaves no doubt.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, 4, "sand");
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for call, indices in facts.swaps.items():
        first, second = (call.arguments[index - call.lacks_bot] for index in indices)
        edits = (
            Edit(first.start, first.end, second.text),
            Edit(second.start, second.end, first.text),
        )
        fix = Fix("Exchange them", edits) if isinstance(call.target, Api) else None
        message = f"{code(first)} and {code(second)} are swapped. The order is {usage(call)}."
        yield Report((first.start, second.end), message, fix, is_sure=_is_sure(first, second))


def _is_sure(first: Node, second: Node) -> bool:
    """Whether swapping is safe: the two are neighbours, and no effects change their order."""
    listed = first.parent.children if first.parent else []
    are_neighbours = listed.index(second) - listed.index(first) == 1
    has_effects = (any(n.type in _EFFECTS for n in each.walk()) for each in (first, second))
    are_literal = (each.type in ("number", "string") for each in (first, second))
    return are_neighbours and (any(are_literal) or not any(has_effects))
