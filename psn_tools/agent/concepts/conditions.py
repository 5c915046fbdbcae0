"""Statements about the state or a run's deeds: goals, and what a skill needs and brings about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from sandbox.deeds import Deeds, Verb
from sandbox.runs import State

StateKind = Literal["inventory", "achievement", "vital", "nearby", "equipment"]
Kind = Literal[StateKind, Verb, "moved"]
DEED_VERBS: tuple[Verb, ...] = get_args(Verb)
ACCUMULATING: tuple[Kind, ...] = ("inventory", "achievement")
"""An effect adds to these. Of the other kinds, it sets the level."""
ANY = "any"
"""The name that stands for all blocks, mobs or items in a condition on deeds."""
_NO_DEEDS = Deeds()


@dataclass(frozen=True)
class Condition:
    """At least `count` of the named things, taken together."""

    names: tuple[str, ...]
    count: int = 1
    kind: Kind = "inventory"

    @property
    def is_about_deeds(self) -> bool:
        """Whether it asks what a run did, and not what the state is."""
        return self.kind not in get_args(StateKind)

    def level(self, state: State, deeds: Deeds = _NO_DEEDS) -> float:
        levels = levels_of(state, self.kind, deeds)
        names = levels if ANY in self.names else dict.fromkeys(self.names)
        return sum(levels.get(name, 0) for name in names)

    def holds(self, state: State, deeds: Deeds = _NO_DEEDS) -> bool:
        return self.level(state, deeds) >= self.count

    def __str__(self) -> str:
        what = "of any kind" if ANY in self.names else " or ".join(self.names)
        return {
            "inventory": f"{self.count} {what}",
            "achievement": f"{what} achieved" + (f" {self.count} times" if self.count > 1 else ""),
            "vital": f"{what} at {self.count} or more",
            "equipment": f"{what} equipped",
            "placed": f"{self.count} {what} placed and left standing",
            "stored": f"{self.count} {what} put into a container",
            "taken": f"{self.count} {what} taken from a container",
            "moved": f"{self.count} blocks {what}"
            + ("" if what == "walked" else " from the start, at the end"),
        }.get(self.kind, f"{self.count} {what} {self.kind}")


@dataclass(frozen=True)
class Precondition(Condition):
    consumed: bool = False
    """Each batch uses up `count`. Otherwise `count` will do for any amount, as with a tool."""


@dataclass(frozen=True)
class Effect(Condition):
    """What one batch of a skill brings about."""

    parameter: str | None = None
    """The parameter that says which of the names. With one, no names stands for any."""


def levels_of(state: State, kind: Kind, deeds: Deeds = _NO_DEEDS) -> Mapping[str, float]:
    if verb := next((each for each in DEED_VERBS if each == kind), None):
        return deeds.tally(verb)
    if kind == "moved":
        return deeds.movement()
    if kind == "equipment":
        return dict.fromkeys(state.equipment.values(), 1)
    tables: dict[Kind, Mapping[str, float]] = {
        "inventory": state.inventory,
        "achievement": state.achievements,
        "vital": state.vitals,
        "nearby": state.nearby,
    }
    return tables[kind]


def gains(before: State, after: State) -> dict[str, int]:
    """The items of which `after` has more, and how many more."""
    changes = ((name, n - before.inventory.get(name, 0)) for name, n in after.inventory.items())
    return {name: change for name, change in changes if change > 0}


def listed(conditions: Iterable[Condition]) -> str:
    return ", ".join(map(str, conditions))
