"""Top-level declarations that cannot share a scope."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.scopes import Binding
from analyzer.values.facts import Facts

_EXCLUSIVE = ("let", "const", "class")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A top-level `let`, `const` or `class` has the name of another top-level declaration.

    On a host that joins all entries and primitives into one script that is a syntax error, and no
    skill loads at all.

    Bad:
    ```js
    const shoot = false;
    async function huntCow(bot) {
      if (!shoot) await killMob(bot, "cow");
    }
    ```

    Good:
    ```js
    async function huntCow(bot) {
      const fromAfar = false;
      if (!fromAfar) await killMob(bot, "cow");
    }
    ```
    """
    if not facts.host.linker.joins:
        return
    for name, binding in facts.entry.scopes.top.bindings.items():
        if rival := _rival(facts, binding):
            message = (
                f"`{name}` is also declared by {rival}, so the joined library is a syntax error."
                " Move it inside the function, or rename it."
            )
            yield Report(binding.declarations[0], message)


def _rival(facts: Facts, binding: Binding) -> str | None:
    """Who has already declared the name in a way that clashes: the host or an earlier entry."""
    is_exclusive = binding.kind in _EXCLUSIVE
    if is_exclusive and binding.name in facts.host.primitives:
        return "the host"
    for entry in facts.program.declarers(binding.name):
        if entry is facts.entry:
            break
        other = entry.scopes.top.bindings.get(binding.name)
        if other is not None and (is_exclusive or other.kind in _EXCLUSIVE):
            return f"`{entry.name}`"
    return None
