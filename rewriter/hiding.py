"""Keeps a plan from hiding a finding: the linter cannot follow every defect through a call."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from analyzer.library import ChangeSet
from analyzer.lint import lint
from analyzer.program import Program
from rewriter.proposals import PRUNE, Proposal
from rewriter.writing.changes import Composition


class Findings:
    """The findings of a library, kept current as each proposal of its plan is taken."""

    def __init__(self, original: Program) -> None:
        self._original = self._result = original
        """The library with those edits of the plan that bear on a finding."""
        self._composition = Composition(original)
        self._rules: dict[str, Counter[str]] = {}
        """The rules that fire in `_result`, for each skill that has been linted."""
        self._tried: tuple[ChangeSet, Program] | None = None

    def hidden_by(self, proposal: Proposal) -> dict[str, str]:
        """The skills in which a proposal would hide a finding, each with that finding's rule."""
        watched = self._watched(proposal) if proposal.kind != PRUNE else []
        changed = self._with(proposal, watched)
        hidden: dict[str, str] = {}
        for skill in (each for each in watched if each in changed.entries):
            needed = changed.dependencies([skill])
            new = set(needed).difference(self._result.dependencies([skill]))
            for rule in self._rules[skill] - _rules(changed, skill):
                if not any(rule in _rules(changed, each) for each in new):
                    edited = [each for each in proposal.callers if each in needed]
                    hidden |= dict.fromkeys([skill] if skill in edited else edited, rule)
        return hidden

    def take(self, proposal: Proposal) -> None:
        watched = self._watched(proposal)
        self._result, self._tried = self._with(proposal, watched), None
        self._composition.take(proposal)
        for skill in (each for each in watched if each in self._result.entries):
            self._rules[skill] = _rules(self._result, skill)

    def _watched(self, proposal: Proposal) -> list[str]:
        """The skills that have a finding and run some of the code which a proposal replaces."""
        edited = (each for each in proposal.callers if each in self._result.entries)
        affected = self._result.dependents(edited)
        for skill in affected:
            if skill not in self._rules:
                is_old = skill in self._original.entries
                self._rules[skill] = _rules(self._original if is_old else self._result, skill)
        return [skill for skill in affected if self._rules[skill]]

    def _with(self, proposal: Proposal, watched: list[str]) -> Program:
        if proposal.divisible:
            needed = set(self._result.dependencies(watched))
            proposal = replace(proposal, edits=tuple(e for e in proposal.edits if e[0] in needed))
        changes = self._composition.changes(proposal)
        if self._tried is None or self._tried[0] != changes:
            self._tried = changes, self._result.updated(changes)
        return self._tried[1]


def _rules(program: Program, skill: str) -> Counter[str]:
    """The rules of a skill's errors and warnings, counted."""
    findings = program.memo((_rules, skill), lambda: lint(program, [skill]))
    return Counter(each.rule for each in findings if each.severity != "note")
