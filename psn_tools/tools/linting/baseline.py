"""The findings that a library had when it was adopted, so that only new ones are reported.

A finding is known by its skill, its rule and the text of its line, so it stays known when the
code around it moves or the wording of its message changes.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.library import Library
from psn_tools.libraries.inputs import read_json
from psn_tools.libraries.transaction import Access, write_files

FORMAT = 1
_MOST_CODE = 200


class _Mark(NamedTuple):
    skill: str
    rule: str
    code: str


@dataclass(frozen=True)
class Baseline:
    counts: Counter[_Mark] = field(default_factory=Counter)

    @classmethod
    def of(cls, findings: Iterable[Finding], library: Library) -> Baseline:
        return cls(Counter(mark for _, mark in _marked(findings, library)))

    @classmethod
    def read(cls, path: Path) -> Baseline:
        if not path.is_file():
            raise PsnError(f"{path}: no such baseline; make one with `psn lint --write-baseline`")
        document = read_json(path) if path.stat().st_size else None
        if not isinstance(document, dict) or "psn_baseline" not in document:
            raise PsnError(f"{path}: not a baseline that `psn lint --write-baseline` wrote")
        if (version := document["psn_baseline"]) != FORMAT:
            raise PsnError(f"{path}: baseline format {version!r}; this psn reads only {FORMAT}")
        rows = document.get("findings")
        if not isinstance(rows, list) or not all(map(_is_row, rows)):
            raise PsnError(f"{path}: each of a baseline's findings needs skill, rule and code")
        return cls(Counter(_Mark(row["skill"], row["rule"], row["code"]) for row in rows))

    def write(self, path: Path, access: Access | None = None) -> None:
        if path.exists():
            self.read(path)  # A slip of the hand must not overwrite a library.
        rows = [mark._asdict() for mark in sorted(self.counts.elements())]
        text = json.dumps({"psn_baseline": FORMAT, "findings": rows}, indent=2)
        write_files({path: f"{text}\n".encode()}, access)

    def fresh(self, findings: Iterable[Finding], library: Library) -> list[Finding]:
        """Each recorded finding excuses one, so that a further copy of a bad line is reported."""
        left = self.counts.copy()
        fresh = []
        for finding, mark in _marked(findings, library):
            left[mark] -= 1
            if left[mark] < 0:
                fresh.append(finding)
        return fresh


def _marked(findings: Iterable[Finding], library: Library) -> Iterator[tuple[Finding, _Mark]]:
    @cache
    def lines(skill: str) -> list[str]:
        return [" ".join(line.split())[:_MOST_CODE] for line in library[skill].code.split("\n")]

    for finding in findings:
        yield finding, _Mark(finding.skill, finding.rule, lines(finding.skill)[finding.line - 1])


def _is_row(row: Any) -> bool:
    return isinstance(row, dict) and all(isinstance(row.get(key), str) for key in _Mark._fields)
