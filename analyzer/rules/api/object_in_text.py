"""Objects that are put in a message."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.steps.sources import is_of_shape
from analyzer.values.facts import Facts

_NAMED = ("Item", "Block", "Entity", "ItemData", "BlockData")


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """An Item, a Block or an Entity is put in a template.

    It has no text of its own, and reads "[object Object]". A Vec3 has, and is fine.

    Bad:
    ```js
    async function describeHand(bot) {
      return `I hold ${bot.heldItem}`;
    }
    ```

    Good:
    ```js
    async function describeHand(bot) {
      return `I hold ${bot.heldItem?.name}`;
    }
    ```
    """
    for part in facts.source.of_type("template_substitution"):
        inner = part.children[0]
        if inner.type != "binary_expression" and is_of_shape(facts, inner, *_NAMED):
            yield Report(inner, f'{code(inner)} reads "[object Object]". Write its `.name`.')
