"""Which refactor comes next."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Collection, Iterable

from rewriter import pruning
from rewriter.cases import behavioral, duplication, parametric, siblings, subskill
from rewriter.proposals import (
    BEHAVIORAL,
    DUPLICATION,
    PARAMETRIC,
    PRUNE,
    SIBLINGS,
    SUBSKILL,
    Candidate,
    Proposal,
)
from rewriter.survey import Survey

Case = Callable[[Survey], Iterable[Candidate]]
"""Gives its candidates by falling gain."""

# A skill that exists comes before a new one, and a whole function before a part of one.
_TIERS: tuple[dict[str, Case], ...] = (
    {DUPLICATION: duplication.candidates},
    {PARAMETRIC: parametric.candidates},
    {BEHAVIORAL: behavioral.helper_candidates},
    {BEHAVIORAL: behavioral.candidates},
    {SUBSKILL: subskill.helper_candidates},
    {SIBLINGS: siblings.candidates, SUBSKILL: subskill.candidates},
    {PRUNE: pruning.candidates},
)


def best_proposal(survey: Survey, kinds: Collection[str]) -> Proposal | None:
    """None if nothing more pays."""
    for tier in _TIERS:
        streams = (case(survey) for kind, case in tier.items() if kind in kinds)
        for candidate in heapq.merge(*streams, key=lambda each: -each.gain):
            if proposal := candidate.write():
                return proposal
    return None
