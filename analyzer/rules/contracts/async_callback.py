"""Async functions where a result is needed at once."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.nodes import is_async
from analyzer.rules.contracts.predicates import header, predicates
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import is_promise
from analyzer.values.control import own_nodes
from analyzer.values.facts import Facts
from analyzer.values.results import returned


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """An async function is passed where the result is used at once.

    Its result is a promise, which always counts as true: `exploreUntil` stops before its first
    step, and `findBlock` or `filter` accepts everything. The fix removes an `async` from a
    function that only looks.

    Bad:
    ```js
    async function seekCow(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, async () => {
        return bot.nearestEntity((entity) => entity.name === "cow");
      });
    }
    ```

    Good:
    ```js
    async function seekCow(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, () => {
        return bot.nearestEntity((entity) => entity.name === "cow");
      });
    }
    ```
    """
    for function, place, receiver in predicates(facts):
        if is_async(function) or is_promise(returned(facts.frame, function)):
            message = (
                f"`{receiver}` does not await its callback, so this one's promise always counts as"
                " true. Make it a plain function that only looks, and await actions outside it."
            )
            fix = _without_async(function) if place is function else None
            yield Report(header(place), message, fix, is_sure=_only_answers(facts, function))


def _only_answers(facts: Facts, function: Node) -> bool:
    """Whether the callback gives a result and does nothing but read the game."""
    inner = list(own_nodes(function))
    returns = (node.type == "return_statement" and node.children for node in inner)
    answers = function["body"].type != "statement_block" or any(returns)
    calls = (facts.calls[node] for node in inner if node in facts.calls)
    return answers and all(call.effect in ("pure", "reads") for call in calls)


def _without_async(function: Node) -> Fix | None:
    waits = any("await" in node.tokens for node in own_nodes(function))
    if waits or not function.text.startswith("async "):
        return None
    return Fix("Remove `async`", (Edit(function.start, function.start + len("async "), ""),))
