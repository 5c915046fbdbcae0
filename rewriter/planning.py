"""Plans all of a library's refactors before any is made, so that each holds without the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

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
from rewriter.writing.commentary import orphans
from rewriter.writing.layout import removal

Case = Callable[[Survey], Iterable[Candidate]]
"""One kind of refactor. It gives its candidates, best first."""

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
    """The proposals for a library. Any subset of them can be applied."""
    planned: list[Proposal] = []
    for part in _parts(program, wishes or Wishes()):
        survey = Survey(program, part)
        for kinds, case in _CASES:
            for candidate in case(survey) if kinds.intersection(part.kinds) else ():
                if (written := candidate.write()) and (proposal := _fitted(survey, written)):
                    survey.claim(_placed(survey, proposal, planned))
        planned += [without_orphans(survey, each) for each in survey.plan]
    return planned


def _parts(program: Program, wishes: Wishes) -> list[Wishes]:
    """The wishes for each part of the plan: the scripts together, and each module alone."""
    wanted = [name for name in program.entries if wishes.around is None or name in wishes.around]
    modules = [name for name in wanted if program.entries[name].is_module]
    if not modules:
        return [wishes]
    parts = (set(wanted).difference(modules), *({name} for name in modules))
    return [replace(wishes, around=each) for each in parts]


def without_orphans(survey: Survey, proposal: Proposal) -> Proposal:
    """The proposal, extended to remove comments about code that it takes away."""
    edits = list(proposal.edits)
    for place in proposal.places:
        outline = survey.outlines[place.skill]
        for comment in orphans(outline, place.statements) if place.statements else ():
            edit = removal(outline.source, comment.start, comment.end)
            if survey.is_unclaimed(place.skill, edit.start, edit.end):
                survey.claim_edit(place.skill, edit)
                edits.append((place.skill, edit))
    return replace(proposal, edits=tuple(edits))


def _fitted(survey: Survey, proposal: Proposal) -> Proposal | None:
    """The proposal, less the skills in which it would clash with another or hide a finding."""
    if proposal.added and proposal.divisible:
        proposal = with_other_calls(survey, proposal)
    clashing = {
        skill
        for skill, edit in proposal.edits
        if not survey.is_unclaimed(skill, edit.start, edit.end)
        or any(used != skill and survey.reaches(used, skill) for used in proposal.uses)
    }
    if (fitting := proposal.without(clashing)) is None:
        return None
    hidden = survey.findings.hidden_by(fitting)
    for skill, edit in (each for each in fitting.edits if each[0] in hidden):
        survey.claim_edit(skill, edit)  # Or it would be cut in some second-best way.
    withheld = tuple(each for each in hidden.items() if not survey.is_new(each[0]))
    return replace(fitting, withheld=withheld).without(hidden)


def _placed(survey: Survey, proposal: Proposal, earlier: list[Proposal]) -> Proposal:
    """Places a proposal under a unique id. Two entries may each have a function of one name."""
    ids = {each.id for each in (*earlier, *survey.plan)}
    id_ = f"{proposal.id}-in-{proposal.callers[0]}" if proposal.id in ids else proposal.id
    return placed(survey.original, replace(proposal, id=id_), survey.wishes)
