"""The game's list of items, asked what the bot holds."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import operator, outermost, property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Hosted, meaning_of, shape_of
from analyzer.values.consumers import Consumer, consumers
from analyzer.values.facts import Facts

_GETTING = ("crafts", "mines", "smelts", "kills", "takes", "explores")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """`mcData` is asked whether the bot has an item.

    It lists every item of the game, so the answer is always yes: the second choice is never taken,
    and the item is never fetched. Testing for a name that some version may lack is fine.

    Bad:
    ```js
    async function holdAxe(bot) {
      const axe = mcData.itemsByName.iron_axe || mcData.itemsByName.stone_axe;
      await bot.equip(axe.id, "hand");
    }
    ```

    Good:
    ```js
    async function holdAxe(bot) {
      const axe = ["iron_axe", "stone_axe"].map((name) => bot.inventory.findInventoryItem(name));
      if (axe[0] || axe[1]) await bot.equip(axe[0] || axe[1], "hand");
    }
    ```
    """
    for site in facts.sites:
        name = _row(facts, site.whole) if site.kind == "lookup" else None
        if name is None:
            continue
        owner = site.whole.parent
        row = owner if owner and property_name(owner) == "id" else site.whole
        if any(_takes_for_held(facts, name, each) for each in consumers(facts.entry.scopes, row)):
            message = (
                f"`{site.receiver}` lists every item of the game, so it always has {quoted(name)}."
                f" Ask the inventory: `bot.inventory.findInventoryItem({quoted(name)})`."
            )
            yield Report(site.whole, message)


def _row(facts: Facts, node: Node) -> str | None:
    """The item, if the expression is always its row or its id."""
    match facts.value(node):
        case (Hosted(subject=name) as row,) if name:
            return name if shape_of(row) == "ItemData" or meaning_of(row) == "ItemId" else None
    return None


def _takes_for_held(facts: Facts, name: str, reader: Consumer) -> bool:
    parent = reader.node.parent
    if parent is None or _row(facts, reader.node) != name:
        return False
    if reader.role == "fallback":
        other = _row(facts, parent["right"])
        return other not in (None, name) and _is_handled(facts, name)
    is_denied = parent.type == "unary_expression" and operator(parent) == "!"
    test = outermost(parent if is_denied else reader.node)
    branch = test.parent if test.role == "condition" else None
    dead = branch.field("consequence" if is_denied else "alternative") if branch else None
    steps = Timeline.of(facts).within(dead) if dead else []
    return any(step.verb in (*_GETTING, "equips") or step.is_opaque for step in steps)


def _is_handled(facts: Facts, name: str) -> bool:
    """The choice is used as something held, and is not just a name to look for."""
    steps = Timeline.of(facts).doing("equips", "places", "drops", "stores", "smelts")
    return any(name in step.things for step in steps)
