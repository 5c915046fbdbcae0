"""Reads a run, also while another process is learning into it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.store.checkpoint import Checkpoint
from psn_tools.agent.store.database import connect, decoded, explained, has_begun
from psn_tools.agent.store.records import Iteration, ModelCall, RunRecord, Version
from psn_tools.libraries.formats.run_folder import is_run, run_file
from sandbox.runs import Run

T = TypeVar("T")


def read_run(path: Path) -> RunRecord:
    with _snapshot(path) as database:
        options, checkpoint = _head(database)
        opening, *iterations = (record for _, record in _records(database, "iterations", Iteration))
        return RunRecord(
            options=options,
            library=Library.of(checkpoint.skills, checkpoint.host),
            contracts=checkpoint.memory.contracts,
            opening=opening,
            iterations=tuple(iterations),
            versions=tuple(record for _, record in _records(database, "versions", Version)),
            milestones=checkpoint.milestones,
            figures=checkpoint.figures,
        )


def read_checkpoint(path: Path) -> Checkpoint:
    with _snapshot(path) as database:
        return _head(database)[1]


def read_stored_options(path: Path) -> LearnOptions | None:
    """The options of the run at this path, or None if none has begun."""
    if not is_run(path):
        return None
    file = run_file(path)
    with explained(file), closing(connect(file)) as database:
        return _head(database)[0] if has_begun(database, file) else None


def read_calls(path: Path) -> list[tuple[int, ModelCall]]:
    """The run's model calls, each with the number of its iteration."""
    with _snapshot(path) as database:
        return _records(database, "calls", ModelCall)


def read_traces(path: Path) -> list[tuple[int, Run]]:
    with _snapshot(path) as database:
        return _records(database, "traces", Run)


@contextmanager
def _snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    file = run_file(path)
    if not is_run(path):
        raise PsnError(f"{path}: not a run of psn learn: there is no {file.name} in it")
    with explained(file), closing(connect(file)) as database:
        database.execute("BEGIN")
        if not has_begun(database, file):
            raise PsnError(f"{path}: the run was stopped before it stored anything")
        yield database


def _head(database: sqlite3.Connection) -> tuple[LearnOptions, Checkpoint]:
    ((options, checkpoint),) = database.execute("SELECT * FROM run")
    return decoded(LearnOptions, options), decoded(Checkpoint, checkpoint)


def _records(database: sqlite3.Connection, table: str, kind: type[T]) -> list[tuple[int, T]]:
    rows = database.execute(f"SELECT iteration, record FROM {table} ORDER BY rowid")
    return [(iteration, decoded(kind, record)) for iteration, record in rows]
