"""Sorts the skills that have something wrong with them by how wrong it is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyzer.findings import Finding
from psn_tools.text.terminal import counted

_WARNED = "Warnings only"


@dataclass(frozen=True)
class Flaws:
    skills: int
    groups: Mapping[str, tuple[str, ...]]
    """Skills by what is wrong, the gravest first. Each stands in one group only."""
    lines: Mapping[str, int]
    """Where each skill's gravest finding is."""

    @property
    def flawed(self) -> list[str]:
        """A warning alone does not make a skill flawed."""
        return [name for group, names in self.groups.items() if group != _WARNED for name in names]

    @property
    def headline(self) -> str:
        if not self.flawed:
            return f"No flaw was found in {counted(self.skills, 'skill')}"
        verb = "is" if len(self.flawed) == 1 else "are"
        return f"{len(self.flawed):,} of {counted(self.skills, 'skill')} {verb} flawed"


def find_flaws(skills: int, findings: Sequence[Finding]) -> Flaws:
    groups: dict[str, list[str]] = {}
    lines: dict[str, int] = {}
    for severity, group in (("error", "Lint errors"), ("warning", _WARNED)):
        for finding in findings:
            if finding.severity == severity and finding.skill not in lines:
                groups.setdefault(group, []).append(finding.skill)
                lines[finding.skill] = finding.line
    return Flaws(skills, {group: tuple(names) for group, names in groups.items()}, lines)
