"""Adds iterations to a run, each whole or not at all."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import ADJUSTABLE, LearnOptions, spelled
from psn_tools.agent.store.checkpoint import Checkpoint
from psn_tools.agent.store.database import (
    connect,
    create_tables,
    decoded,
    encoded,
    explained,
    has_begun,
    upgrade,
)
from psn_tools.agent.store.records import Iteration, ModelCall, PaidReply, Version
from psn_tools.libraries.formats.run_folder import FILE_NAME
from psn_tools.libraries.transaction import Access, write_files
from sandbox.runs import Run

_LOCK_NAME = "run.lock"


class RunWriter:
    """Writes a run, and holds its lock until it is closed or its process dies."""

    def __init__(self, folder: Path, options: LearnOptions) -> None:
        _require_room(folder)
        self._is_new_folder = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        self._file, self._options = folder / FILE_NAME, options
        self._database: sqlite3.Connection | None = None
        self._lock = FileLock(folder / _LOCK_NAME)
        self.checkpoint: Checkpoint | None = None
        """The checkpoint as it was when the run was opened. None for a new run."""
        self.iterations = 0
        self.access: Access | None = None
        """The permissions for a new run's file, which holds the code of its starting library."""
        self.is_adjusted = False
        """Whether the run is resumed with other values of its adjustable settings."""
        self.paid: list[PaidReply] = []
        """The replies of an iteration that was killed."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise PsnError(f"{folder}: another process is learning into this run") from None
        try:
            if self._file.exists():
                self._resume()
        except PsnError:
            self.close()
            raise

    def commit(
        self,
        iteration: Iteration,
        versions: Sequence[Version],
        traces: Sequence[Run],
        calls: Sequence[ModelCall],
        checkpoint: Checkpoint,
    ) -> None:
        tables = {"iterations": [iteration], "versions": versions, "traces": traces, "calls": calls}
        if self.access and not self._file.exists():
            write_files({self._file: b""}, self.access)
        with self._transaction() as database:
            if iteration.number == 0:
                create_tables(database)
                database.execute("INSERT INTO run VALUES (?, '')", [encoded(self._options)])
            for table, records in tables.items():
                rows = [(iteration.number, encoded(record)) for record in records]
                database.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
            database.execute("UPDATE run SET checkpoint = ?", [encoded(checkpoint)])
            database.execute("DELETE FROM paid")
        self.iterations = iteration.number

    def amend(self, checkpoint: Checkpoint, iteration: Iteration | None = None) -> None:
        """Between two iterations, replace the settings, the checkpoint and a stored iteration."""
        with self._transaction() as database:
            head = [encoded(self._options), encoded(checkpoint)]
            database.execute("UPDATE run SET options = ?, checkpoint = ?", head)
            if iteration:
                row = [encoded(iteration), iteration.number]
                database.execute("UPDATE iterations SET record = ? WHERE iteration = ?", row)

    def keep(self, reply: PaidReply) -> None:
        """Store a reply until its iteration is committed."""
        with self._transaction() as database:
            database.execute("INSERT INTO paid VALUES (?)", [encoded(reply)])

    def close(self) -> None:
        """Release the lock, and remove the folder of a run that never began."""
        if self._database:
            self._database.close()
        self._lock.release()
        if self._is_new_folder and not self._file.exists():
            Path(self._lock.lock_file).unlink(missing_ok=True)
            self._file.parent.rmdir()

    def _connected(self) -> sqlite3.Connection:
        self._database = self._database or connect(self._file)
        return self._database

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self._file), self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            if self.checkpoint:
                upgrade(database)
            yield database

    def _resume(self) -> None:
        with explained(self._file):
            database = self._connected()
            if has_begun(database, self._file):
                ((options, checkpoint),) = database.execute("SELECT * FROM run")
                stored = decoded(LearnOptions, options)
                _require_same(stored, self._options, self._file.parent)
                self.is_adjusted = stored != self._options
                self.checkpoint = decoded(Checkpoint, checkpoint)
                ((self.iterations,),) = database.execute("SELECT max(iteration) FROM iterations")
                if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'paid'").fetchall():
                    rows = database.execute("SELECT record FROM paid ORDER BY rowid")
                    self.paid = [decoded(PaidReply, record) for (record,) in rows]


def _require_room(folder: Path) -> None:
    if folder.is_file():
        raise PsnError(f"{folder} is a file; a run is a folder")
    ours = (FILE_NAME, _LOCK_NAME)
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    if names and not any(name in ours for name in names):
        raise PsnError(
            f"{folder} holds other files and no run; name a new folder. "
            "To start from a library, pass it with --from"
        )


def _require_same(stored: LearnOptions, asked: LearnOptions, folder: Path) -> None:
    free = {*ADJUSTABLE, "tasks"} if asked.tasks else ADJUSTABLE
    conflicts = [
        f"{spelled(name)} = {value!r}, not {vars(asked)[name]!r}"
        for name, value in vars(stored).items()
        if value != vars(asked)[name] and name not in free
    ]
    if conflicts:
        raise PsnError(
            f"{folder}: the run began with {'; '.join(conflicts)}. Resume it with its own "
            f"settings, or start a new run with --from {folder}"
        )
