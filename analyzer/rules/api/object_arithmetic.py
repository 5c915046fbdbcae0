"""Sums of what is no number."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import arguments, operator
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import not_a_number
from analyzer.tree import Node
from analyzer.values.atoms import is_never_number, kind_of, present
from analyzer.values.facts import Facts

_SIGNS = frozenset({"+", "-", "*", "/", "%"})
_MATH = ("abs", "ceil", "floor", "max", "min", "round", "sign", "sqrt")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A Vec3, an Item, a list or a function is used in arithmetic.

    The result is `NaN`, or with `+` a string. Vectors have `plus`, `minus`, `offset` and `scaled`.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 8 - bot.inventory.findInventoryItem("sand"));
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 8 - (bot.inventory.findInventoryItem("sand")?.count ?? 0));
    }
    ```
    """
    for operands in _calculations(facts):
        for operand in operands:
            if is_never_number(value := facts.value(operand)):
                yield Report(operand, not_a_number(present(value)[0]))
                break


def _calculations(facts: Facts) -> Iterator[list[Node]]:
    for node in facts.source.of_type("binary_expression"):
        sign = operator(node)
        if sign in _SIGNS and (
            sign != "+" or not any(_may_be_text(facts, n) for n in node.children)
        ):
            yield node.children
    for call in facts.methods(*_MATH):
        if call["function"]["object"].text == "Math":
            yield arguments(call)


def _may_be_text(facts: Facts, operand: Node) -> bool:
    return any(kind_of(atom) in (None, "string") for atom in facts.value(operand))
