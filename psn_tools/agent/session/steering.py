"""The changes that a user makes to the tasks of a run that has begun."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.task_file import read_tasks
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.store.checkpoint import Checkpoint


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
    said = [f"{verb} {', '.join(map(repr, texts))}" for verb, texts in edits.items() if texts]
    notify(f"{file} was edited, and the run follows it: {'; '.join(said) or 'a new order'}.")
    return tasks
