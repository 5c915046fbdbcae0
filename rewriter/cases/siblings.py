"""Sibling specializations: several skills are special cases of one that is missing.

    async function fellBirch(bot) { …"birch_log"…4… }
    async function fellSpruce(bot) { …"spruce_log"…6… }

becomes

    async function fellLog(bot, blockName, count) { …blockName…count… }
    async function fellBirch(bot) { await fellLog(bot, "birch_log", 4); }
    async function fellSpruce(bot) { await fellLog(bot, "spruce_log", 6); }
"""

from __future__ import annotations

from collections.abc import Iterator

from rewriter.extraction import candidate, families
from rewriter.proposals import SIBLINGS, Candidate
from rewriter.survey import Survey


def candidates(survey: Survey) -> Iterator[Candidate]:
    for family in families(survey, lambda fragment: fragment.is_whole_function):
        yield candidate(survey, family, SIBLINGS)
