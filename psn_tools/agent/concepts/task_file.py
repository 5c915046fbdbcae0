"""A user's own curriculum, from TOML."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analyzer.errors import PsnError, did_you_mean
from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.tasks import Progress, Task
from psn_tools.libraries.inputs import read_toml
from psn_tools.text.validation import describe_invalid
from sandbox.jobs.goals import Kind
from sandbox.runs import State

_Counts = dict[str, Annotated[int, Field(ge=1)]]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: Annotated[str, Field(min_length=1)]
    gain: bool = False
    inventory: _Counts = {}
    achievement: _Counts = {}
    vital: _Counts = {}
    nearby: _Counts = {}
    equipment: list[str] = []
    placed: _Counts = {}
    dug: _Counts = {}
    killed: _Counts = {}
    stored: _Counts = {}
    taken: _Counts = {}
    moved: _Counts = {}

    def goal(self) -> tuple[Condition, ...]:
        tables = vars(self) | {"equipment": dict.fromkeys(self.equipment, 1)}
        return tuple(
            Condition((name,), count, kind)
            for kind in get_args(Kind)
            for name, count in tables[kind].items()
        )


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: Annotated[list[_Entry], Field(min_length=1)]


@dataclass(frozen=True)
class TaskList:
    """Gives its tasks in order, and passes over one that has failed `attempts` times."""

    tasks: tuple[Task, ...]
    attempts: int

    def next_task(self, state: State, progress: Progress) -> Task | None:
        open_tasks = (task for task in self.tasks if task.text not in progress.mastered)
        return next(
            (t for t in open_tasks if progress.failures.get(t.text, 0) < self.attempts), None
        )


def read_tasks(file: Path, domain: Domain) -> tuple[Task, ...]:
    try:
        entries = _File.model_validate(read_toml(file)).task
    except ValidationError as error:
        raise PsnError(f"{file}: {describe_invalid(error)}") from None
    tasks = tuple(Task(entry.text, entry.goal(), entry.gain) for entry in entries)
    for number, task in enumerate(tasks, 1):
        if any(task.text == earlier.text for earlier in tasks[: number - 1]):
            raise PsnError(f"{file}: task {number} has the same text as an earlier one")
        for condition in task.goal:
            require_known(condition, domain, f"{file}: task {number}")
    return tasks


def require_known(condition: Condition, domain: Domain, where: str) -> None:
    if problem := unknown_name(condition, domain):
        raise PsnError(f"{where}: {problem}")


def unknown_name(condition: Condition, domain: Domain) -> str:
    """The complaint about a name that the game does not have, or else nothing."""
    known = domain.names(condition.kind)
    for name in condition.names:
        if name not in known:
            hint = did_you_mean(name, known)
            return f"the game has no {name!r} for `{condition.kind}`{hint}"
    return ""
