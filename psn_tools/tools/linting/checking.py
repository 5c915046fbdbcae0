"""The findings that a user asked to see."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import get_args

import analyzer.lint
from analyzer.errors import PsnError
from analyzer.findings import Finding, Severity
from analyzer.library import Library
from analyzer.program import Program
from analyzer.rules.registry import RULES
from psn_tools.libraries.settings import Settings
from psn_tools.tools.linting.baseline import Baseline
from psn_tools.tools.linting.suppression import unsuppressed

_SETTINGS = {"select": list, "ignore": list, "baseline": str, "severity": dict}


def lint(
    library: Library,
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
) -> list[Finding]:
    """The library's defects, by skill and line, less those that a `psn-ignore` comment names.

    `select` keeps only these rules, and `ignore` drops these. Findings recorded in the `baseline`
    file are dropped too. Raises `PsnError` for an unknown rule or an unreadable baseline.
    """
    known = Baseline() if baseline is None else Baseline.read(Path(baseline))
    return Linter(chosen_rules(select, ignore), known).findings(Program(library))


@dataclass(frozen=True)
class Linter:
    rules: frozenset[str]
    baseline: Baseline = field(default_factory=Baseline)
    severities: Mapping[str, Severity] = field(default_factory=dict)
    """What the user gives every finding of a rule."""

    def findings(self, program: Program, skills: Iterable[str] | None = None) -> list[Finding]:
        return self.reported(program, analyzer.lint.lint(program, skills))

    def reported(self, program: Program, found: Iterable[Finding]) -> list[Finding]:
        chosen = (
            replace(each, severity=given) if (given := self.severities.get(each.rule)) else each
            for each in found
            if each.rule in self.rules
        )
        return self.baseline.fresh(unsuppressed(program, chosen), program)


def configured_linter(settings: Settings) -> Linter:
    """What `psn lint` uses when it is given no flags."""
    rules = configured_rules(settings, (), ())
    return Linter(rules, configured_baseline(settings), configured_severities(settings))


def configured_severities(settings: Settings) -> Mapping[str, Severity]:
    table: Mapping[str, Severity] = settings.section("lint", _SETTINGS).get("severity", {})
    try:
        for rule, severity in table.items():
            require_rule(rule)
            if severity not in get_args(Severity):
                raise PsnError(f'{rule} must be "error", "warning" or "note", not {severity!r}')
    except PsnError as error:
        raise PsnError(f"{settings.file}: [lint.severity] {error}") from None
    return table


def configured_rules(
    settings: Settings, select: Collection[str], ignore: Collection[str]
) -> frozenset[str]:
    """The rules to run.

    `--select` replaces the settings file's choice; `--ignore` adds to its list.
    """
    table = settings.section("lint", _SETTINGS)
    try:
        configured = chosen_rules(table.get("select", ()), table.get("ignore", ()))
    except PsnError as error:
        raise PsnError(f"{settings.file}: [lint] {error}") from None
    from_flags = chosen_rules(select, ignore)
    return from_flags if select else from_flags & configured


def configured_baseline(settings: Settings) -> Baseline:
    name = settings.section("lint", _SETTINGS).get("baseline")
    return Baseline.read(settings.file.parent / name) if name and settings.file else Baseline()


def chosen_rules(select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    return (_rule_names(select) or frozenset(RULES)) - _rule_names(ignore)


def require_rule(name: str) -> str:
    if name not in RULES:
        hint = "".join(f" (did you mean {near}?)" for near in get_close_matches(name, RULES, n=1))
        raise PsnError(f"there is no rule {name!r}{hint}; `psn rule` lists them")
    return name


def _rule_names(lists: Iterable[str]) -> frozenset[str]:
    """The rules in these lists. An item may hold several, with commas between them."""
    joined = lists if isinstance(lists, str) else ",".join(lists)
    return frozenset(map(require_rule, joined.replace(",", " ").split()))
