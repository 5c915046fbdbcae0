"""The file of a run: its format version, and its records as JSON."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from analyzer.errors import PsnError

T = TypeVar("T")

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"psnR")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@contextmanager
def explained(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise PsnError(f"{file}: {error}") from None
    except (ValidationError, json.JSONDecodeError):
        raise PsnError(f"{file}: a record of the run is damaged") from None


def connect(file: Path) -> sqlite3.Connection:
    """Opens the file. The caller begins each transaction."""
    return sqlite3.connect(file, isolation_level=None, timeout=30)


def has_begun(database: sqlite3.Connection, file: Path) -> bool:
    """Whether the file holds a run, which a kill before the first commit prevents.

    Refuses a foreign file.
    """
    ((owner,),) = database.execute("PRAGMA application_id")
    ((version,),) = database.execute("PRAGMA user_version")
    if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        return False
    if owner != _APPLICATION_ID:
        raise PsnError(f"{file}: not a run of psn learn")
    if not 1 <= version <= FORMAT_VERSION:
        raise PsnError(
            f"{file}: the run has format version {version}, and this psn reads up to "
            f"version {FORMAT_VERSION}; upgrade psn-tools"
        )
    return True


def create_tables(database: sqlite3.Connection) -> None:
    """Run the schema statement by statement, as `executescript` would end the transaction."""
    for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";"):
        database.execute(statement)
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    upgrade(database)


def upgrade(database: sqlite3.Connection) -> None:
    """Migrates to format 2, which adds a table of `PaidReply`.

    Its new fields have fitting defaults.
    """
    database.execute("CREATE TABLE IF NOT EXISTS paid (record TEXT NOT NULL)")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def encoded(record: object) -> str:
    """The record as JSON. `json` can escape half a surrogate pair, which a skill may hold."""
    return json.dumps(_adapter(type(record)).dump_python(record), separators=(",", ":"))


def decoded(kind: type[T], text: str) -> T:
    record: T = _adapter(kind).validate_python(json.loads(text))
    return record
