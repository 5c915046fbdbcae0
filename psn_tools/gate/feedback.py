"""A refusal as a short text for a model's next prompt."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.findings import Finding
from analyzer.library import Library

_MOST_FINDINGS = 6
_LONGEST_LINE = 160
_LONGEST_MESSAGE = 700


def feedback_for(findings: Sequence[Finding], library: Library) -> str:
    errors = [finding for finding in findings if finding.severity == "error"]
    if not errors:
        return ""
    lines = ["The code was refused. Fix this, and send the whole function again:"]
    for finding in errors[:_MOST_FINDINGS]:
        message = _clipped(finding.message, _LONGEST_MESSAGE)
        lines.append(f"- {finding.skill}, line {finding.line}: {message}")
        if code := library[finding.skill].code.split("\n")[finding.line - 1].strip():
            lines.append(f"    {_clipped(code, _LONGEST_LINE)}")
    if len(errors) > _MOST_FINDINGS:
        lines.append(f"- and {len(errors) - _MOST_FINDINGS} more")
    return "\n".join(lines)


def _clipped(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
