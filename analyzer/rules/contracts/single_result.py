"""Searches that are expected to give more than they were asked for."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import outermost, property_name
from analyzer.rules.rule import Report, rule
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import number
from analyzer.values.atoms import Items, Record
from analyzer.values.calls import Call
from analyzer.values.consumers import Consumer, consumers
from analyzer.values.control import Condition
from analyzer.values.facts import Facts

_OVER_ALL = ("filter", "sort", "forEach", "find", "reduce", "slice")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """`findBlocks` is expected to give more positions than its `count`, which is 1 unless given.

    A test for more never passes. A loop or a filter over the one position is a warning.

    Bad:
    ```js
    async function hasGrove(bot) {
      return bot.findBlocks({ matching: mcData.blocksByName.oak_log.id }).length >= 5;
    }
    ```

    Good:
    ```js
    async function hasGrove(bot) {
      return bot.findBlocks({ matching: mcData.blocksByName.oak_log.id, count: 5 }).length >= 5;
    }
    ```
    """
    for node, call in facts.calls.items():
        most = _most(facts, call) if call.verb == "finds" else None
        if most is None or call.role is None:
            continue
        readers = consumers(facts.entry.scopes, node)
        wanted = max(_length_wanted(facts, reader) for reader in readers)
        gives = f"`{call.name}` gives at most {most:g} here"
        if wanted > most:
            yield Report(
                node, f"{gives}, but the code asks for {wanted:g}. Pass `count: {wanted:g}`."
            )
        elif call.given(call.role.count) is None and any(map(_goes_over_all, readers)):
            yield Report(node, f"{gives}, as it has no `count`. Pass one.", severity="warning")


def _most(facts: Facts, call: Call) -> float | None:
    slot = call.role.count if call.role else None
    options = call.argument(slot.index) if slot else None
    if slot is None or slot.key is None or options is None or options.type != "object":
        return None
    match facts.value(options), facts.value(call.node):
        case (Record(fields, exact=True),), (Items(),):
            return number(facts, call.given(slot)) if slot.key in fields else 1
    return None


def _length_wanted(facts: Facts, reader: Consumer) -> float:
    length = reader.node.parent
    test = outermost(length).parent if length and property_name(length) == "length" else None
    binding = facts.entry.scopes.binding(reader.node)
    if test is None or (
        binding and (binding.reassigned or f"{binding.name}.push" in facts.source.code)
    ):
        return 0
    match comparison(facts, Condition(test, True)):
        case (_, sign, limit):
            return limit + (sign in (">", "<="))
    return 0


def _goes_over_all(reader: Consumer) -> bool:
    parent = reader.node.parent
    return parent is not None and (
        parent.type == "for_in_statement" or property_name(parent) in _OVER_ALL
    )
