"""Comparisons that always come out the same."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.nodes import outermost
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import describe, describe_type, quoted
from analyzer.values.atoms import Atom, meaning_of, present
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts
from analyzer.values.fitting import fits
from analyzer.values.uses import Use

_STALE_TYPES = {"mob": '"hostile" or "animal"', "object": '"other"', "orb": '"other"'}


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A name, id or type from the game is compared with something that it can never equal.

    `block.type` is a number and `block.name` a string, and items and blocks are numbered apart.
    `entity.type === "mob"` is a warning: since 1.19 it holds for hardly any mob.

    Bad:
    ```js
    async function digSandBelow(bot) {
      const below = bot.blockAt(bot.entity.position.offset(0, -1, 0));
      if (below.type === "sand") await bot.dig(below);
    }
    ```

    Good:
    ```js
    async function digSandBelow(bot) {
      const below = bot.blockAt(bot.entity.position.offset(0, -1, 0));
      if (below.name === "sand") await bot.dig(below);
    }
    ```
    """
    for use in facts.uses:
        if use.site.kind != "comparison":
            continue
        expected, atoms = use.parameter.type, present(use.value)
        if all(fits(facts.host, atom, expected) is False for atom in atoms):
            is_one_of_several = consumer(use.site.whole).node is not outermost(use.site.whole)
            is_mild = is_one_of_several or consumer(use.site.whole).role == "fallback"
            for atom in [each for each in use.suspects if each in atoms and not use.indirect][:1]:
                if not _is_mirrored(use, atom):
                    yield Report(
                        use.node, _message(atom, expected), None, "warning" if is_mild else None
                    )
        elif isinstance(expected, types.Choice) and "hostile" in expected.values:
            yield from _stale_types(use)


def _is_mirrored(use: Use, atom: Atom) -> bool:
    """Where the host says what both sides are, the comparison is met twice."""
    return use.node.role == "left" and meaning_of(atom) is not None


def _message(atom: Atom, expected: types.Type) -> str:
    advice = "" if isinstance(expected, types.Choice) else " Compare `.name` with a name."
    return f"This is {describe(atom)}, so it never equals {describe_type(expected)}.{advice}"


def _stale_types(use: Use) -> Iterator[Report]:
    for name, atom in use.names():
        if name in _STALE_TYPES and len(use.value) == 1:
            message = (
                f"Hardly any entity has the type {quoted(name)} in this version of the game."
                f" Test for {_STALE_TYPES[name]}, or compare `entity.name`."
            )
            yield Report(use.written_at(atom), message, severity="warning")
