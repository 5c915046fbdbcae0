"""The linter's findings that a change introduces. Old defects are not held against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from analyzer.findings import Finding
from analyzer.lint import lint
from analyzer.program import Program
from psn_tools.gate.change import Change

_SWITCHING_OFF = frozenset({"chat-only", "unreachable-code"})


def introduced_findings(change: Change, *, code_moves: bool) -> list[Finding]:
    """The findings that a change adds. With `code_moves`, an old one may move and be reworded."""
    after = lint(change.new, change.affected)
    if not after:
        return []
    known = [*change.affected, *change.changes.remove]
    before = lint(change.old, change.old.in_order(n for n in known if n in change.old.entries))

    def line_of(program: Program, finding: Finding) -> str:
        return program.library[finding.skill].code.split("\n")[finding.line - 1].strip()

    # The closest matches go first, so that what is left over is the finding that is really new.
    keys: list[Callable[[Program, Finding], Hashable]] = [
        lambda program, f: (f.skill, f.rule, f.severity, f.message, line_of(program, f)),
        lambda program, f: (f.skill, f.rule, f.severity, f.message),
    ]
    if code_moves:
        keys.append(lambda program, f: (f.rule, f.severity, f.message))
        keys.append(lambda program, f: (f.rule, f.severity))
    for key in keys:
        old_keys = [key(change.old, finding) for finding in before]
        new_keys = [key(change.new, finding) for finding in after]
        before, after = (
            _unmatched(before, old_keys, new_keys),
            _unmatched(after, new_keys, old_keys),
        )
    return after if code_moves else [_weighed(change, finding) for finding in after]


def _weighed(change: Change, finding: Finding) -> Finding:
    """Only a warning in new code. But a repair that switches a skill's work off is no repair.

    Nor is one after which a caller's argument is dropped.
    """
    is_dropped = finding.rule == "extra-argument" and finding.skill in change.callers
    refuses = is_dropped or (finding.rule in _SWITCHING_OFF and change.existed(finding.skill))
    return replace(finding, severity="error") if refuses else finding


def _unmatched(
    findings: list[Finding], keys: list[Hashable], others: Iterable[Hashable]
) -> list[Finding]:
    partners = Counter(others)
    left: list[Finding] = []
    for finding, key in zip(findings, keys, strict=True):
        partners[key] -= 1
        if partners[key] < 0:
            left.append(finding)
    return left
