"""Findings for a reader: each with its line of source, and the span marked."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import click

from analyzer.entries import Entry
from analyzer.findings import Finding
from analyzer.hosts.projects import is_code
from analyzer.hosts.registry import profile
from analyzer.library import Library
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.text.terminal import counted, printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MOST_BEFORE, _MOST_FROM_SPAN = 80, 120
_MOST_CALLERS = 5


class Linted(NamedTuple):
    stored: StoredLibrary
    findings: Sequence[Finding]


def as_text(results: Sequence[Linted]) -> str:
    parts = []
    for stored, findings in results:
        lines = cache(lambda skill, library=stored.library: library[skill].code.split("\n"))
        parts += [_shown(each, stored, lines(each.skill)[each.line - 1]) for each in findings]
        parts.append(closing(Linted(stored, findings), is_named=len(results) > 1))
    return "\n\n".join(parts)


def closing(linted: Linted, *, is_named: bool) -> str:
    """The host of a library, and the sum of its findings."""
    stored, findings = linted
    title = [f"{_one_line(str(stored.path))}:"] * is_named
    return "\n".join([*title, _host(stored), _summary(findings, stored.library)])


def _host(stored: StoredLibrary) -> str:
    host = profile(stored.library.host)
    game = f"{host.plays.capitalize()} {host.game_version} ({stored.why_version})"
    return _one_line(f"The host is {host.name}: {stored.why_host}. The game is {game}.")


def _shown(finding: Finding, stored: StoredLibrary, line: str) -> str:
    colour = _COLOURS[finding.severity]
    label = click.style(f"{finding.severity}[{finding.rule}]", fg=colour, bold=True)
    margin = " " * len(str(finding.line))
    code, indent, width = _excerpt(finding, line)
    return "\n".join(
        [
            f"{label}: {click.style(_one_line(finding.message), bold=True)}",
            f"{_dim(f'{margin}-->')} {_place(finding, stored)}",
            _dim(f"{margin} |"),
            f"{_dim(f'{finding.line} |')} {code}".rstrip(),
            f"{_dim(f'{margin} |')} {' ' * indent}{click.style('^' * width, fg=colour, bold=True)}",
            *(f"{_dim(f'{margin} =')} {_one_line(note)}" for note in _notes(finding)),
        ]
    )


def _place(finding: Finding, stored: StoredLibrary) -> str:
    """A finding's place in the file and, for a JSON file, also its line in the skill."""
    at = stored.locate(finding.skill, finding.line, finding.column)
    within = "" if is_code(at.path) else f" ({finding.skill}, line {finding.line})"
    return _one_line(f"{at.path}:{at.line}:{at.column}{within}")


def _excerpt(finding: Finding, line: str) -> tuple[str, int, int]:
    """The line as printed, and the cell at which the span starts and how many it takes."""
    start = finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    first, last = max(0, start - _MOST_BEFORE), start + _MOST_FROM_SPAN
    end = min(end, last)
    before = ("..." if first else "") + _one_line(line[first:start])
    span = _one_line(line[start:end])
    after = _one_line(line[end:last]) + ("..." if last < len(line) else "")
    return before + span + after, _cells(before), max(1, _cells(span))


def _notes(finding: Finding) -> list[str]:
    notes = [f"reaches: {reached(finding)}"] if finding.callers else []
    repairs = {"fix": finding.fix, "suggestion": finding.suggestion}
    notes += [f"note: {finding.note}"] if finding.note else []
    return notes + [f"{kind}: {repair.title}" for kind, repair in repairs.items() if repair]


def reached(finding: Finding) -> str:
    more = len(finding.callers) - _MOST_CALLERS
    return ", ".join(finding.callers[:_MOST_CALLERS]) + (f" and {more} more" if more > 0 else "")


def _summary(findings: Sequence[Finding], library: Library) -> str:
    size = counted(len(library), "file" if any(Entry(s).is_module for s in library) else "skill")
    if not findings:
        return f"No findings in {size}."
    counts = Counter[str](finding.severity for finding in findings)
    found = ", ".join(
        counted(counts[severity], severity) for severity in _COLOURS if counts[severity]
    )
    faulty = len({finding.skill for finding in findings})
    fixable = sum(finding.fix is not None for finding in findings)
    hint = f" --fix can repair {fixable:,}." if fixable else ""
    return f"{found} in {faulty:,} of {size}.{hint}"


def _one_line(text: str) -> str:
    return printable(text).replace("\t", "    ").replace("\n", "\\n")


def _cells(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def _dim(text: str) -> str:
    return click.style(text, fg="blue", bold=True)
