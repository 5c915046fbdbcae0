"""What the linter reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from analyzer.edits import Edit

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Fix:
    """A repair of a finding, as edits to the code of its skill."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Finding:
    """A defect. Lines and columns count from 1, in characters, within the skill's own code."""

    skill: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    """What is wrong and what to write. It holds no line number, so it survives moved code."""
    callers: tuple[str, ...] = ()
    """The other skills that the defect reaches."""
    fix: Fix | None = None
    """The one right repair, which cannot spoil code that works."""
    suggestion: Fix | None = None
    """A likely repair, for a reader to judge. It is never applied unasked."""
    note: str | None = None
    """What the rest of the library says of it."""
