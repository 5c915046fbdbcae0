"""All that the agent carries from one iteration to the next. It is stored after each."""

from __future__ import annotations

from dataclasses import dataclass, field

from analyzer.library import ChangeSet
from psn_tools.agent.concepts.contracts import Contract, Step
from psn_tools.agent.concepts.operators import Proposal
from psn_tools.agent.concepts.tasks import Progress, Task
from sandbox.runs import State
from sandbox.world import Case


@dataclass(frozen=True)
class Sample:
    """One real call of a skill, for calibration."""

    held: dict[str, int]
    gained: dict[str, int]
    batches: int
    success: bool


@dataclass(frozen=True)
class Success:
    """A situation in which a skill succeeded, which is now one of its tests."""

    case: Case
    gains: dict[str, int]


@dataclass(frozen=True)
class Outcome:
    skills: tuple[str, ...]
    success: bool


@dataclass
class Probation:
    """A refactor that can still be taken back."""

    key: str
    summary: str
    changes: ChangeSet
    inverse: ChangeSet
    affected: tuple[str, ...]
    before: list[bool]
    after: list[bool] = field(default_factory=list)


@dataclass
class Memory:
    progress: Progress = field(default_factory=Progress)
    milestones: list[str] = field(default_factory=list)
    first_starts: dict[str, State] = field(default_factory=dict)
    """How each mastered task began when it first succeeded."""
    solutions: dict[str, Step] = field(default_factory=dict)
    """The call that solved each task for which no effect leads the planner to a skill."""
    failures: dict[str, list[str]] = field(default_factory=dict)
    """The latest feedback, by task."""
    requested: list[Task] = field(default_factory=list)
    """The tasks that the user added or asked to have tried again. They come first."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """What the user said in overruling a judgment, by task."""

    contracts: dict[str, Contract] = field(default_factory=dict)
    samples: dict[str, list[Sample]] = field(default_factory=dict)
    proposals: dict[str, list[Proposal]] = field(default_factory=dict)
    successes: dict[str, list[Success]] = field(default_factory=dict)
    unproven: list[str] = field(default_factory=list)
    """The skills whose present code has not been through a rehearsal."""

    outcomes: list[Outcome] = field(default_factory=list)
    since_refactoring: list[str] = field(default_factory=list)
    """The skill behind each success since the last look for refactors."""
    probations: list[Probation] = field(default_factory=list)
    refused_refactors: list[str] = field(default_factory=list)

    def reopen(self, task: str) -> None:
        """Forget how a task has gone, so that it is tried as if it were new."""
        progress = self.progress
        tables = (progress.mastered, progress.failures, self.first_starts, self.solutions)
        for table in (*tables, self.failures):
            table.pop(task, None)
