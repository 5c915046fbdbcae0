"""Tasks, how the agent has fared with them, and the curricula that choose among them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Protocol

from psn_tools.agent.concepts.conditions import ACCUMULATING, Condition
from sandbox.runs import State


@dataclass(frozen=True)
class Task:
    text: str
    """The task in words, which also identifies it."""
    goal: tuple[Condition, ...] = ()
    """The conditions that must all hold. Without any, a model judges the outcome."""
    gain: bool = False
    """Whether items and achievements count on top of those at the start."""

    @property
    def needs_own_skill(self) -> bool:
        """Whether the task's words say more than its goal can, so that no chain of skills will
        do."""
        return not self.goal or any(each.is_about_deeds for each in self.goal)

    def goal_from(self, start: State) -> tuple[Condition, ...]:
        """The levels to reach."""
        return tuple(
            replace(each, count=each.count + int(each.level(start)))
            if self.gain and each.kind in ACCUMULATING
            else each
            for each in self.goal
        )


@dataclass
class Progress:
    mastered: dict[str, Task] = field(default_factory=dict)
    """The tasks that have succeeded once, by their text, in that order."""
    failures: dict[str, int] = field(default_factory=dict)
    """How often each task has failed since it last succeeded."""
    last: Task | None = None
    tried: dict[str, Task] = field(default_factory=dict)

    def note(self, task: Task, success: bool) -> None:
        self.last = self.tried[task.text] = task
        if success:
            self.mastered.setdefault(task.text, task)
            self.failures.pop(task.text, None)
        else:
            self.failures[task.text] = self.failures.get(task.text, 0) + 1


class Curriculum(Protocol):
    def next_task(self, state: State, progress: Progress) -> Task | None:
        """The next task, or None at the end.

        A curriculum keeps no state, so that a run can resume.
        """
