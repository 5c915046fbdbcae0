"""Values used although they were found missing."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.nodes import enclosing_function, operator, outermost, property_name
from analyzer.rules.rule import Report, rule
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.atoms import kind_of, present
from analyzer.values.consumers import consumer
from analyzer.values.control import split
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS
from analyzer.values.narrowing import involved
from analyzer.values.operators import EQUALITIES

_NOTHING = ("null", "undefined")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A variable is used after the branch that found it missing, and is still missing.

    The branch crafts or places the thing, but the variable keeps the null that it held. Reading
    a member of it, or handing it to Mineflayer, throws just when the branch was needed.

    Bad:
    ```js
    async function holdAxe(bot) {
      const axe = bot.inventory.findInventoryItem("stone_axe");
      if (!axe) await craftItem(bot, "stone_axe", 1);
      await bot.equip(axe, "hand");
    }
    ```

    Good:
    ```js
    async function holdAxe(bot) {
      let axe = bot.inventory.findInventoryItem("stone_axe");
      if (!axe) {
        await craftItem(bot, "stone_axe", 1);
        axe = bot.inventory.findInventoryItem("stone_axe");
      }
      await bot.equip(axe, "hand");
    }
    ```
    """
    for branch in facts.source.of_type("if_statement"):
        for outcome in (True, False):
            for name in _found_missing(branch["condition"], outcome):
                binding = facts.entry.scopes.binding(name)
                read = _first_failure(facts, binding, branch, outcome) if binding else None
                if read is not None:
                    message = (
                        f"`{name.text}` is still null here whenever the test before found it"
                        " missing. Assign it again in that branch, or return from it."
                    )
                    yield Report(read, message)


def _found_missing(test: Node, outcome: bool) -> Iterator[Node]:
    """The variables whose absence is enough for the test to have this outcome."""
    for part, holds in split(test, not outcome):
        if part.type == "identifier" and holds:
            yield part
        elif part.type == "binary_expression" and operator(part) in EQUALITIES:
            is_absence = part["right"].type in _NOTHING and holds == (operator(part)[0] == "!")
            if is_absence and part["left"].type == "identifier":
                yield part["left"]


def _first_failure(facts: Facts, binding: Binding, branch: Node, outcome: bool) -> Node | None:
    taken = branch.field("consequence" if outcome else "alternative")
    home = enclosing_function(branch)
    if taken is None or branch.parent is None or _is_written_elsewhere(binding, home):
        return None
    reach = taken if facts.control.exits(taken) else _rest_of(facts, branch)
    for use in binding.references:
        node = use.node
        if node.index < taken.index or not reach.contains(node) or not _follows(node, taken):
            continue
        if use.writes:
            return None
        is_here = enclosing_function(node) is home
        if (
            is_here
            and _fails_on_null(facts, node)
            and not _is_shielded(facts, binding, node, taken)
        ):
            return node
    return None


def _follows(node: Node, taken: Node) -> bool:
    """Whether a node is in a branch or after it, and not in the other arm of an `if` around it."""
    shared = next(each for each in (taken, *taken.ancestors()) if each.contains(node))
    return shared is taken or shared.type != "if_statement"


def _is_written_elsewhere(binding: Binding, home: Node | None) -> bool:
    return any(u.writes and enclosing_function(u.node) is not home for u in binding.references)


def _rest_of(facts: Facts, branch: Node) -> Node:
    """The widest statement that control runs on through after the branch."""
    node = branch
    while (parent := node.parent) and parent.type in (
        "statement_block",
        "else_clause",
        "if_statement",
    ):
        node = parent
        if facts.control.exits(node):
            break
    return node


def _fails_on_null(facts: Facts, read: Node) -> bool:
    role, node = consumer(read)
    if node is not outermost(read) or node.parent is None:
        return False
    kinds = {kind_of(atom) for atom in present(facts.value(read))}
    if kinds & {"number", "string", "boolean"}:
        return False  # It may have been found zero or empty, and not missing.
    if role == "owner":
        is_spared = node.parent.type == "spread_element" or node.parent.field("optional_chain")
        return not is_spared and property_name(node.parent) not in STANDARD_MEMBERS["number"]
    takers = (use for use in facts.uses if use.node is read and use.needs_value)
    return any(use.parameter.type != types.Basic("number") for use in takers)


def _is_shielded(facts: Facts, binding: Binding, read: Node, taken: Node) -> bool:
    """A later test looks at the variable, or at something that the branch has set."""
    test = taken.parent["condition"] if taken.parent else taken
    for later, _ in facts.control.conditions(read):
        if later.index < test.stop:
            continue
        for each in involved(facts.inference, later):
            if each is binding or any(u.writes and taken.contains(u.node) for u in each.references):
                return True
    return False
