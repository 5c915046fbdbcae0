"""A refusal as a short text for a model's next prompt."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from analyzer.findings import Finding
from psn_tools.gate.change import Change
from psn_tools.gate.running import UNCHECKED

_MOST_FINDINGS = 6
_LONGEST_LINE = 160
_LONGEST_MESSAGE = 700


def feedback_for(findings: Sequence[Finding], change: Change) -> str:
    errors = [finding for finding in findings if finding.severity == "error"]
    if not errors:
        return ""
    lines = ["The code was refused. Fix this, and send the whole function again:"]
    shown = errors[:_MOST_FINDINGS]
    for (skill, line), together in groupby(shown, lambda finding: (finding.skill, finding.line)):
        place = f"{skill}, line {line}"
        if skill not in change.changes.names:
            place = f"the edit breaks {place}, which must work as it is"
        lines += (f"- {place}: {_said(each)}" for each in together)
        if code := change.new.library[skill].code.split("\n")[line - 1].strip():
            lines.append(f"    {_clipped(code, _LONGEST_LINE)}")
    if len(errors) > _MOST_FINDINGS:
        lines.append(f"- and {len(errors) - _MOST_FINDINGS} more")
    return "\n".join(lines)


def _said(finding: Finding) -> str:
    advice = ", so the code cannot be checked" if finding.rule == UNCHECKED else ""
    return _clipped(finding.message, _LONGEST_MESSAGE) + advice


def _clipped(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
