"""Lints only the entries whose findings may differ from those of an earlier lint."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict

from analyzer.dependence import Answers, Watched, digest, still_hold
from analyzer.edits import Edit
from analyzer.entries import Entry
from analyzer.findings import Finding, Fix
from analyzer.lint import own_findings, with_callers
from analyzer.program import Program

_SPARE_ANSWERS, _ANSWERS_AN_ENTRY = 1000, 10
"""Answers that no finding needs any more pile up, until all is linted anew."""


class Outcome(TypedDict):
    """The outcome of linting some entries, as JSON data."""

    findings: dict[str, list[dict[str, Any]]]
    answers: Answers


class Record(Outcome):
    """The record of linting a whole library, with all that its findings depend on."""

    basis: str
    """A digest of what every entry can see: the settings, the helper files and the modules."""
    stamps: dict[str, str]
    """For each entry and helper, a digest of it and of which entries its names resolve to."""


Runner = Callable[[Program, Sequence[str]], Iterable[Outcome]]


def watched_lint(program: Program, names: Sequence[str]) -> Outcome:
    watched = Watched(program)
    found = {name: list(map(_row, own_findings(watched, program.entries[name]))) for name in names}
    return {"findings": found, "answers": watched.answers}


def relint(program: Program, earlier: Record | None, run: Runner) -> Record:
    """`run` does `watched_lint` of the names that it is given, in as many parts as it likes."""
    modules = [skill for skill in program.library if program.entries[skill.name].is_module]
    basis = digest((program.settings, program.fixed_keys, modules))
    keys = {entry: f"entry {entry.name}" for entry in program.entries.values()}
    keys |= {helper: f"helper {index}" for index, helper in enumerate(program.helpers)}
    links = {entry: _links(program, entry) for entry in keys}
    stamps = {
        key: digest((entry.skill, [(name, keys[owner]) for name, owner in links[entry].items()]))
        for entry, key in keys.items()
    }
    record: Record = {"basis": basis, "stamps": stamps, "findings": {}, "answers": {}}
    if earlier and earlier["basis"] == basis:
        if list(earlier["stamps"].items()) == list(stamps.items()):
            return earlier
        changed = (e for e, key in keys.items() if earlier["stamps"].get(key) != stamps[key])
        stale = _with_users(changed, links)
        kept = [name for name, entry in program.entries.items() if entry not in stale]
        is_lean = len(earlier["answers"]) <= _SPARE_ANSWERS + _ANSWERS_AN_ENTRY * len(keys)
        if kept and is_lean and still_hold(earlier["answers"], program):
            record["findings"] = {name: earlier["findings"][name] for name in kept}
            record["answers"] = dict(earlier["answers"])
    for outcome in run(program, [n for n in program.entries if n not in record["findings"]]):
        record["findings"] |= outcome["findings"]
        record["answers"] |= outcome["answers"]
    return record


def recorded_findings(program: Program, record: Record) -> list[Finding]:
    """What `lint` gives for the program of this record."""
    rows = (row for name in program.entries for row in record["findings"][name])
    return with_callers(program, map(_finding, rows))


def _links(program: Program, entry: Entry) -> dict[str, Entry]:
    names = () if entry.is_module else sorted(entry.mentions)
    return {name: owner for name in names if (owner := program.owner(name))}


def _with_users(changed: Iterable[Entry], links: Mapping[Entry, Mapping[str, Entry]]) -> set[Entry]:
    users: dict[Entry, list[Entry]] = {}
    for user, owners in links.items():
        for owner in owners.values():
            users.setdefault(owner, []).append(user)
    pending = list(changed)
    found = set(pending)
    while pending:
        fresh = set(users.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found


def _row(finding: Finding) -> dict[str, Any]:
    def written(fix: Fix | None) -> object:
        return fix and [fix.title, [[edit.start, edit.end, edit.text] for edit in fix.edits]]

    repairs = {"fix": written(finding.fix), "suggestion": written(finding.suggestion)}
    return {**vars(finding), **repairs, "callers": []}


def _finding(row: Mapping[str, Any]) -> Finding:
    def read(fix: Any) -> Any:
        return fix and Fix(fix[0], tuple(Edit(*edit) for edit in fix[1]))

    repairs = {"fix": read(row["fix"]), "suggestion": read(row["suggestion"])}
    return Finding(**{**row, **repairs, "callers": ()})
