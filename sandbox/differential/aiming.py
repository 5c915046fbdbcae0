"""Chooses the cases that are most likely to part two versions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from sandbox.differential.changed_code import ChangedCode
from sandbox.instrument import Hit
from sandbox.outcomes import Outcome
from sandbox.search.cases import CaseSpace
from sandbox.search.clues import Clues
from sandbox.search.coverage import Site
from sandbox.search.faults import any_fault, faultable, with_fault
from sandbox.search.goals import goals_for
from sandbox.search.guide import Guide, pick
from sandbox.world import Case

_TRIES_FOR_A_BOUND = 12


@dataclass
class Side:
    """What is known of one version."""

    hits: set[Hit] = field(default_factory=set)
    """Of the runs that agreed."""
    telling: list[Outcome] = field(default_factory=list)
    """Each reached something new."""


@dataclass
class Leads:
    """The runs of the old version that are worth varying."""

    at_the_change: list[Outcome] = field(default_factory=list)
    most_looks: int = 0
    """The most blocks that one of those looked at."""
    astray: list[Outcome] = field(default_factory=list)
    """The new version went another way in these, to the same end."""
    doubtful: list[tuple[Outcome, Clues]] = field(default_factory=list)
    """The new version asked the bot for something else in these. The clues say what."""


class Aim:
    def __init__(
        self, space: CaseSpace, changed: ChangedCode, sides: Sequence[Side], leads: Leads, seed: int
    ) -> None:
        self._space, self._changed, self._sides, self._leads = space, changed, sides, leads
        self._random = Random(seed)
        self._guides = [Guide(space, self._random) for _ in sides]

    def cases(self, missed: Sequence[Sequence[Site]], count: int) -> list[Case]:
        """`missed` is each side's changed code that is unreached."""
        cases: list[Case] = []
        turns = self._changed.old_turns, self._changed.new_turns
        for side, guide, sites, near in zip(self._sides, self._guides, missed, turns, strict=True):
            cases += guide.toward(goals_for(sites, side.hits), side.telling, count // 3)
            bounds = guide.open_goals(goals_for(near, side.hits), _TRIES_FOR_A_BOUND)
            cases += guide.toward(bounds, side.telling, count // 6)
        return cases + [self._around_a_lead() for _ in range(max(count - len(cases), 2))]

    def _around_a_lead(self) -> Case:
        random, leads, hints = self._random, self._leads, self._changed.clues
        if leads.doubtful and random.random() < 0.6:
            parent, asked = random.choice(leads.doubtful)
            return self._space.vary(parent, random, asked)
        promising = leads.astray if leads.astray and random.random() < 0.6 else leads.at_the_change
        parent = pick(promising or self._sides[0].telling, random)
        roll = random.random()
        if roll < 0.15 and faultable(parent):
            return with_fault(parent.case, any_fault(parent, random))
        if roll < 0.3 and parent.gaps:
            hints = replace(hints, gaps=tuple(parent.gaps.values()))
        return self._space.vary(parent, random, hints if roll < 0.65 else None)
