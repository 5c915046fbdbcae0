"""Results of functions that have none."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.values.atoms import Value, kind_of
from analyzer.values.consumers import Consumer, consumer, consumers
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The result of a function that returns nothing is used.

    It is always `undefined`, so a test of it always fails and reading from it throws. Code that
    copes with a missing result is a warning. Returning the result is fine.

    Bad:
    ```js
    async function makeTorches(bot) {
      const made = await craftItem(bot, "torch", 1);
      if (!made) throw new Error("No torches");
    }
    ```

    Good:
    ```js
    async function makeTorches(bot) {
      await craftItem(bot, "torch", 1);
      if (!bot.inventory.count(mcData.itemsByName.torch.id)) throw new Error("No torches");
    }
    ```
    """
    for node, call in facts.calls.items():
        role, passed = consumer(node)
        result = passed.parent if role == "awaited" and passed.parent else node
        if consumer(result).role in ("dropped", "returned") or not _is_void(facts.value(result)):
            continue
        readers = [
            reader
            for reader in consumers(facts.entry.scopes, result)
            if reader.role in ("tested", "fallback", "operand", "owner", "argument")
            and _is_void(facts.value(reader.node))
        ]
        if readers and not _is_statement_like(readers[0]):
            message = (
                f"`{call.name}` returns nothing, so its result is always undefined."
                " Check its effect instead, in the inventory or the world."
            )
            is_harmful = any(_is_harmful(facts, reader) for reader in readers)
            yield Report(node, message, severity=None if is_harmful else "warning")


def _is_void(value: Value) -> bool:
    return bool(value) and all(kind_of(atom) == "void" for atom in value)


def _is_statement_like(reader: Consumer) -> bool:
    """Whether only a call's effect is wanted, as in `resolve(bot.chat(text))`."""
    parent = reader.node.parent
    if reader.node.type == "identifier" or parent is None:
        return False
    return reader.role == "argument" or (
        reader.role == "fallback" and consumer(parent).role == "dropped"
    )


def _is_harmful(facts: Facts, reader: Consumer) -> bool:
    parent = reader.node.parent
    tests = facts.control.conditions(reader.node)
    if parent is None or any(facts.frame.holds(condition) is False for condition in tests):
        return False
    if reader.role == "operand":
        return parent.type == "augmented_assignment_expression" or parent.tokens[0] in "<=>=+-*/"
    if reader.role == "argument":
        return any(use.node is reader.node and use.needs_value for use in facts.uses)
    if reader.role == "owner":
        return parent.field("optional_chain") is None
    return reader.role == "tested" and "&&" not in parent.tokens
