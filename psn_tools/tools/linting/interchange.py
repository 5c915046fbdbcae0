"""Findings for other programs: JSON, SARIF and GitHub's annotations."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analyzer.findings import Finding
from analyzer.hosts.registry import profile
from analyzer.rules.registry import RULES
from psn_tools.libraries.formats.stored import Location, StoredLibrary
from psn_tools.text.terminal import printable
from psn_tools.tools.linting.text import Linted, reached

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_GITHUB_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_GITHUB_PROPERTY = {**_GITHUB_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def as_json(results: Sequence[Linted]) -> dict[str, Any]:
    findings = [_json_finding(each, stored) for stored, found in results for each in found]
    return {"findings": findings, "libraries": [_json_library(stored) for stored, _ in results]}


def _json_library(stored: StoredLibrary) -> dict[str, Any]:
    host = profile(stored.library.host)
    return {
        "path": stored.path.as_posix(),
        "host": host.name,
        "why_host": stored.why_host,
        "game_version": host.game_version,
        "why_game_version": stored.why_version,
    }


def _json_finding(finding: Finding, stored: StoredLibrary) -> dict[str, Any]:
    at = stored.locate(finding.skill, finding.line, finding.column)
    return {
        **vars(finding),
        "fix": finding.fix and finding.fix.title,
        "suggestion": finding.suggestion and finding.suggestion.title,
        "location": {"path": at.path.as_posix(), "line": at.line, "column": at.column},
    }


def as_github(results: Sequence[Linted]) -> str:
    return "".join(f"{_annotation(each, stored)}\n" for stored, found in results for each in found)


def _annotation(finding: Finding, stored: StoredLibrary) -> str:
    start, end = _span(finding, stored)
    properties = {
        "title": f"psn ({finding.rule})",
        "file": _from_working_folder(start.path).as_posix(),
        "line": start.line,
        "endLine": end.line,
    }
    if start.line == end.line:  # GitHub refuses columns on a span of several lines.
        properties |= {"col": start.column, "endColumn": end.column}
    listed = ",".join(
        f"{key}={printable(str(value)).translate(_GITHUB_PROPERTY)}"
        for key, value in properties.items()
    )
    message = printable(_full_message(finding)).translate(_GITHUB_MESSAGE)
    return f"::{_GITHUB_LEVELS[finding.severity]} {listed}::{message}"


def as_sarif(results: Sequence[Linted]) -> dict[str, Any]:
    from importlib.metadata import version

    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "help": {"text": rule.explanation, "markdown": rule.explanation},
            "defaultConfiguration": {"level": rule.severity},
        }
        for rule in RULES.values()
    ]
    run = {
        "tool": {"driver": {"name": "psn", "version": version("psn-tools"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(each, stored) for stored, found in results for each in found],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _sarif_result(finding: Finding, stored: StoredLibrary) -> dict[str, Any]:
    start, end = _span(finding, stored)
    path = _from_working_folder(start.path)
    physical = {
        "artifactLocation": {
            "uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())
        },
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    }
    logical = {"name": finding.skill, "kind": "function"}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _full_message(finding)},
        "locations": [{"physicalLocation": physical, "logicalLocations": [logical]}],
    }


def _span(finding: Finding, stored: StoredLibrary) -> tuple[Location, Location]:
    return (
        stored.locate(finding.skill, finding.line, finding.column),
        stored.locate(finding.skill, finding.end_line, finding.end_column),
    )


def _full_message(finding: Finding) -> str:
    """A finding's message with its skill and line, as one line of a JSON file holds a whole
    skill."""
    callers = f" (reaches {reached(finding)})" if finding.callers else ""
    return f"{finding.skill}, line {finding.line}: {finding.message}{callers}"


def _from_working_folder(path: Path) -> Path:
    """The path from the working folder, which in CI is the root that code hosts match against."""
    path, here = path.resolve(), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path
