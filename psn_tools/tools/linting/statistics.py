"""How many findings each rule has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from analyzer.findings import Finding, Severity
from psn_tools.text.terminal import counted
from psn_tools.tools.linting.text import Linted, closing


@dataclass(frozen=True)
class Count:
    rule: str
    severity: Severity
    count: int
    skills: int
    fixable: int


def statistics(results: Sequence[Linted]) -> list[Count]:
    """A row for each rule and severity, the most frequent first."""
    groups: dict[tuple[str, Severity], list[tuple[int, Finding]]] = {}
    for library, (_, findings) in enumerate(results):
        for finding in findings:
            groups.setdefault((finding.rule, finding.severity), []).append((library, finding))
    rows = (
        Count(
            *key,
            count=len(group),
            skills=len({(library, each.skill) for library, each in group}),
            fixable=sum(each.fix is not None for _, each in group),
        )
        for key, group in groups.items()
    )
    return sorted(rows, key=lambda r: (-r.count, get_args(Severity).index(r.severity), r.rule))


def as_table(results: Sequence[Linted]) -> str:
    rows = statistics(results)
    digits = max((len(f"{row.count:,}") for row in rows), default=0)
    width = max((len(row.rule) for row in rows), default=0)
    table = "\n".join(
        f"{row.count:{digits},}  {row.severity:7}  {row.rule:{width}}"
        f"  in {counted(row.skills, 'skill')}" + f", {row.fixable:,} fixable" * bool(row.fixable)
        for row in rows
    )
    closings = (closing(each, is_named=len(results) > 1) for each in results)
    return "\n\n".join(filter(None, [table, *closings]))
