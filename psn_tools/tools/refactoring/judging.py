"""The gate's verdict on one proposal, and what to leave alone if it is refused."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import fmean

from analyzer.library import Library
from analyzer.program import Program
from psn_tools.gate.preserving import UNVERIFIED
from psn_tools.gate.verdict import Verdict
from psn_tools.text.terminal import counted, library_diff
from psn_tools.tools.refactoring.results import Refactor, Status
from rewriter.proposals import Place, Proposal
from rewriter.writing.changes import saving


def reported(program: Program, proposal: Proposal, verdict: Verdict) -> Refactor:
    """`program` is the one before the proposal."""
    old, new = (_part(library, proposal) for library in (program.library, verdict.library))
    compared = verdict.comparisons
    return Refactor(
        proposal.kind,
        proposal.skills,
        status_of(verdict),
        reason_for(verdict),
        proposal.summary,
        proposal.key,
        library_diff(old, new),
        proposal.changes,
        inverse=new.changes_to(old),
        saved=saving(program, proposal.changes),
        worlds=sum(each.worlds for each in compared),
        coverage=fmean(each.coverage for each in compared) if compared else 0.0,
    )


def status_of(verdict: Verdict) -> Status:
    rules = {finding.rule for finding in verdict.findings if finding.severity == "error"}
    return "verified" if verdict.accepted else "unverified" if rules == {UNVERIFIED} else "rejected"


def reason_for(verdict: Verdict) -> str:
    errors = [finding for finding in verdict.findings if finding.severity == "error"]
    if errors:
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        return f"{errors[0].skill}: {errors[0].message}{more}"
    if not verdict.comparisons:
        return "no skill that remains runs other code than before"
    worlds = counted(sum(each.worlds for each in verdict.comparisons), "world")
    coverage = fmean(each.coverage for each in verdict.comparisons)
    skills = counted(len(verdict.comparisons), "skill")
    return f"same behaviour of {skills} in {worlds}, with {coverage:.0%} of their branches run"


def to_blame(proposal: Proposal, verdict: Verdict) -> list[Place]:
    """As little as explains the refusal, so that the rest can be proposed without it."""
    if unreached := list(_unreached(proposal, verdict)):
        return unreached
    untried = {skill for comparison in verdict.comparisons for _, skill, _ in comparison.missed}
    faulty = {finding.skill for finding in verdict.findings if finding.severity == "error"}
    suspects = ([p for p in proposal.places if p.skill in skills] for skills in (untried, faulty))
    return next(filter(None, suspects), list(proposal.places))


def _unreached(proposal: Proposal, verdict: Verdict) -> Iterator[Place]:
    missed = {line for comparison in verdict.comparisons for line in comparison.missed}
    for place in proposal.places:
        nodes = (node for statement in place.statements for node in statement.walk())
        steps = (node for node in nodes if node.type.endswith(("_statement", "_declaration")))
        if found := tuple(node for node in steps if ("old", place.skill, node.line) in missed):
            yield Place(place.skill, found)


def _part(library: Library, proposal: Proposal) -> Library:
    return Library.of(library[name] for name in proposal.changes.names if name in library)
