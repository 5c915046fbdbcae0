"""The findings that the gate itself raises, as opposed to those of the linter."""

from __future__ import annotations

from analyzer.entries import Entry
from analyzer.findings import Finding, Severity
from analyzer.tree import Node


def at_node(entry: Entry, node: Node | None, rule: str, message: str) -> Finding:
    if node is None:
        return at_line(entry, 1, rule, message)
    start, end = entry.source.position(node.start), entry.source.position(node.end)
    return Finding(entry.name, *start, *end, rule, "error", message)


def at_line(
    entry: Entry, line: int | None, rule: str, message: str, severity: Severity = "error"
) -> Finding:
    """A finding of the gate's at a line, or else at the head of the main function."""
    lines = entry.skill.code.split("\n")
    line = min(line or (entry.main.line if entry.main else 1), len(lines))
    text = lines[line - 1].rstrip()
    column = len(text) - len(text.lstrip()) + 1
    return Finding(entry.name, line, column, line, len(text) + 1, rule, severity, message)
