"""Takes the proposals of a plan through the gate: together, or one after the other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from psn_tools.gate.gate import Gate
from psn_tools.tools.refactoring.judging import reported, share, shown, to_blame
from psn_tools.tools.refactoring.promises import falls_short
from psn_tools.tools.refactoring.results import Refactor
from rewriter.planning import plan
from rewriter.proposals import Proposal, Wishes
from rewriter.writing.changes import Composition

Chooser = Callable[[Refactor], bool]
"""Says whether a verified refactor is to be taken."""
_TRIES_TOGETHER = 2


def refactor_through(
    gate: Gate,
    *,
    around: Collection[str] | None = None,
    most: int | None = None,
    refused: Collection[str] = (),
) -> list[Refactor]:
    """Every proposal with its verdict. The verified ones are accepted into the gate.

    Only the skills in `around` are changed or newly called. Proposals whose keys are in `refused`
    are passed over. It stops after `most` verified ones.
    """
    done: list[Refactor] = []

    def has_room(_: Proposal) -> bool:
        return most is None or sum(each.status == "verified" for each in done) < most

    wishes = Wishes(around=around, falls_short=partial(falls_short, gate.sandbox))
    proposals = takewhile(has_room, plan(gate.program, wishes))
    for refactor in Refactoring(gate, refused).run(proposals):
        done.append(refactor)
    return done


class Refactoring:
    def __init__(
        self,
        gate: Gate,
        refused: Collection[str] = (),
        choose: Chooser | None = None,
        *,
        witness: bool = True,
    ) -> None:
        """Without `witness`, the caller has to run the result of the proved ones."""
        self._gate, self._refused, self._choose, self._witness = gate, refused, choose, witness
        self._composition = Composition(gate.program)

    def run(self, proposals: Iterable[Proposal]) -> Iterator[Refactor]:
        for proposal in proposals:
            yield from self._try(proposal)

    def run_together(self, proposals: list[Proposal]) -> tuple[list[Refactor], list[Proposal]]:
        """Judges the result of all at once, which checks each skill once however often it changes.

        It must come before any other run. Gives the refactors that passed, and the proposals that
        are left to `run`: those near a skill that the gate objects to.
        """
        gate, original = self._gate, self._gate.program
        batch = [each for each in proposals if not each.obstacle]
        for _ in range(_TRIES_TOGETHER):
            if len(batch) < 2:
                break
            composition, library, steps = Composition(original), original.library, []
            for proposal in batch:
                steps.append((library, proposal, changes := composition.changes(proposal)))
                library = library.apply(changes)
                composition.take(proposal)
            verdict = gate.judge(
                original.library.changes_to(library), preserve=True, witness=self._witness
            )
            if verdict.accepted:
                gate.accept(verdict)
                self._composition, taken = composition, {each.id for each in batch}
                passed = [reported(a, b, share(gate.program, verdict, c)) for a, b, c in steps]
                return passed, [each for each in proposals if each.id not in taken]
            faulty = (each.skill for each in verdict.findings if each.severity == "error")
            near = set(original.updated(verdict.changes).dependencies(faulty))
            batch = [each for _, each, changes in steps if near.isdisjoint(changes.names)]
            if len(batch) == len(steps):
                break
        return [], proposals

    def _try(self, proposal: Proposal) -> Iterator[Refactor]:
        """Judges a proposal. After a refusal, it is tried again without the skills at fault."""
        if proposal.key in self._refused:
            return
        gate, library = self._gate, self._gate.library
        changes = self._composition.changes(proposal)
        if proposal.obstacle:
            yield shown(library, proposal, changes, "unverified", proposal.obstacle)
            return
        verdict = gate.judge(changes, preserve=True, witness=self._witness)
        refactor = reported(library, proposal, verdict)
        if verdict.accepted:
            if self._choose is None or self._choose(refactor):
                gate.accept(verdict)
                self._composition.take(proposal)
                yield refactor
            return
        blamed = to_blame(proposal, verdict)
        rest = proposal.without(blamed) if blamed else None
        yield replace(refactor, id=f"{proposal.id}-with-{blamed[0]}") if rest else refactor
        if rest:
            yield from self._try(rest)
