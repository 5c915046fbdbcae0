"""Makes several skills call one function: one of themselves, or else a new one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.errors import PsnError
from analyzer.program import Program
from rewriter.matching.families import Family, family_of
from rewriter.matching.fragments import Fragment
from rewriter.matching.outline import Outline
from rewriter.planning import plan
from rewriter.proposals import DUPLICATION, PARAMETRIC, SIBLINGS, Proposal, Wishes
from rewriter.requests.extracting import check_editable, movable, with_function
from rewriter.requests.finding import skill_named


def merger_of(program: Program, wishes: Wishes, *, skills: Sequence[str], name: str) -> Proposal:
    outlines = list(dict.fromkeys(skill_named(program, each) for each in skills))
    if len(outlines) < 2:
        raise PsnError("name at least two skills to merge")
    keys = {each.name for each in outlines}
    among_them = replace(wishes, kinds=(DUPLICATION, PARAMETRIC), around=keys)
    for proposal in plan(program, among_them) if not name else ():
        if {*proposal.callers, *proposal.uses} == keys:
            return replace(proposal, title=proposal.summary(keys), divisible=False)
    bodies = list(map(_body, outlines))
    family = next((each for each in _families(bodies) if each.is_sound), None)
    if family is None:
        raise PsnError(_why_not(bodies))
    return with_function(program, wishes, family, SIBLINGS, name)


def _body(outline: Outline) -> Fragment:
    check_editable(outline)
    main = outline.entry.main_binding
    if main is None or main.function is None or main not in outline.functions:
        raise PsnError(f"{outline.name} has no function to merge")
    body = main.function["body"]
    if body.type != "statement_block" or not body.children:
        raise PsnError(f"{outline.name} has no statements to merge")
    return Fragment(outline, main, body.children)


def _families(bodies: list[Fragment]) -> Iterator[Family]:
    """The families that these bodies could form. A closing message that differs is left out."""
    choices = [bodies]
    if all(len(each.run) > 1 and each.outline.is_message(each.run[-1]) for each in bodies):
        shorter = [Fragment(each.outline, each.owner, each.run[:-1]) for each in bodies]
        is_same = len({each.terms[-1].spelled_out for each in bodies}) == 1
        choices.insert(is_same, shorter)
    for fragments in choices:
        sites = tuple(map(movable, fragments))
        if len({site.skeleton for site in sites}) == 1 and (family := family_of(sites)):
            yield family


def _why_not(bodies: list[Fragment]) -> str:
    first = bodies[0]
    for other in bodies[1:]:
        for one, another in zip(first.terms, other.terms, strict=False):
            if one.shape != another.shape:
                places = f"{first.skill}:{one.node.line} and {other.skill}:{another.node.line}"
                return f"the statements at {places} differ in more than their values"
        if len(first.terms) != len(other.terms):
            return f"{first.skill} and {other.skill} differ in their number of statements"
    return "they differ in more than their values: in the wording of a message, or in a variable"
