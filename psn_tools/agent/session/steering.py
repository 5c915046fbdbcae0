"""The changes that a user makes to the tasks and judgments of a run that has begun."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from analyzer.errors import PsnError
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.memory import Memory
from psn_tools.agent.concepts.task_file import read_tasks
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.store.checkpoint import Checkpoint
from psn_tools.agent.store.reading import read_run
from psn_tools.agent.store.records import Iteration
from psn_tools.agent.store.writing import RunWriter


def current_tasks(
    file: Path, checkpoint: Checkpoint, domain: Domain, notify: Callable[[str], None]
) -> tuple[Task, ...]:
    """The tasks of the file as it is now. A task whose goal was edited starts afresh."""
    known = checkpoint.tasks
    if known and not file.exists():
        notify(f"{file} is gone, so the run goes on with the tasks that it last read there.")
        return known
    tasks = read_tasks(file, domain)
    if not known or tasks == known:
        return tasks
    old, new = ({task.text: task for task in each} for each in (known, tasks))
    edits = {
        "added": [text for text in new if text not in old],
        "changed": [text for text in new if old.get(text, new[text]) != new[text]],
        "removed": [text for text in old if text not in new],
    }
    mastered = checkpoint.memory.progress.mastered
    for text, task in new.items():
        if text in edits["changed"] or mastered.get(text, task) != task:
            checkpoint.memory.reopen(text)
    checkpoint.memory.requested = [new.get(t.text, t) for t in checkpoint.memory.requested]
    said = [f"{verb} {', '.join(map(repr, texts))}" for verb, texts in edits.items() if texts]
    notify(f"{file} was edited, and the run follows it: {'; '.join(said) or 'a new order'}.")
    return tasks


def add_task(run: Path, text: str) -> None:
    """Put a task in words before all others."""
    if not text.strip():
        raise PsnError("the task has no text")
    with _opened(run) as (writer, checkpoint):
        if _known_task(checkpoint, text):
            raise PsnError(f"{run} already has the task {text!r}; use --retry")
        checkpoint.memory.requested.append(Task(text))
        writer.amend(checkpoint)


def retry_task(run: Path, number: int) -> str:
    """Have the task of an iteration tried next, with all its attempts. Gives its text."""
    with _opened(run) as (writer, checkpoint):
        text, memory = _iteration(run, number).task, checkpoint.memory
        if (task := _known_task(checkpoint, text)) is None:
            raise PsnError(f"{run} did not record the goal of {text!r}; use --add or --tasks")
        memory.progress.mastered.pop(text, None)
        memory.progress.failures.pop(text, None)
        _request(memory, task)
        writer.amend(checkpoint)
    return text


def overrule(run: Path, number: int, success: bool, reason: str) -> str:
    """Replace the judgment of an iteration, and all that followed from it for its task."""
    with _opened(run) as (writer, checkpoint):
        log, memory = _iteration(run, number), checkpoint.memory
        task = _known_task(checkpoint, log.task) or Task(log.task)
        was_judged = "judge" in log.usage or task == memory.progress.tried.get(task.text)
        if task.goal or not log.ran or not was_judged:
            raise PsnError(f"iteration {number} was not judged: it had a goal, or nothing ran")
        if log.success == success:
            raise PsnError(f"iteration {number} is {'done' if success else 'failed'} already")
        remark = f"the user says it was {'done' if success else 'not done'}: {reason}".strip(": ")
        memory.remarks.setdefault(task.text, []).append(remark)
        skill = log.steps[-1].partition("(")[0]
        if success:
            memory.progress.mastered[task.text] = task
            memory.progress.failures.pop(task.text, None)
            memory.failures.pop(task.text, None)
        else:
            memory.reopen(task.text)
            memory.failures[task.text] = [remark]
            memory.successes.pop(skill, None)
            _request(memory, task)
        if not log.fault:
            checkpoint = _recounted(checkpoint, skill, 1 if success else -1)
        ruling = replace(log, success=success, feedback=remark, fault=None, overruled=reason)
        writer.amend(checkpoint, ruling)
    return task.text


@contextmanager
def _opened(run: Path) -> Iterator[tuple[RunWriter, Checkpoint]]:
    with closing(RunWriter(run, read_run(run).options)) as writer:
        assert writer.checkpoint is not None
        yield writer, writer.checkpoint


def _iteration(run: Path, number: int) -> Iteration:
    iterations = read_run(run).iterations
    if not 1 <= number <= len(iterations) or not iterations[number - 1].task:
        raise PsnError(f"{run} has no iteration {number} with a task; it holds {len(iterations)}")
    return iterations[number - 1]


def _known_task(checkpoint: Checkpoint, text: str) -> Task | None:
    memory, progress = checkpoint.memory, checkpoint.memory.progress
    past = (*progress.tried.values(), *progress.mastered.values(), progress.last)
    tasks = (*checkpoint.tasks, *memory.requested, *past)
    return next((task for task in tasks if task and task.text == text), None)


def _request(memory: Memory, task: Task) -> None:
    memory.requested = [task, *(each for each in memory.requested if each.text != task.text)]


def _recounted(checkpoint: Checkpoint, skill: str, change: int) -> Checkpoint:
    skills = tuple(
        replace(s, successes=min(max(s.successes + change, 0), s.runs)) if s.name == skill else s
        for s in checkpoint.skills
    )
    return replace(checkpoint, skills=skills)
