"""Keys that name no function."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """An entry declares no function named like its key.

    A model that is shown the key will call it, and find nothing of that name. The examples are
    of an entry with the key `gatherSand`.

    Bad:
    ```js
    async function main(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    key, main = facts.entry.name, facts.entry.main_binding
    if main is None:
        yield Report((0, 0), f"The entry declares no function. Write `async function {key}(bot)`.")
    elif main.name != key:
        message = f"The key `{key}` names no function; the entry's is `{main.name}`. Rename one."
        yield Report(main.declarations[-1], message)
