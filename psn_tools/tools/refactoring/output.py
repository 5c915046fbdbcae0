"""A plan as text for people and as JSON for scripts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from psn_tools.text.terminal import coloured_diff, counted, printable
from psn_tools.tools.refactoring.results import Refactor, RefactorPlan

_COLOURS = {"verified": "green", "rejected": "red", "unverified": "yellow"}
_KEYS = (
    "id",
    "kind",
    "skills",
    "status",
    "basis",
    "reason",
    "diff",
    "summary",
    "saved",
    "worlds",
    "coverage",
)


def as_json(plan: RefactorPlan) -> dict[str, Any]:
    return {
        "refactors": [
            {key: getattr(each, key) for key in _KEYS} | {"withheld": dict(each.withheld)}
            for each in plan.refactors
        ],
        "skipped": [
            {
                "places": [{"skill": skill, "line": line} for skill, line in each.places],
                "reason": each.reason,
            }
            for each in plan.skipped
        ],
        "before": asdict(plan.before),
        "after": asdict(plan.after),
    }


def as_text(plan: RefactorPlan, *, is_brief: bool = False) -> str:
    """A plan as text.

    `is_brief` leaves out the verified refactors, which the user has just seen.
    """
    shown = (each for each in plan.refactors if not (is_brief and each.status == "verified"))
    return "\n\n".join([*map(refactor_text, shown), *_skipped(plan), totals(plan)])


def refactor_text(refactor: Refactor) -> str:
    status = click.style(refactor.status, fg=_COLOURS[refactor.status], bold=True)
    head = f"{status}[{refactor.kind}]: {click.style(printable(refactor.summary), bold=True)}"
    saved = f"saves {counted(refactor.saved, 'token')}; " if refactor.saved > 0 else ""
    about = printable(f"  id {refactor.id}; {saved}{refactor.reason}")
    withheld = (
        printable(f"  {skill} keeps its copy: a call would hide the `{rule}` that lint reports")
        for skill, rule in refactor.withheld
    )
    return "\n".join([head, about, *withheld, coloured_diff(refactor.diff)])


def _skipped(plan: RefactorPlan) -> Iterator[str]:
    for each in plan.skipped:
        places = ", ".join(f"{skill}:{line}" for skill, line in each.places)
        head = click.style("skipped", fg="cyan", bold=True)
        yield f"{head}: {printable(f'Repeated code at {places}')}\n  {printable(each.reason)}"


def totals(plan: RefactorPlan) -> str:
    before, after = plan.before, plan.after
    if not plan.refactors:
        return f"Nothing to refactor in {counted(before.skills, 'skill')}."
    statuses = Counter[str](each.status for each in plan.refactors)
    verdicts = ", ".join(f"{statuses[status]} {status}" for status in _COLOURS if statuses[status])
    return (
        f"{counted(len(plan.refactors), 'refactor')}: {verdicts}.\n"
        f"Tokens {before.tokens:,} → {after.tokens:,} ({after.tokens / before.tokens - 1:+.1%}), "
        f"skills {before.skills:,} → {after.skills:,}, "
        f"R_struct {before.r_struct:.2f} → {after.r_struct:.2f}."
    )
