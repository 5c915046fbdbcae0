"""Applies the fixes that findings carry, until none is left, and has the gate judge the result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from analyzer.findings import Finding
from analyzer.fixes import apply_fixes
from analyzer.library import ChangeSet, Library
from analyzer.program import Program
from psn_tools.gate.gate import Gate, gate_settings
from psn_tools.libraries.settings import Settings
from psn_tools.tools.linting.checking import Linter

# One fix can uncover the next: a function made async must then be awaited by its callers.
MAX_ROUNDS = 100


@dataclass(frozen=True)
class Repair:
    library: Library
    """The library with the fixes that the gate accepted."""
    fixed: int = 0
    refused: Mapping[tuple[str, ...], str] = field(default_factory=dict)
    """The gate's reason, for each group of skills whose fixes it did not accept."""


def repair(library: Library, linter: Linter, settings: Settings) -> Repair:
    program = Program(library)
    fixable = _fixable(program, linter)
    changes = library.changes_to(_converge(program, linter, fixable))
    if not changes:
        return Repair(library)
    fixed, refused = 0, {}
    with Gate(library, **gate_settings(settings)) as gate:
        # A fix that the gate refuses must not hold up those of unrelated skills.
        for group in _linked_groups(program, changes):
            verdict = gate.judge(group)
            if verdict.accepted:
                gate.accept(verdict)
                fixed += sum(len(fixable.get(name, ())) for name in group.names)
            else:
                refused[group.names] = verdict.feedback
        return Repair(gate.library, fixed, refused)


def _converge(program: Program, linter: Linter, fixable: Mapping[str, list[Finding]]) -> Library:
    for _ in range(MAX_ROUNDS):
        if not fixable:
            break
        skills = (program.library[name] for name in fixable)
        fixed = (replace(s, code=apply_fixes(s.code, fixable[s.name])) for s in skills)
        program = program.updated(ChangeSet(put=tuple(fixed)))
        fixable = _fixable(program, linter)
    return program.library


def _fixable(program: Program, linter: Linter) -> dict[str, list[Finding]]:
    by_skill: dict[str, list[Finding]] = {}
    for finding in linter.findings(program):
        if finding.fix:
            by_skill.setdefault(finding.skill, []).append(finding)
    return by_skill


def _linked_groups(program: Program, changes: ChangeSet) -> list[ChangeSet]:
    """Splits changes into groups of skills that call each other, whose fixes are judged
    together."""
    import networkx

    skills = {skill.name: skill for skill in changes.put}
    links: networkx.Graph[str] = networkx.Graph()
    links.add_nodes_from(skills)
    links.add_edges_from((name, to) for name in skills for to in program.callees(name))
    groups = networkx.connected_components(links.subgraph(skills))
    return [ChangeSet(tuple(skills[name] for name in program.in_order(group))) for group in groups]
