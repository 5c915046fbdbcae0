"""Statements about the state: goals, and what a skill needs and brings about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from sandbox.runs import State

Kind = Literal["inventory", "achievement", "vital", "nearby", "equipment"]
ACCUMULATING: tuple[Kind, ...] = ("inventory", "achievement")
"""An effect adds to these. Of the other kinds, it sets the level."""


@dataclass(frozen=True)
class Condition:
    """At least `count` of the named things, taken together."""

    names: tuple[str, ...]
    count: int = 1
    kind: Kind = "inventory"

    def level(self, state: State) -> float:
        levels = levels_of(state, self.kind)
        return sum(levels.get(name, 0) for name in self.names)

    def holds(self, state: State) -> bool:
        return self.level(state) >= self.count

    def __str__(self) -> str:
        what = " or ".join(self.names)
        return {
            "inventory": f"{self.count} {what}",
            "achievement": f"{what} achieved" + (f" {self.count} times" if self.count > 1 else ""),
            "vital": f"{what} at {self.count} or more",
            "nearby": f"{self.count} {what} nearby",
            "equipment": f"{what} equipped",
        }[self.kind]


@dataclass(frozen=True)
class Precondition(Condition):
    consumed: bool = False
    """Each batch uses up `count`. Otherwise `count` will do for any amount, as with a tool."""


@dataclass(frozen=True)
class Effect(Condition):
    """What one batch brings about."""

    parameter: str | None = None
    """The parameter that says which of the names. With one, no names stands for any."""


def levels_of(state: State, kind: Kind) -> Mapping[str, float]:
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
    """The items of which there are more."""
    changes = ((name, n - before.inventory.get(name, 0)) for name, n in after.inventory.items())
    return {name: change for name, change in changes if change > 0}


def listed(conditions: Iterable[Condition]) -> str:
    return ", ".join(map(str, conditions))
