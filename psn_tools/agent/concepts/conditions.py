"""Statements about the state or a run's deeds: goals, and what a skill needs and brings about."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from sandbox.deeds import Deeds
from sandbox.jobs.goals import ANY, Goal, Kind, StateKind, levels_of
from sandbox.runs import State

ACCUMULATING: tuple[Kind, ...] = ("inventory", "achievement")
"""The kinds that an effect adds to. For the other kinds, an effect sets the level."""
_NO_DEEDS = Deeds()


@dataclass(frozen=True)
class Condition(Goal):
    """At least `count` of the named things, taken together."""

    kind: Kind = "inventory"

    @property
    def is_about_deeds(self) -> bool:
        """Whether the condition asks what a run did, and not what the state is."""
        return self.kind not in get_args(StateKind)

    def level(self, state: State, deeds: Deeds = _NO_DEEDS) -> float:
        return self.among(levels_of(state, self.kind, deeds))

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
    """Whether each batch uses up `count`.

    If not, `count` will do for any amount, as a tool does.
    """


@dataclass(frozen=True)
class Effect(Condition):
    """What one batch of a skill brings about."""

    parameter: str | None = None
    """The parameter that says which of the names. With one, no names stands for any."""


def gains(before: State, after: State) -> dict[str, int]:
    """The items of which `after` has more, and how many more."""
    changes = ((name, n - before.inventory.get(name, 0)) for name, n in after.inventory.items())
    return {name: change for name, change in changes if change > 0}


def listed(conditions: Iterable[Condition]) -> str:
    return ", ".join(map(str, conditions))
