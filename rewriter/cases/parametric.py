"""Parametric coverage: a skill is a special case of one that exists.

    async function fell(bot, log, count) { …log…count… }
    async function fellBirch(bot) { …"birch_log"…4… }

becomes

    async function fellBirch(bot) { await fell(bot, "birch_log", 4); }
"""

from __future__ import annotations

from rewriter.coverage import coverings
from rewriter.proposals import PARAMETRIC, Candidate
from rewriter.survey import Survey


def candidates(survey: Survey) -> list[Candidate]:
    return coverings(survey, PARAMETRIC, whole=True)
