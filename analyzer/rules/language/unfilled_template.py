"""Templates in the wrong quotes."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A string in plain quotes holds a `${...}`, which only backticks fill in.

    The text goes out as it is written.

    Bad:
    ```js
    async function gatherSand(bot, count) {
      await mineBlock(bot, "sand", count);
      bot.chat("Mined ${count} sand.");
    }
    ```

    Good:
    ```js
    async function gatherSand(bot, count) {
      await mineBlock(bot, "sand", count);
      bot.chat(`Mined ${count} sand.`);
    }
    ```
    """
    for literal in facts.source.of_type("string") if "${" in facts.source.code else ():
        inside, closer, _ = literal.text.partition("${")[2].partition("}")
        if inside and closer:
            yield Report(literal, "`${...}` is not filled in between quotes. Use backticks.")
