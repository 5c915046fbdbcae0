"""Top-level declarations that cannot share a scope."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.dependence import question
from analyzer.program import Program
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
    if not facts.host.linker.joins or facts.entry.is_module:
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
    first, own = _up_to_exclusive(facts.program, binding.name), facts.entry.name
    if is_exclusive:
        return f"`{first[0]}`" if first and first[0] != own else None
    return f"`{first[-1]}`" if first and own not in first else None


@question
def _up_to_exclusive(program: Program, name: str) -> list[str]:
    """The declarers of a name, up to the first that tolerates no other. Empty if none clash."""
    entries = [entry for entry in program.declarers(name) if not entry.outline.is_broken]
    for index, entry in enumerate(entries if len(entries) > 1 else ()):
        if name in entry.outline.lexical:
            return [each.name for each in entries[: index + 1]]
    return []
