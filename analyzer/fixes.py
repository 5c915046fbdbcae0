"""Applies the fixes of findings to the code that they were found in."""

from __future__ import annotations

from collections.abc import Iterable

from analyzer.edits import Edit, apply_edits
from analyzer.findings import Finding


def apply_fixes(code: str, findings: Iterable[Finding]) -> str:
    """Applies fixes in one pass. One that touches an earlier fix is left for the next lint."""
    taken: list[Edit] = []
    for finding in findings:
        edits = finding.fix.edits if finding.fix else ()
        if not any(new.start <= old.end and old.start <= new.end for new in edits for old in taken):
            taken += edits
    return apply_edits(code, taken)
