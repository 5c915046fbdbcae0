"""Assignments to constants."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.program import Definition
from analyzer.rules.rule import Report, rule
from analyzer.scopes import Binding
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """A `const` is assigned.

    The assignment throws a `TypeError`. The fix declares the variable with `let`. That is only
    suggested in a test, where `===` may be meant, and for a constant that other skills can see.

    Bad:
    ```js
    async function gatherSand(bot) {
      const trips = 0;
      while (trips < 3) {
        await mineBlock(bot, "sand", 4);
        trips++;
      }
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      let trips = 0;
      while (trips < 3) {
        await mineBlock(bot, "sand", 4);
        trips++;
      }
    }
    ```
    """
    for use in facts.entry.scopes.references.values():
        meaning = facts.program.resolve(facts.entry, use.node) if use.writes else None
        binding = meaning.binding if isinstance(meaning, Definition) else None
        if binding is not None and binding.kind == "const":
            message = f"`{use.name}` is a constant, so assigning it throws. Declare it with `let`."
            is_own = binding.scope.node.source is facts.source
            is_tested = consumer(use.node.parent or use.node).role in ("tested", "fallback")
            is_sure = not is_tested and binding.scope.kind != "entry"
            yield Report(use.node, message, _as_let(binding) if is_own else None, is_sure=is_sure)


def _as_let(binding: Binding) -> Fix:
    declaration = next(a for a in binding.declarations[0].ancestors() if "const" in a.tokens)
    source, first = declaration.source, declaration.children[0]
    start = source.data.index(b"const", declaration.start, first.start)
    for comment in source.comments:
        if comment.start <= start < comment.end:
            start = source.data.index(b"const", comment.end)
    return Fix("Declare it with `let`", (Edit(start, start + len("const"), "let"),))
