"""Claims: the single things that a skill promises, each with its weaker readings."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sandbox.jobs.goals import Goal, GoalKind
from sandbox.runs import Run
from sandbox.world import World


@dataclass(frozen=True)
class Claim:
    """One thing that a skill promises."""

    goals: tuple[Goal, ...]
    """The goals of which any one keeps the claim. With none, no run can show that it is kept."""
    doubts: tuple[Goal, ...] = ()
    """Weaker readings. A run that meets one has neither kept the claim nor broken it."""
    is_counted: bool = False
    """Whether the words said how many."""
    stock: int | None = None
    """How many to end with, whatever the bot held at first. 0 leaves that to an argument."""
    wants_the_best: bool = False

    def is_kept_by(self, run: Run, world: World) -> bool:
        return any(goal.is_met_by(run, world) for goal in self.goals)

    def is_broken_by(self, run: Run, world: World) -> bool:
        return not any(goal.is_met_by(run, world) for goal in self.readings)

    @property
    def readings(self) -> tuple[Goal, ...]:
        return self.goals + self.doubts

    @property
    def names(self) -> set[str]:
        return {name for goal in self.goals or self.doubts for name in goal.names}

    def __str__(self) -> str:
        return " or ".join(map(str, self.goals or self.doubts[:1]))


def among(names: Iterable[str], known: Collection[str]) -> list[str]:
    return [name for name in names if name in known]


def goal_for(kind: GoalKind, names: Iterable[str], count: int) -> tuple[Goal, ...]:
    """A goal for these names, or no goal if there are none."""
    unique = tuple(dict.fromkeys(names))
    return (Goal(unique, count, kind),) if unique else ()
