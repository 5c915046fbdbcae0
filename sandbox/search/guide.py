"""Chooses the next cases: small changes to the runs that came closest to unreached code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sandbox.instrument import Hit
from sandbox.outcomes import Outcome
from sandbox.search.cases import CaseSpace
from sandbox.search.faults import fault_toward, with_fault
from sandbox.search.goals import Goal
from sandbox.world import Case

_SURE_TRIES = 2
_QUICK_FUEL = 3000


class Guide:
    def __init__(self, space: CaseSpace, random: Random) -> None:
        self._space, self._random = space, random
        self._tries: Counter[Hit] = Counter()

    def open_goals(self, goals: Sequence[Goal], patience: int) -> list[Goal]:
        """The goals that have had fewer tries than `patience`. Many cannot be reached at all."""
        return [goal for goal in goals if self._tries[goal.site.hit] < patience]

    def toward(self, goals: Sequence[Goal], parents: Sequence[Outcome], count: int) -> list[Case]:
        """Cases aimed at the goals in turn.

        No goal gets more than three before their results are in.
        """
        turns = [
            (self._tries[g.site.hit] + turn, n) for n, g in enumerate(goals) for turn in (0, 1, 2)
        ]
        return [self._toward(goals[place], parents) for _, place in sorted(turns)[:count]]

    def _toward(self, goal: Goal, parents: Sequence[Outcome]) -> Case:
        random = self._random
        self._tries[goal.site.hit] += 1
        fork = goal.fork.hit
        parent = pick([outcome for outcome in parents if fork in outcome.hits] or parents, random)
        is_early = self._tries[goal.site.hit] <= _SURE_TRIES
        if is_early or random.random() < (0.7 if goal.needs_a_throw else 0.35):
            fault = fault_toward(goal, parent, self._space.host, random, sure=is_early)
            if fault and fault not in parent.case.world.faults:
                return with_fault(parent.case, fault)
        gaps = tuple(parent.gaps[hit] for hit in goal.comparisons if hit in parent.gaps)
        return self._space.vary(parent, random, replace(goal.clues, gaps=gaps))


def pick(outcomes: Sequence[Outcome], random: Random) -> Outcome:
    """The better of two random runs: the quicker, or else the later, which has been varied less."""
    places = random.randrange(len(outcomes)), random.randrange(len(outcomes))
    return outcomes[max(places, key=lambda n: (-_slowness(outcomes[n]), n))]


def _slowness(outcome: Outcome) -> int:
    return (outcome.fuel // _QUICK_FUEL).bit_length() + 8 * (outcome.status == "limit")
