"""Variables read before their declaration has run."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import enclosing_function, is_async
from analyzer.rules.rule import Report, rule
from analyzer.scopes import Reference
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A `let`, `const` or `class` is used before its declaration has run.

    That throws a `ReferenceError`, even if the host has a global of the same name: the local one
    hides it in the whole block.

    Bad:
    ```js
    async function holdAxe(bot) {
      await bot.equip(mcData.itemsByName.stone_axe.id, "hand");
      const mcData = require("minecraft-data")(bot.version);
    }
    ```

    Good:
    ```js
    async function holdAxe(bot) {
      const mcData = require("minecraft-data")(bot.version);
      await bot.equip(mcData.itemsByName.stone_axe.id, "hand");
    }
    ```
    """
    for name, binding in facts.entry.scopes.declared.items():
        if binding.kind not in ("let", "const", "class") or not binding.references:
            continue
        ready, home = _ready_at(name), binding.scope.function.node
        for use in binding.references:
            if use.node.start < ready and _is_early(facts, use, name, home, ready):
                message = (
                    f"`{binding.name}` is used before its declaration has run, which throws."
                    " Move the declaration up, or give it another name."
                )
                yield Report(use.node, message)


def _ready_at(name: Node) -> int:
    holder = next(a for a in name.ancestors() if not a.type.endswith("pattern"))
    if holder.type == "for_in_statement":
        return holder["right"].end
    return holder.end if holder.type == "variable_declarator" else name.end


def _is_early(facts: Facts, use: Reference, name: Node, home: Node, ready: int) -> bool:
    runner = use.scope.function.node
    if runner is home:
        return not _is_in_pattern(use.node, name)
    return any(
        isinstance(call.target, Closure)
        and call.target.node is runner
        and node.start < ready
        and enclosing_function(node) is home
        and not is_async(runner)
        and not facts.control.conditions(use.node)
        for node, call in facts.calls.items()
    )


def _is_in_pattern(use: Node, name: Node) -> bool:
    """Whether the use runs late enough: in a later default of the pattern, or a class field."""
    patterns = (a for a in name.ancestors() if a.type.endswith("pattern"))
    is_default = use.index > name.index and any(each.contains(use) for each in patterns)
    return is_default or any(a.type == "field_definition" for a in use.ancestors())
