"""The repetitions that are left because sharing them is not safe, each with the reason."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from analyzer.nodes import FUNCTIONS
from rewriter.extraction import is_worth_a_function
from rewriter.matching.fragments import Fragment
from rewriter.matching.helpers import helpers_of
from rewriter.matching.outline import is_live
from rewriter.proposals import Skipped
from rewriter.survey import Survey

_WORTH_TELLING = 24
"""The fewest tokens in a repetition that is worth reporting."""
_CYCLE = "it calls back into its own skill, so sharing it would make a cycle"


def skipped(survey: Survey) -> list[Skipped]:
    return [*_helpers(survey), *_runs(survey)]


def _helpers(survey: Survey) -> Iterator[Skipped]:
    groups: dict[tuple[int, str], list[tuple[str, int]]] = {}
    for outline in survey.outlines.values():
        for binding, reason in helpers_of(outline).items():
            function = binding.function
            if isinstance(reason, str) and function and outline.size([function]) >= _WORTH_TELLING:
                shape = outline.terms.of(function).shape
                groups.setdefault((shape, reason), []).append((outline.name, function.line))
    for (_, reason), places in groups.items():
        if len({skill for skill, _ in places}) > 1:
            yield Skipped(tuple(places), reason)


def _runs(survey: Survey) -> Iterator[Skipped]:
    """The repeated runs of statements that cannot move. Of overlapping ones, only the widest."""
    told: dict[str, list[Fragment]] = {}
    groups = (g for g in survey.repeated() if g[0].size >= _WORTH_TELLING)
    groups = (g for g in groups if g[0].skill != g[-1].skill)
    for group in sorted(groups, key=lambda group: -group[0].size):
        safe = (each for each in group if not _obstacle(survey, each))
        if len(list(islice(safe, 2))) == 2:
            continue
        fresh = [
            each
            for each in group
            if is_worth_a_function(each) and is_live(survey.program, each.outline, each.owner)
            if not any(statement.type in FUNCTIONS for statement in each.statements)
            if not any(map(each.overlaps, told.get(each.skill, ())))
        ]
        reasons = [reason for each in fresh if (reason := _obstacle(survey, each))]
        if len({each.skill for each in fresh}) > 1 and reasons:
            yield Skipped(
                tuple((each.skill, each.statements[0].line) for each in fresh), reasons[0]
            )
            for each in fresh:
                told.setdefault(each.skill, []).append(each)


def _obstacle(survey: Survey, fragment: Fragment) -> str | None:
    site = survey.site(fragment)
    if isinstance(site, str):
        return site
    return None if survey.may_move(fragment.skill, fragment.global_names) else _CYCLE
