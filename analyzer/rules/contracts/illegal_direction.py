"""Directions in which the bot cannot explore."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.steps.sources import is_position
from analyzer.values.atoms import Atom, Fraction, Hosted, Record, derived, number_of
from analyzer.values.facts import Facts

_ADVICE = (
    "Each component must be -1, 0 or 1, and not all 0: write `new Vec3(1, 0, 1)`, or pick with"
    " `Math.random() < 0.5 ? -1 : 1`."
)


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The direction of `exploreUntil` has a component other than -1, 0 or 1, or is all zeros.

    The call throws whenever its callback finds nothing at once, which is just when it is needed.

    Bad:
    ```js
    async function seekCow(bot) {
      const heading = new Vec3(Math.random() * 2 - 1, 0, 1);
      await exploreUntil(bot, heading, 60, () => bot.nearestEntity((e) => e.name === "cow"));
    }
    ```

    Good:
    ```js
    async function seekCow(bot) {
      const heading = new Vec3(Math.random() < 0.5 ? -1 : 1, 0, 1);
      await exploreUntil(bot, heading, 60, () => bot.nearestEntity((e) => e.name === "cow"));
    }
    ```
    """
    for use in facts.uses_of("Direction"):
        if not use.indirect and is_position(facts, use.node):
            message = f"`{use.site.receiver}` throws, as this is a position, not a direction."
            yield Report(use.node, f"{message} {_ADVICE}")
        for vector in (atom for atom in use.value if atom.sure):
            for culprit, fault in _faults(vector):
                if use.indirect and culprit.via is None:
                    continue
                place = use.passed_at(culprit) if use.indirect else use.written_at(vector)
                yield Report(place, f"`{use.site.receiver}` throws, as {fault}. {_ADVICE}")


def _faults(vector: Atom) -> Iterator[tuple[Atom, str]]:
    parts = vector.parts if isinstance(vector, Hosted) else ()
    if isinstance(vector, Record):
        parts = tuple(vector.fields.get(axis, ()) for axis in "xyz")
    atoms = [atom for part in parts for atom in derived(part, vector)]
    for atom in atoms:
        if atom.sure and isinstance(atom, Fraction):
            yield atom, "a component of this direction is not a whole number"
        elif atom.sure and number_of(atom) not in (None, -1, 0, 1):
            verb = "is" if len(atoms) == 3 else "can be"
            yield atom, f"a component of this direction {verb} {number_of(atom)}"
    if len(atoms) == 3 and all(parts) and all(number_of(atom) == 0 for atom in atoms):
        yield next((atom for atom in atoms if atom.via), vector), "this direction is all zeros"
