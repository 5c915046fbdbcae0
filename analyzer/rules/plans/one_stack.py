"""One slot taken for the whole amount."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.nodes import arguments
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import is_of_shape, number, sources
from analyzer.steps.things import only, things
from analyzer.tree import Node
from analyzer.values.atoms import shape_of
from analyzer.values.control import Condition
from analyzer.values.facts import Facts, once
from analyzer.values.members import elements


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """The `count` of one slot, or the number of slots, is taken for how many there are.

    A search gives the first stack only. Buckets and tools lie one to a slot, so their count is
    always 1, and no stack is larger than 64.

    Bad:
    ```js
    async function hasTwoSaddles(bot) {
      const saddle = bot.inventory.findInventoryItem("saddle");
      return saddle !== null && saddle.count >= 2;
    }
    ```

    Good:
    ```js
    async function hasTwoSaddles(bot) {
      return bot.inventory.count(mcData.itemsByName.saddle.id) >= 2;
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for read in facts.accesses("length"):
        if _counts_stacks(facts, game, read):
            message = "This counts slots, and one slot may hold them all. Add up each `count`."
            yield Report(read, message)
    for read in facts.accesses("count"):
        if not _is_first_stack(facts, read["object"]):
            continue
        names = things(facts, read["object"])
        sizes = [game.items[name].stack_size for name in names if name in game.items]
        if sizes and _wants_more(facts, read, max(sizes)):
            message = (
                f"This counts one slot, which holds at most {max(sizes)} {quoted(min(names))}."
                " Add up the slots, as `count(id)` and `containerCount(id)` do."
            )
            yield Report(read, message)


def _counts_stacks(facts: Facts, game: GameData, length: Node) -> bool:
    listed = length["object"]
    if {shape_of(atom) for atom in elements(facts.value(listed))} != {"Item"}:
        return False
    item = game.items.get(only(things(facts, listed)) or "")
    return item is not None and item.stack_size > 1 and _wants_more(facts, length, 2)


def _is_first_stack(facts: Facts, item: Node) -> bool:
    """Whether an item was picked from the slots, and is not each of them in turn."""
    binding = facts.entry.scopes.binding(item)
    holder = binding.declarations[0].parent if binding and binding.declarations else None
    is_picked = binding is None or (holder is not None and holder.type == "variable_declarator")
    return is_picked and is_of_shape(facts, item, "Item")


def _wants_more(facts: Facts, read: Node, size: int) -> bool:
    return _demands(facts, facts.source.root).get(read, 0) > size


@once
def _demands(facts: Facts, _: Node) -> dict[Node, float]:
    """The largest number that each expression is held against: in a test, or in `Math.min`."""
    pairs: list[tuple[Node, float]] = []
    for node in facts.source.of_type("binary_expression"):
        if compared := comparison(facts, Condition(node, True)):
            subject, sign, limit = compared
            pairs.append((subject, limit + (sign in (">", "<="))))
    for given in map(arguments, facts.methods("min")):
        limit = max((number(facts, each) or 0 for each in given), default=0)
        pairs += [(each, limit) for each in given]
    pairs.sort(key=lambda pair: pair[1])
    return {read: limit for subject, limit in pairs for read in sources(facts, subject)}
