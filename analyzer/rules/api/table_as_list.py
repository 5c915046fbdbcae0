"""Objects of the host that are read as lists, or by the wrong key."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import KEYED_BY
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS
from analyzer.values.members import OBJECT_MEMBERS


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """`bot.entities` or `bot.players` is used as an array, or an entity is looked up by its name.

    Both are plain objects: the first is keyed by the entities' numbers, the second by usernames.

    Bad:
    ```js
    async function countPigs(bot) {
      return bot.entities.filter((entity) => entity.name === "pig").length;
    }
    ```

    Good:
    ```js
    async function countPigs(bot) {
      return Object.values(bot.entities).filter((entity) => entity.name === "pig").length;
    }
    ```
    """
    for use in facts.uses:
        table = use.site.receiver
        for name, atom in use.names() if use.site.kind == "lookup" and table in KEYED_BY else ():
            what = f"`{table}` is an object keyed by {KEYED_BY[table]}"
            if name in STANDARD_MEMBERS["array"]:
                message = f"{what}, not an array. Write `Object.values({table}).{name}`."
                yield Report(use.passed_at(atom), message)
            elif KEYED_BY[table] == "numbers" and not (name.isdigit() or name in OBJECT_MEMBERS):
                search = f"bot.nearestEntity((entity) => entity.name === {quoted(name)})"
                yield Report(use.passed_at(atom), f"{what}, not by names. Write `{search}`.")
