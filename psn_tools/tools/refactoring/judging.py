"""The gate's verdict on one proposal, and what to leave alone if it is refused."""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

from analyzer.library import ChangeSet, Library
from analyzer.program import Program
from psn_tools.gate.preserving import UNVERIFIED
from psn_tools.gate.verdict import Verdict
from psn_tools.text.terminal import counted, library_diff
from psn_tools.tools.refactoring.results import Refactor, Status
from rewriter.proposals import Proposal
from rewriter.writing.changes import saving


def reported(library: Library, proposal: Proposal, verdict: Verdict) -> Refactor:
    """A proposal with its verdict. `library` is the one before the proposal."""
    compared = [each for each in verdict.comparisons if each.worlds]
    return replace(
        shown(library, proposal, verdict.changes, status_of(verdict), reason_for(verdict)),
        worlds=sum(each.worlds for each in compared),
        coverage=fmean(each.coverage for each in compared) if compared else 0.0,
        basis=verdict.basis,
    )


def shown(
    library: Library, proposal: Proposal, changes: ChangeSet, status: Status, reason: str
) -> Refactor:
    old = Library.of(library[name] for name in changes.names if name in library)
    new = old.apply(changes)
    return Refactor(
        proposal.kind,
        tuple(dict.fromkeys([*changes.names, *proposal.uses])),
        status,
        reason,
        proposal.summary(changes.names),
        proposal.key,
        library_diff(old, new),
        changes,
        inverse=new.changes_to(old),
        saved=saving(library, changes),
        id=proposal.id,
        withheld=proposal.withheld,
        function=proposal.added.name if proposal.added else "",
    )


def share(result: Program, verdict: Verdict, changes: ChangeSet) -> Verdict:
    """What the verdict on many changes, which gave this result, says of one of them."""
    affected = set(result.dependents(name for name in changes.names if name in result.entries))
    own = tuple(each for each in verdict.comparisons if each.name in affected)
    return replace(verdict, changes=changes, comparisons=own)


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
    ran = [each for each in verdict.comparisons if each.basis == "runs"]
    proved = len(verdict.comparisons) - len(ran)
    reasons = [f"proved for {counted(proved, 'skill')}"] if proved else []
    if ran:
        worlds = counted(sum(each.worlds for each in ran), "world")
        reasons.append(
            f"same behaviour of {counted(len(ran), 'skill')} in {worlds}, "
            f"with {fmean(each.coverage for each in ran):.0%} of their branches run"
        )
    return "; ".join(reasons)


def to_blame(proposal: Proposal, verdict: Verdict) -> list[str]:
    """As few of a proposal's callers as explain its refusal, so that the rest can go ahead."""
    untried = {skill for comparison in verdict.comparisons for _, skill, _ in comparison.missed}
    faulty = {finding.skill for finding in verdict.findings if finding.severity == "error"}
    suspects = ([n for n in proposal.callers if n in skills] for skills in (untried, faulty))
    return next(filter(None, suspects), [])
