"""Behavioral coverage: a skill spells out, in a block or a helper, what another skill does.

    async function readyTable(bot) { const table = …; if (!table) { … } }
    async function makeAxe(bot) { const table = …; if (!table) { … } await craftItem(…); }

becomes

    async function makeAxe(bot) { await readyTable(bot); await craftItem(…); }
"""

from __future__ import annotations

from rewriter.coverage import coverings
from rewriter.lifting import redundant_helpers
from rewriter.proposals import BEHAVIORAL, Candidate
from rewriter.survey import Survey


def helper_candidates(survey: Survey) -> list[Candidate]:
    return sorted(redundant_helpers(survey), key=lambda each: -each.gain)


def candidates(survey: Survey) -> list[Candidate]:
    return coverings(survey, BEHAVIORAL, whole=False)
