"""Makes a function of the statements on some lines of a skill."""

from __future__ import annotations

from dataclasses import replace

from analyzer.errors import PsnError
from analyzer.program import Program
from rewriter.matching.families import Family, family_of
from rewriter.matching.fragments import Fragment
from rewriter.matching.outline import Outline
from rewriter.matching.patterns import Site, site_of
from rewriter.placing import placed
from rewriter.proposals import EXTRACT, Proposal, Wishes
from rewriter.requests.finding import skill_named
from rewriter.survey import Survey
from rewriter.writing.functions import extracted


def extraction_of(
    program: Program, wishes: Wishes, *, skill: str, lines: tuple[int, int], name: str
) -> Proposal:
    outline = skill_named(program, skill)
    family = family_of((movable(_fragment_at(outline, *lines)),))
    if family is None or not family.is_sound:
        raise PsnError("one function cannot give back all that the rest of the skill needs of it")
    return with_function(program, wishes, family, EXTRACT, name)


def check_editable(outline: Outline) -> None:
    if outline.source.problems:
        raise PsnError(f"{outline.name} does not parse; see `psn lint`")
    if not outline.functions:
        pins = '"use strict", `eval` or `with`'
        raise PsnError(
            f"{outline.name} has no function, or has {pins}, which moved code could notice"
        )


def movable(fragment: Fragment) -> Site:
    if isinstance(site := site_of(fragment), str):
        raise PsnError(f"the code at {fragment.skill}:{fragment.run[0].line} cannot move: {site}")
    return site


def with_function(
    program: Program, wishes: Wishes, family: Family, kind: str, name: str
) -> Proposal:
    """The proposal that gives the family its function, all or nothing."""
    survey = Survey(program, replace(wishes, around=()))
    if (proposal := extracted(survey, family, kind, name)) is None:
        if name:
            raise PsnError(
                f"{name!r} cannot be the function's name: it is in use, or no identifier"
            )
        raise PsnError("psn has no true name for this code that is free; give it a name")
    title = proposal.summary(proposal.callers)
    return placed(program, replace(proposal, title=title, divisible=False), wishes)


def _fragment_at(outline: Outline, first: int, last: int) -> Fragment:
    """The statements of the outermost block that has one wholly on these lines."""
    check_editable(outline)
    line_of = outline.source.line_of
    for owner in outline.functions:
        for block in owner.function.walk() if owner.function else ():
            spans = {each: (each.line, line_of(each.end - 1)) for each in block.children}
            run = [each for each, (a, b) in spans.items() if first <= a and b <= last]
            if block.type != "statement_block" or not run:
                continue
            around = [block, *block.ancestors()]
            for node in (each for outer in around for each in outer.children):
                is_statement = node.parent is not None and node.parent.type == "statement_block"
                begins_or_ends = any(first <= n <= last for n in (node.line, line_of(node.end - 1)))
                if is_statement and begins_or_ends and node not in run:
                    span = f"{node.line}-{line_of(node.end - 1)}"
                    raise PsnError(f"lines {first}-{last} cut the statement on lines {span} in two")
            return Fragment(outline, owner, run)
    raise PsnError(f"lines {first}-{last} of {outline.name} hold no whole statement of a function")
