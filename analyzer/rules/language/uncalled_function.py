"""Functions that are named where a call is meant."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.values.atoms import kind_of
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A function is named as a statement, or awaited, but not called.

    Nothing happens.

    Bad:
    ```js
    async function eat(bot) {
      await bot.consume;
    }
    ```

    Good:
    ```js
    async function eat(bot) {
      await bot.consume();
    }
    ```
    """
    for node in facts.source.of_type("expression_statement", "await_expression"):
        named = node.children[0]
        if named.type not in ("identifier", "member_expression") or consumer(node).role == "tested":
            continue
        if {kind_of(atom) for atom in facts.value(named)} == {"function"}:
            yield Report(named, f"{code(named)} is never called here. Write `(...)` after it.")
