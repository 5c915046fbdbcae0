"""Code that cannot be loaded."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The code is not valid JavaScript.

    An engine refuses the whole entry. On a host that joins all entries into one script, that
    stops every other skill too. Nothing else is checked in the entry until it parses. A body must
    also keep its structure when its host rewrites it, as Mindcraft does.

    Bad:
    ```js
    async function chopTrees(bot) {
      ["oak_log", "birch_log"].forEach((log) => { await mineBlock(bot, log, 1); });
    }
    ```

    Good:
    ```js
    async function chopTrees(bot) {
      for (const log of ["oak_log", "birch_log"]) await mineBlock(bot, log, 1);
    }
    ```
    """
    for problem in facts.source.problems:
        yield Report((problem.start, problem.end), f"Syntax error: {problem.message}.")
    if facts.host.staging and (breakage := facts.host.staging.breakage(facts.source)):
        yield Report(*breakage)
