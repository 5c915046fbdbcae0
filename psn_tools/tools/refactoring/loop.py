"""Takes the proposals of a plan through the gate, one after the other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from psn_tools.gate.gate import Gate
from psn_tools.tools.refactoring.judging import reported, shown, to_blame
from psn_tools.tools.refactoring.results import Refactor
from rewriter.planning import plan
from rewriter.proposals import Proposal, Wishes
from rewriter.writing.changes import Composition

Chooser = Callable[[Refactor], bool]
"""Says whether a verified refactor is to be taken."""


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

    proposals = takewhile(has_room, plan(gate.program, Wishes(around=around)))
    for refactor in Refactoring(gate, refused).run(proposals):
        done.append(refactor)
    return done


class Refactoring:
    def __init__(
        self, gate: Gate, refused: Collection[str] = (), choose: Chooser | None = None
    ) -> None:
        self._gate, self._refused, self._choose = gate, refused, choose
        self._composition = Composition(gate.program)

    def run(self, proposals: Iterable[Proposal]) -> Iterator[Refactor]:
        for proposal in proposals:
            yield from self._try(proposal)

    def _try(self, proposal: Proposal) -> Iterator[Refactor]:
        """After a refusal, it is tried again without the skills at fault."""
        if proposal.key in self._refused:
            return
        gate, program = self._gate, self._gate.program
        changes = self._composition.changes(proposal)
        if proposal.obstacle:
            yield shown(program, proposal, changes, "unverified", proposal.obstacle)
            return
        verdict = gate.judge(changes, preserve=True)
        refactor = reported(program, proposal, verdict)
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
