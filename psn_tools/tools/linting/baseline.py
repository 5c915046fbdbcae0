"""The findings that a library had when it was adopted, so that only new ones are reported.

A finding is known by its skill, its rule and the text of its line, so it stays known when the
code around it moves or the wording of its message changes. It also stays known when a refactor
takes it into a function, or puts a call in the place of its line.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.library import Library
from analyzer.program import Definition, Program
from psn_tools.libraries.inputs import read_json
from psn_tools.libraries.transaction import Access, write_files

FORMAT = 1
_MOST_CODE = 200
_WORD = re.compile(r"[\w$]+")
_COMMONPLACE = frozenset({"await", "bot", "const", "let", "if", "return"})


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

    def fresh(self, findings: Iterable[Finding], program: Program) -> list[Finding]:
        """The findings that are new.

        Each recorded one excuses one, so a further copy is reported.
        """
        left = self.counts.copy()
        unknown = []
        for finding, mark in _marked(findings, program.library):
            left[mark] -= 1
            if left[mark] < 0:
                unknown.append((finding, mark))
        gone: dict[str, list[_Mark]] = {}
        for mark in left.elements():
            gone.setdefault(mark.rule, []).append(mark)
        fresh = []
        for finding, mark in unknown:
            former = (old for old in gone.get(mark.rule, ()) if _has_moved(program, old, mark))
            if (old := next(former, None)) is None:
                fresh.append(finding)
            else:
                gone[mark.rule].remove(old)
        return fresh


def _has_moved(program: Program, old: _Mark, new: _Mark) -> bool:
    """Whether the new line can be what a refactor or a rename made of one that has gone."""
    if old.skill not in program.entries:
        return old.code == new.code
    before, now = (set(_WORD.findall(each.code)) - _COMMONPLACE for each in (old, new))
    if new.skill == old.skill:
        entry = program.entries[new.skill]
        own = {each.name for each in entry.scopes.declared.values() if each.function}
        is_call = any(w in own or isinstance(program.lookup(w), Definition) for w in now - before)
        return is_call and bool(before & now)
    is_related = new.skill in program.dependencies([old.skill])
    return is_related and (old.code == new.code or bool(before & now))


def _marked(findings: Iterable[Finding], library: Library) -> Iterator[tuple[Finding, _Mark]]:
    @cache
    def lines(skill: str) -> list[str]:
        return [" ".join(line.split())[:_MOST_CODE] for line in library[skill].code.split("\n")]

    for finding in findings:
        yield finding, _Mark(finding.skill, finding.rule, lines(finding.skill)[finding.line - 1])


def _is_row(row: Any) -> bool:
    return isinstance(row, dict) and all(isinstance(row.get(key), str) for key in _Mark._fields)
