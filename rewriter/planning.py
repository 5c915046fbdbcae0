"""Plans all of a library's refactors before any is made, so that each holds without the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from analyzer.errors import PsnError
from analyzer.lint import lint
from analyzer.program import Program
from rewriter import pruning
from rewriter.cases import behavioral, duplication, parametric
from rewriter.coverage import with_other_calls
from rewriter.extraction import extractions
from rewriter.lifting import liftings
from rewriter.placing import placed
from rewriter.proposals import (
    BEHAVIORAL,
    DUPLICATION,
    PARAMETRIC,
    PRUNE,
    SIBLINGS,
    SUBSKILL,
    Candidate,
    Proposal,
    Wishes,
)
from rewriter.survey import Survey
from rewriter.writing.changes import Composition

Case = Callable[[Survey], Iterable[Candidate]]
"""Gives its candidates by falling gain."""

# A skill that exists comes before a new one.
_CASES: tuple[tuple[set[str], Case], ...] = (
    ({DUPLICATION}, duplication.candidates),
    ({PARAMETRIC}, parametric.candidates),
    ({BEHAVIORAL}, behavioral.helper_candidates),
    ({BEHAVIORAL}, behavioral.candidates),
    ({SUBSKILL}, liftings),
    ({SIBLINGS, SUBSKILL}, extractions),
    ({PRUNE}, pruning.candidates),
)


def plan(program: Program, wishes: Wishes | None = None) -> list[Proposal]:
    """Any subset of them can be taken. A new function comes after those that it is to call."""
    survey = Survey(program, wishes)
    for kinds, case in _CASES:
        for candidate in case(survey) if kinds.intersection(survey.wishes.kinds) else ():
            if (written := candidate.write()) and (proposal := _fitted(survey, written)):
                survey.claim(_placed(survey, proposal))
    _check_names(survey)
    return list(dict.fromkeys(_callees_first(survey.plan, survey.plan)))


def _fitted(survey: Survey, proposal: Proposal) -> Proposal | None:
    """Without the skills in which it would get in the way of another, or hide a finding."""
    if proposal.added and proposal.divisible:
        proposal = with_other_calls(survey, proposal)
    clashing = {
        skill
        for skill, edit in proposal.edits
        if not survey.is_unclaimed(skill, edit.start, edit.end)
        or any(used != skill and survey.reaches(used, skill) for used in proposal.uses)
    }
    fitting = proposal.without(clashing)
    return fitting and fitting.without(set(_hiding(survey.program, fitting)))


def _placed(survey: Survey, proposal: Proposal) -> Proposal:
    """Two functions of one name, each private to its entry, would give one id twice."""
    ids = {each.id for each in survey.plan}
    id_ = f"{proposal.id}-in-{proposal.callers[0]}" if proposal.id in ids else proposal.id
    return placed(survey.original, replace(proposal, id=id_), survey.wishes)


def _hiding(program: Program, proposal: Proposal) -> Iterator[str]:
    """The skills with a finding that would be reported neither there nor in what they then call."""
    before = {name: _rules(program, [name]) for name in proposal.callers}
    if proposal.kind == PRUNE or not any(before.values()):
        return
    changed = program.updated(Composition(program).changes(proposal))
    called = [*proposal.uses, *([proposal.added.name] if proposal.added else [])]
    moved = _rules(changed, [name for name in called if name in changed.entries])
    for name, rules in before.items():
        if rules and (rules - _rules(changed, [name])).keys() - moved.keys():
            yield name


def _rules(program: Program, skills: list[str]) -> Counter[str]:
    findings = program.memo(("findings", *skills), lambda: lint(program, skills))
    return Counter(each.rule for each in findings if each.severity != "note")


def _check_names(survey: Survey) -> None:
    new = [each.added.name for each in survey.plan if each.added]
    for old, name in survey.wishes.names.items():
        if name not in new:
            known = f"the new ones are {', '.join(new)}" if new else "there is no new one"
            raise PsnError(f"no refactor adds a function named {old!r}; {known}")


def _callees_first(wanted: list[Proposal], everything: list[Proposal]) -> Iterator[Proposal]:
    for proposal in wanted:
        name = proposal.added and proposal.added.name
        yield from _callees_first([each for each in everything if name in each.callers], everything)
        yield proposal
