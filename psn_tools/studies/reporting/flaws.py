"""Sorts the skills that have something wrong with them by how wrong it is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyzer.findings import Finding
from psn_tools.studies.reporting.trials import Trial
from psn_tools.text.terminal import counted

_FAILING, _WARNED = "Do not do their job", "Warnings only"


@dataclass(frozen=True)
class Flaws:
    skills: int
    groups: Mapping[str, tuple[str, ...]]
    """Skills by what is wrong, the gravest first. Each stands in one group only."""
    lines: Mapping[str, int]
    """Where each skill's gravest finding is."""

    @property
    def flawed(self) -> list[str]:
        """The flawed skills. A warning alone does not make a skill flawed."""
        return [name for group, names in self.groups.items() if group != _WARNED for name in names]

    @property
    def headline(self) -> str:
        if not self.flawed:
            return f"No flaw was found in {counted(self.skills, 'skill')}"
        verb = "is" if len(self.flawed) == 1 else "are"
        count = f"{len(self.flawed):,} of {counted(self.skills, 'skill')} {verb} flawed"
        if failing := len(self.groups.get(_FAILING, ())):
            return f"{count}, and {failing:,} of them {'does' if failing == 1 else 'do'} not work"
        return count


def find_flaws(skills: int, findings: Sequence[Finding], trials: Sequence[Trial]) -> Flaws:
    errors, warnings = ([f for f in findings if f.severity == s] for s in ("error", "warning"))
    candidates: dict[str, Sequence[Finding | Trial]] = {
        _FAILING: [trial for trial in trials if trial.has_failed],
        "Lint errors": errors,
        "Can crash": [trial for trial in trials if trial.can_crash],
        _WARNED: warnings,
    }
    groups: dict[str, tuple[str, ...]] = {}
    placed: set[str] = set()
    for group, flaws in candidates.items():
        if names := tuple(dict.fromkeys(each.skill for each in flaws if each.skill not in placed)):
            groups[group] = names
            placed.update(names)
    return Flaws(skills, groups, {each.skill: each.line for each in reversed(errors + warnings)})
