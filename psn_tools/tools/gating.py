"""The gate's verdict as text for people and as JSON for programs."""

from __future__ import annotations

from typing import Any

import click

from analyzer.library import Library
from psn_tools.gate.rehearsing import Rehearsal
from psn_tools.gate.verdict import Verdict
from psn_tools.text.terminal import printable
from psn_tools.text.wording import describe_evidence
from psn_tools.tools.execution.inputs import case_as_json

_FINDING_KEYS = ("skill", "line", "column", "rule", "severity", "message")


def _rehearsal_as_json(rehearsal: Rehearsal) -> dict[str, Any]:
    failure = rehearsal.first_failure
    return {
        "tried": rehearsal.tried,
        "succeeded": rehearsal.succeeded,
        "first_failure": failure and {"reason": failure.reason, **case_as_json(failure.case)},
    }


def verdict_as_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "accepted": verdict.accepted,
        "stage": verdict.stage,
        "basis": verdict.basis,
        "findings": [{key: getattr(f, key) for key in _FINDING_KEYS} for f in verdict.findings],
        "feedback": verdict.feedback,
        "unchecked": verdict.unchecked,
        "rehearsal": verdict.rehearsal and _rehearsal_as_json(verdict.rehearsal),
        "skills": [{"name": skill.name, "code": skill.code} for skill in verdict.changes.put],
    }


def verdict_as_text(verdict: Verdict, before: Library) -> str:
    names = printable(
        ", ".join(
            f"{name} ({'edited' if name in before else 'new'})" for name in verdict.changes.names
        )
    )
    if verdict.accepted and verdict.unchecked:
        head = f"{click.style('Accepted, in part unchecked', fg='yellow', bold=True)}: {names}"
    elif verdict.accepted:
        head = f"{click.style('Accepted', fg='green', bold=True)}: {names}"
    else:
        head = (
            f"{click.style('Refused', fg='red', bold=True)} at the {verdict.stage} stage: {names}"
        )
    reasons = verdict.feedback.split("\n")[1:]
    reasons += (
        f"- {f.severity}[{f.rule}] {f.skill}, line {f.line}: {f.message}"
        for f in verdict.findings
        if f.severity != "error"
    )
    reasons += (
        f"- {each.name} behaves as before, {describe_evidence(each)}"
        for each in verdict.comparisons
        if each.verdict == "equivalent"
    )
    if verdict.rehearsal and not verdict.rehearsal.first_failure:
        reasons.append(f"- {verdict.rehearsal.summary}")
    return "\n".join([head, *map(printable, reasons)])
