"""Statements that never run."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTION_DECLARATIONS
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.control import BLOCKS, statements
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A statement can never run, because what stands before it always leaves.

    Often a `return` was meant to be inside a branch. Function declarations may stand anywhere.

    Bad:
    ```js
    async function makeGlass(bot) {
      await mineBlock(bot, "sand", 3);
      return;
      await smeltItem(bot, "sand", "coal", 3);
    }
    ```

    Good:
    ```js
    async function makeGlass(bot) {
      await mineBlock(bot, "sand", 3);
      await smeltItem(bot, "sand", "coal", 3);
    }
    ```
    """
    for block in facts.source.of_type(*BLOCKS):
        listed = statements(block)
        leaving = next((i for i, each in enumerate(listed[:-1]) if facts.control.exits(each)), None)
        if leaving is None or listed[leaving].type == "expression_statement":
            continue
        for statement in [each for each in listed[leaving + 1 :] if _does_anything(each)][:1]:
            message = (
                "This never runs, as the code before it always leaves. Move it up, or remove it."
            )
            yield Report(statement, message)


def _does_anything(statement: Node) -> bool:
    if statement.type == "variable_declaration":
        return any(declarator.field("value") for declarator in statement.children)
    return statement.type not in (*FUNCTION_DECLARATIONS, "empty_statement", "break_statement")
