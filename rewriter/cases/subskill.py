"""Common subskill: skills share a run of statements, or declare the same helper.

    async function makeAxe(bot) { …; const table = …; if (!table) { … } await craftItem(…); }
    async function makeHoe(bot) { …; const table = …; if (!table) { … } await smeltItem(…); }

becomes

    async function ensureCraftingTable(bot) { const table = …; if (!table) { … } }
    async function makeAxe(bot) { …; await ensureCraftingTable(bot); await craftItem(…); }
    async function makeHoe(bot) { …; await ensureCraftingTable(bot); await smeltItem(…); }
"""

from __future__ import annotations

from collections.abc import Iterator

from rewriter.extraction import candidate, families
from rewriter.lifting import liftings
from rewriter.proposals import SUBSKILL, Candidate
from rewriter.survey import Survey


def helper_candidates(survey: Survey) -> list[Candidate]:
    return sorted(liftings(survey), key=lambda each: -each.gain)


def candidates(survey: Survey) -> Iterator[Candidate]:
    for family in families(survey, lambda fragment: True):
        if not family.is_of_whole_functions:
            yield candidate(survey, family, SUBSKILL)
