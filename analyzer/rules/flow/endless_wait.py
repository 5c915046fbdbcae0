"""Waits for a promise that nothing settles."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTIONS, arguments, parameters
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill awaits a `new Promise` that is neither resolved nor rejected.

    Returning from the promise's function does not settle it, so the skill never goes on.

    Bad:
    ```js
    async function pause(bot) {
      await new Promise((resolve) => setTimeout(() => bot.chat("Rested."), 500));
    }
    ```

    Good:
    ```js
    async function pause(bot) {
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    ```
    """
    for node in facts.source.of_type("new_expression"):
        if node["constructor"].text == "Promise" and consumer(node).role == "awaited":
            executors = [each for each in arguments(node)[:1] if each.type in FUNCTIONS]
            if executors and not _may_settle(facts, executors[0]):
                message = "Nothing resolves this promise, so the wait never ends. Call `resolve`."
                yield Report(node["constructor"], message)


def _may_settle(facts: Facts, executor: Node) -> bool:
    settlers = [facts.entry.scopes.binding(each.target) for each in parameters(executor)]
    if any(binding is None or binding.references for binding in settlers):
        return True
    return any(node.type == "throw_statement" for node in executor.walk())
