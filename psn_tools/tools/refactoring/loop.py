"""Propose, judge, accept, and again, until nothing more pays."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from psn_tools.gate.gate import Gate
from psn_tools.gate.verdict import Verdict
from psn_tools.tools.refactoring.judging import reported, to_blame
from psn_tools.tools.refactoring.results import Refactor
from rewriter.proposals import KINDS, Exclusions, Proposal
from rewriter.search import best_proposal
from rewriter.survey import Survey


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
    refactors = Refactoring(gate, Survey(gate.program, around), KINDS, refused).one_pass()
    while most is None or sum(each.status == "verified" for each in done) < most:
        if (refactor := next(refactors, None)) is None:
            break
        done.append(refactor)
    return done


class Refactoring:
    def __init__(
        self, gate: Gate, survey: Survey, kinds: Collection[str], refused: Collection[str] = ()
    ) -> None:
        self._gate, self._survey, self._kinds, self._refused = gate, survey, kinds, refused
        self._refusals: dict[object, Verdict] = {}
        self._told: set[str] = set()

    def run(self) -> Iterator[Refactor]:
        """What was refused gets another try once its skills have changed, as in a second run."""
        changed = True
        while changed:
            changed = False
            for refactor in self.one_pass():
                changed |= refactor.status == "verified"
                yield refactor

    def one_pass(self) -> Iterator[Refactor]:
        self._survey.exclusions = Exclusions()
        while proposal := best_proposal(self._survey, self._kinds):
            if refactor := self._try(proposal):
                yield refactor

    def _try(self, proposal: Proposal) -> Refactor | None:
        """None if there is nothing new to tell."""
        gate, program = self._gate, self._gate.program
        if proposal.key in self._refused:
            for place in proposal.places:
                self._survey.exclusions.add(place.skill, place.statements)
            return None
        situation = self._situation(proposal)
        verdict = self._refusals.get(situation) or gate.judge(proposal.changes, preserve=True)
        if verdict.accepted:
            gate.accept(verdict)
            self._survey.update(gate.program)
            return reported(program, proposal, verdict)
        self._refusals[situation] = verdict
        for place in to_blame(proposal, verdict):
            self._survey.exclusions.add(place.skill, place.statements)
        if proposal.key in self._told:
            return None
        self._told.add(proposal.key)
        return reported(program, proposal, verdict)

    def _situation(self, proposal: Proposal) -> object:
        """All that the verdict depends on."""
        program = self._gate.program
        known = (name for name in proposal.skills if name in program.entries)
        concerned = program.dependencies(program.dependents(known))
        return proposal.changes, tuple(program.library[name].code for name in concerned)
