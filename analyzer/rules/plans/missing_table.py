"""Large recipes without a crafting table."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import TABLES
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.things import things
from analyzer.values.atoms import truth
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A recipe that needs a crafting table is looked up, or crafted, without one.

    `bot.recipesFor` then finds nothing, whatever the bot holds, and `bot.craft` throws. Neither
    looks for a table by itself. Trying without a table and then with one is fine.

    Bad:
    ```js
    async function canMakeChest(bot) {
      return bot.recipesFor(mcData.itemsByName.chest.id, null, 1, null).length > 0;
    }
    ```

    Good:
    ```js
    async function canMakeChest(bot) {
      const table = bot.findBlock({ matching: mcData.blocksByName.crafting_table.id });
      return bot.recipesFor(mcData.itemsByName.chest.id, null, 1, table).length > 0;
    }
    ```
    """
    game = facts.host.game
    calls = [call for call in facts.calls.values() if call.name in TABLES and not call.spreads]
    tables = {call: call.argument(TABLES[call.name]) for call in calls}
    bare = [c for c, table in tables.items() if table is None or truth(facts.value(table)) is False]
    for call in bare:
        names = things(facts, call.argument(0))
        recipes = [each for name in names for each in game.recipes.get(name, ())] if game else []
        others = (c for c in calls if c.name == call.name and c not in bare)
        is_retried = any(things(facts, each.argument(0)) == names for each in others)
        if recipes and all(each.needs_table for each in recipes) and not is_retried:
            message = (
                f"{quoted(min(names))} needs a crafting table, and `{call.name}` is given none."
                " Pass the table's Block as `craftingTable`."
            )
            yield Report(call.node, message)
