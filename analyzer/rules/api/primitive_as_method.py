"""Primitives called on the bot."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.rules.api.probes import is_assigned_anywhere, lenience
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import present, shape_of
from analyzer.values.facts import Facts


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """A primitive is called as a method of `bot`.

    Primitives are plain functions that take the bot first, so the call throws a `TypeError`.
    The fix moves `bot` into the arguments.

    Bad:
    ```js
    async function gatherSand(bot) {
      await bot.mineBlock("sand", 4);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for use in facts.uses:
        name, access = use.parameter.name, use.site.whole
        if use.site.kind != "member" or use.indirect or name not in facts.host.primitives:
            continue
        owners = present(use.value)
        if [shape_of(atom) for atom in owners] != ["Bot"]:
            continue
        is_probed = lenience(facts, access, name) == "probe"
        if not is_probed and not is_assigned_anywhere(facts, owners[0], name):
            message = f"`{name}` is a function, not a method of `bot`. Write `{name}(bot, ...)`."
            yield Report(access, message, _as_function(facts, access, name))


def _as_function(facts: Facts, access: Node, name: str) -> Fix | None:
    call = access.parent
    listed = call.field("arguments") if call and access.role == "function" else None
    if listed is None or listed.type != "arguments":
        return None
    if facts.entry.scopes.scope_at(access).lookup(name):
        return None
    edits = [Edit(access.start, access.end, name)]
    first = listed.children[:1]
    if not any(shape_of(atom) == "Bot" for each in first for atom in facts.value(each)):
        bot = access["object"].text + ", " * len(first)
        edits.append(Edit(listed.start + 1, listed.start + 1, bot))
    return Fix(f"Call `{name}` as a function", tuple(edits))
