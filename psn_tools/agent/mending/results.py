"""What `psn repair` answers, and its text and JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import click

from analyzer.library import Library
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.mending.defects import Defect
from psn_tools.text.terminal import coloured_diff, counted, printable

Status = Literal["mended", "partial", "unmended", "untried"]
_COLOURS = {"mended": "green", "partial": "yellow", "unmended": "red", "untried": "yellow"}


@dataclass(frozen=True)
class Repair:
    """What became of one entry that had defects."""

    skill: str
    status: Status
    mended: tuple[Defect, ...] = ()
    left: tuple[Defect, ...] = ()
    """With their lines in the repaired code."""
    diff: str = ""
    """It may change skills that this one calls. Empty if no patch was made for this one."""
    causes: tuple[str, ...] = ()
    """What the model said of each patch that was accepted. Nothing checks these words."""
    evidence: tuple[str, ...] = ()
    reason: str = ""
    """Why defects are left."""
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class RepairPlan:
    repairs: tuple[Repair, ...]
    """Leaves first."""
    library: Library = field(repr=False)
    """With every patch that was accepted."""
    stopped: str = ""
    """Why it ended early: the budget, an interruption, or a fault of the model's service."""

    @property
    def usage(self) -> Usage:
        return sum((each.usage for each in self.repairs), Usage())

    @property
    def passed(self) -> bool:
        """It ran to its end, and nothing worse than a warning is left."""
        left = (defect for each in self.repairs for defect in each.left)
        return not self.stopped and all(defect.severity != "error" for defect in left)


def as_json(plan: RepairPlan) -> dict[str, Any]:
    def listed(defects: tuple[Defect, ...]) -> list[dict[str, Any]]:
        return [{k: v for k, v in vars(each).items() if k != "case"} for each in defects]

    repairs = [
        vars(each)
        | {"mended": listed(each.mended), "left": listed(each.left), "usage": asdict(each.usage)}
        for each in plan.repairs
    ]
    return {"repairs": repairs, "usage": asdict(plan.usage), "stopped": plan.stopped or None}


def as_text(plan: RepairPlan) -> str:
    if not plan.repairs:
        return "Lint and test find nothing to mend."
    statuses = Counter[str](each.status for each in plan.repairs)
    mended = sum(len(each.mended) for each in plan.repairs)
    left = sum(len(each.left) for each in plan.repairs)
    summary = (
        f"Mended {counted(mended, 'defect')}, and {left} left. Of "
        f"{counted(len(plan.repairs), 'skill')}: "
        f"{', '.join(f'{statuses[s]} {s}' for s in _COLOURS if s in statuses)}. "
        f"{_cost(plan.usage)}."
    )
    return "\n\n".join([*("\n".join(_lines(each)) for each in plan.repairs), summary])


def _lines(repair: Repair) -> Iterator[str]:
    status = click.style(repair.status, fg=_COLOURS[repair.status], bold=True)
    cost = f" ({_cost(repair.usage)})" if repair.usage.calls else ""
    yield f"{status} {printable(repair.skill)}{cost}"
    rows = [
        *(f"mended [{each.rule}] {each}" for each in repair.mended),
        *(f"left [{each.rule}] {each}" for each in repair.left),
        *(f"the model says: {each}" for each in repair.causes),
        *(f"evidence: {each}" for each in repair.evidence),
        *filter(None, [repair.reason]),
    ]
    yield from (f"  {line}" for row in rows for line in printable(row).split("\n"))
    if repair.diff:
        yield coloured_diff(repair.diff)


def _cost(usage: Usage) -> str:
    return f"{counted(usage.calls, 'request')}, {counted(usage.tokens, 'token')}"
