"""Tests of a name that nothing in the game passes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator

from analyzer.game.data import GameData
from analyzer.nodes import arguments, operator, property_name, string_value
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.tree import Node
from analyzer.values.atoms import meaning_of, present, shape_of
from analyzer.values.consumers import is_alternative
from analyzer.values.facts import Facts
from analyzer.values.operators import EQUALITIES

_TESTS: dict[str, tuple[str, Callable[[str, str], bool]]] = {
    "includes": ("contains", str.__contains__),
    "startsWith": ("starts with", str.startswith),
    "endsWith": ("ends with", str.endswith),
}
_LABELS = ("displayName", "mobType", "objectType")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A name is tested for a part that no name in the game has, or a label is taken for a name.

    No block's name contains "tree", and `displayName` is "Oak Log" where `name` is "oak_log".
    One of several alternatives, or a test that only excludes, is a warning.

    Bad:
    ```js
    async function chop(bot) {
      const log = bot.findBlock({ matching: (block) => block.name.includes("tree") });
      if (log) await mineBlock(bot, log.name, 1);
    }
    ```

    Good:
    ```js
    async function chop(bot) {
      const log = bot.findBlock({ matching: (block) => block.name.endsWith("_log") });
      if (log) await mineBlock(bot, log.name, 1);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for call in facts.methods(*_TESTS):
        yield from _parts(facts, game, call)
    for node in facts.source.of_type("binary_expression"):
        if operator(node) in EQUALITIES and property_name(node["left"]) in _LABELS:
            yield from _labels(facts, game, node)


def _parts(facts: Facts, game: GameData, call: Node) -> Iterator[Report]:
    tables: dict[str | None, tuple[str, Collection[str]]] = {
        "BlockName": ("block", game.blocks),
        "ItemName": ("item", game.items),
        "EntityName": ("entity", game.entities),
    }
    owners = present(facts.value(call["function"]["object"]))
    table = tables.get(meaning_of(owners[0])) if len(owners) == 1 else None
    verb, passes = _TESTS[call["function"]["property"].text]
    for argument in arguments(call)[:1]:
        part = string_value(argument)
        if table and part and not any(passes(name, part) for name in table[1]):
            message = f"No {table[0]}'s name {verb} {quoted(part)} in Minecraft {game.version}."
            yield _report(call, argument, f"{message} Test for a part that the names have.")


def _labels(facts: Facts, game: GameData, comparison: Node) -> Iterator[Report]:
    label, name = comparison["left"], string_value(comparison["right"]) or ""
    shapes = {shape_of(atom) for atom in present(facts.value(label["object"]))}
    is_name = name in game.items or name in game.blocks or name in game.entities
    if is_name and shapes and shapes <= {"Item", "Block", "PaletteBlock", "Entity"}:
        message = f"`{property_name(label)}` has capitals, so it never equals {quoted(name)}."
        yield _report(comparison, comparison["right"], f"{message} Compare the `.name`.")


def _report(test: Node, literal: Node, message: str) -> Report:
    negated = test.parent if test.parent and "!" in test.parent.tokens else None
    is_mild = negated or is_alternative(test) or test.tokens[:1] in (("!=",), ("!==",))
    return Report(literal, message, severity="warning" if is_mild else None)
