"""Runs the rules over a program."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial

from analyzer.edits import Edit
from analyzer.findings import Finding, Fix
from analyzer.hosts.profile import Host
from analyzer.nodes import enclosing_function
from analyzer.program import Entry, Program
from analyzer.rules.contracts.contradiction import contradicted_at
from analyzer.rules.language import syntax_error
from analyzer.rules.registry import RULES
from analyzer.rules.rule import Report, Rule
from analyzer.tree import Form, Node
from analyzer.values.facts import Facts

MAX_CALLERS = 50


def lint(program: Program, skills: Iterable[str] | None = None) -> list[Finding]:
    """The findings of these skills, or of all, in load order and then by place."""
    names = program.entries if skills is None else program.in_order(skills)
    found = (finding for name in names for finding in own_findings(program, program.entries[name]))
    return with_callers(program, found)


def with_callers(program: Program, findings: Iterable[Finding]) -> list[Finding]:
    reached = cache(partial(_reached, program))
    return [
        replace(finding, callers=callers) if (callers := reached(finding.skill)) else finding
        for finding in findings
    ]


def own_findings(program: Program, entry: Entry) -> list[Finding]:
    """The findings of one entry, still without their callers."""
    facts = Facts.of(program, entry)
    rules = _rules(program.host, entry.skill.form, bool(entry.source.problems))
    reports = [(rule, report) for rule in rules for report in rule.check(facts)]
    found: dict[tuple[int, int, str], Finding] = {}
    for finding in (_weighed(facts, rule, report) for rule, report in reports):
        # One mistake may arrive at many sites. It is reported once, at its gravest.
        key = (finding.line, finding.column, finding.rule)
        if key not in found or (finding.severity == "error" != found[key].severity):
            found[key] = finding
    return [found[key] for key in sorted(found)]


@lru_cache(maxsize=32)
def _rules(host: Host, form: Form, is_broken: bool) -> list[Rule]:
    rules = [syntax_error.check] if is_broken else RULES.values()
    return [rule for rule in rules if host.policy.applies(form, rule.name, rule.family)]


def _weighed(facts: Facts, rule: Rule, report: Report) -> Finding:
    """The finding, without its repair if the library contradicts the primitive's signature."""
    finding = _finding(facts.entry, rule, report)
    if rule.family in ("contracts", "game") and (name := contradicted_at(facts, report.place)):
        note = (
            f"hardly any call of `{name}` fits the stock one;"
            " if your host has its own, name that file with --helpers"
        )
        return replace(finding, fix=None, suggestion=None, note=note)
    return finding


def _finding(entry: Entry, rule: Rule, report: Report) -> Finding:
    place = report.place
    start, end = (place.start, place.end) if isinstance(place, Node) else place
    is_sure = report.fix and report.is_sure and not _has_fallback(entry, start)
    fix = report.fix and _in_own_code(report.fix, entry.source.own.start)
    return Finding(
        entry.name,
        *entry.source.position(start),
        *entry.source.position(end),
        rule=rule.name,
        severity=report.severity or rule.severity,
        message=report.message,
        fix=fix if is_sure else None,
        suggestion=None if is_sure else fix,
    )


def _in_own_code(fix: Fix, start: int) -> Fix:
    """The fix with its offsets counted in the author's text, without a body's wrapper."""
    edits = (Edit(edit.start - start, edit.end - start, edit.text) for edit in fix.edits)
    return Fix(fix.title, tuple(edits))


def _has_fallback(entry: Entry, offset: int) -> bool:
    """Whether the place is in a `try` after whose failure the code does something else."""
    for attempt in entry.source.of_type("try_statement"):
        handler, body = attempt.field("handler"), attempt["body"]
        if handler and body.start <= offset < body.end:
            function = enclosing_function(attempt) or entry.source.root
            after = entry.source.nodes[handler.index : function.stop]
            if any(node.type in ("await_expression", "assignment_expression") for node in after):
                return True
    return False


def _reached(program: Program, name: str) -> tuple[str, ...]:
    """The skills that call this one, directly or not. Of very many, the nearest."""
    if program.entries[name].is_module:
        return ()
    found = [name]
    for callee in found:
        callers = program.memo(("callers", callee), partial(program.callers, callee))
        found += [caller for caller in callers[: MAX_CALLERS + 1] if caller not in found]
        if len(found) > MAX_CALLERS:
            break
    return program.in_order(found[1 : MAX_CALLERS + 1])
