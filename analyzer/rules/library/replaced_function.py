"""Functions that another declaration silently takes the place of."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.linkers import UNKNOWN
from analyzer.nodes import FUNCTION_DECLARATIONS, same_code
from analyzer.program import Definition, HostGlobal
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A top-level function is replaced by a different one of the same name.

    Voyager joins all entries into one scope, with its primitives last, and the last declaration
    wins. The code that was tested is then not the code that runs. Identical copies are fine.
    An assignment to a primitive, or to another entry's function, replaces it for every skill.

    Bad:
    ```js
    async function craftItem(bot, name) {
      await bot.craft(bot.recipesFor(mcData.itemsByName[name].id)[0]);
    }
    ```

    Good:
    ```js
    async function craftByHand(bot, name) {
      await bot.craft(bot.recipesFor(mcData.itemsByName[name].id)[0]);
    }
    ```
    """
    yield from _overwritten(facts)
    for name, binding in facts.entry.scopes.top.bindings.items():
        is_shared = facts.program.exports(facts.entry).get(name) is binding
        winner = (
            facts.program.lookup(name, facts.entry)
            if is_shared
            else Definition(facts.entry, binding)
        )
        for declared in binding.declarations:
            function = declared.parent
            if function is None or function.type not in FUNCTION_DECLARATIONS:
                continue
            if replacer := _replacer(facts, function, winner):
                message = f"This `{name}` never runs: {replacer} replaces it."
                advice = "Rename one of the two, or remove this one."
                if _may_be_loaded_apart(facts, winner):
                    message = f"If your host loads the files together, t{message[1:]}"
                    yield Report(declared, f"{message} {advice}", severity="warning")
                else:
                    yield Report(declared, f"{message} {advice}")


def _may_be_loaded_apart(facts: Facts, winner: Definition | HostGlobal | None) -> bool:
    is_elsewhere = isinstance(winner, Definition) and winner.entry is not facts.entry
    return is_elsewhere and facts.program.settings.linking == UNKNOWN


def _overwritten(facts: Facts) -> Iterator[Report]:
    for name, uses in () if facts.entry.is_module else facts.entry.scopes.free.items():
        for use in (each for each in uses if each.writes):
            meaning = facts.program.lookup(name, facts.entry)
            binding = meaning.binding if isinstance(meaning, Definition) else None
            if name in facts.host.primitives or (binding and binding.kind == "function"):
                message = f"This replaces the function `{name}` for every skill."
                yield Report(use.node, f"{message} Declare a variable with another name.")


def _replacer(facts: Facts, function: Node, winner: Definition | HostGlobal | None) -> str | None:
    if isinstance(winner, HostGlobal):
        return "the host's primitive of that name"
    other = winner.binding.function if winner and winner.binding else None
    if winner is None or other is None or other is function:
        return None
    if same_code(other, function):
        return None
    where = "further down" if winner.entry is facts.entry else f"in `{winner.entry.name}`"
    return f"a different one {where}"
