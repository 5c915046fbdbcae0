"""The curriculum: the milestones in turn, each split by its recipes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from analyzer.game.data import GameData
from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.tasks import Progress, Task
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.ways import Way
from sandbox.runs import State

PICKAXES = ("wooden_pickaxe", "stone_pickaxe", "iron_pickaxe", "diamond_pickaxe")
_VERBS = {"mine": "Mine", "hunt": "Hunt for", "craft": "Craft", "smelt": "Smelt"}


@dataclass(frozen=True)
class TechTree:
    game: GameData
    goals: Sequence[str]
    attempts: int

    def next_task(self, state: State, progress: Progress) -> Task | None:
        """The next task.

        One that keeps failing is passed over until the later ones have had a turn.
        """
        done = items_of(progress.mastered.values())
        if all(goal in done for goal in self.goals):
            return None
        supply = Supply(self.game, state.nearby, done)
        return min(
            (task for goal in self.goals for task in _split(supply, goal, done)),
            key=lambda task: progress.failures.get(task.text, 0) // self.attempts,
            default=None,
        )


def task_for(way: Way, count: int) -> Task:
    text = f"{_VERBS[way.method]} {count} {way.item.replace('_', ' ')}"
    return Task(text, (Condition((way.item,), count),), gain=True)


def items_of(tasks: Iterable[Task]) -> set[str]:
    return {name for task in tasks for each in task.goal for name in each.names}


def _split(supply: Supply, goal: str, done: set[str]) -> Iterator[Task]:
    """One task for each new thing on the way, for as much of it as the goal takes."""
    chain = supply.chain(goal, known=done)
    needed = Counter({goal: 1})
    for way in reversed(chain):
        batches = math.ceil(max(needed[way.item], 1) / way.yields)
        needed[way.item] = batches * way.yields
        for each in way.ingredients:
            needed[each.item] += each.count * math.ceil(batches / each.lasts)
    return (task_for(way, needed[way.item]) for way in chain)
