"""Objects that give one key two values."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import key_name
from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An object gives the same key two different values.

    Only the last one counts.

    Bad:
    ```js
    async function store(bot) {
      await depositItemIntoChest(bot, new Vec3(0, 64, 0), { sand: 4, dirt: 2, sand: 1 });
    }
    ```

    Good:
    ```js
    async function store(bot) {
      await depositItemIntoChest(bot, new Vec3(0, 64, 0), { sand: 5, dirt: 2 });
    }
    ```
    """
    for literal in facts.source.of_type("object"):
        written: dict[str, str] = {}
        for pair in (child for child in literal.children if child.type == "pair"):
            name, value = key_name(pair["key"]), pair["value"].text
            if name is not None and written.setdefault(name, value) != value:
                yield Report(
                    pair["key"], f"This replaces the `{name}` before it. Keep one of them."
                )
