"""Where a run's file is. Kept apart, so that a command on a plain library imports no more."""

from __future__ import annotations

from pathlib import Path

FILE_NAME = "run.sqlite"


def run_file(path: Path) -> Path:
    return path if path.name == FILE_NAME else path / FILE_NAME


def is_run(path: Path) -> bool:
    return run_file(path).is_file()
