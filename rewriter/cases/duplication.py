"""Duplication: two skills are the same up to names. The one with the higher `value` is kept.

    async function getWood(bot, count = 1) { … }
    async function chopTrees(bot, n = 1) { … }
    async function makeCamp(bot) { await chopTrees(bot, 3); … }

becomes

    async function chopTrees(bot, n = 1) { return getWood(bot, n); }
    async function makeCamp(bot) { await getWood(bot, 3); … }

In a shared scope, the copies of a function that several entries declare under one name go.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from analyzer.nodes import FUNCTION_DECLARATIONS
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.helpers import signature
from rewriter.matching.outline import Outline, is_offered
from rewriter.matching.terms import GLOBAL
from rewriter.naming.descriptions import describe_copies
from rewriter.naming.words import some_of
from rewriter.placing import may_be_called
from rewriter.proposals import DUPLICATION, Candidate, Edits, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.aliases import alias_edits, rewiring
from rewriter.writing.changes import new_function
from rewriter.writing.comments import span_of
from rewriter.writing.layout import removal

_SMALLEST_BODY = 20
"""The fewest tokens in a body worth an alias. A shorter one is about as short as the alias."""

Member = tuple[Outline, Binding]


def candidates(survey: Survey) -> list[Candidate]:
    return sorted([*_copies(survey), *_duplicates(survey)], key=lambda each: -each.gain)


def _duplicates(survey: Survey) -> Iterator[Candidate]:
    groups: dict[object, list[Member]] = {}
    for member in survey.functions():
        if _size(member) >= _SMALLEST_BODY and "*" not in _function(member).tokens:
            groups.setdefault(signature(*member), []).append(member)
    for members in groups.values():
        program = survey.program
        offered = [m for m in members if is_offered(program, *m) and may_be_called(program, *m)]
        if len(members) > 1 and offered:
            kept = max(offered, key=partial(_standing, survey))
            others = [each for each in members if each != kept and _may_yield(survey, each, kept)]
            if others:
                yield Candidate(sum(map(_size, others)), partial(_merge, survey, kept, others))


def _standing(survey: Survey, member: Member) -> tuple[bool, float, int]:
    outline, function = member
    program = survey.program
    is_skill = function is outline.entry.main_binding
    return is_skill, program.library[outline.name].value, len(program.callers(outline.name))


def _may_yield(survey: Survey, member: Member, kept: Member) -> bool:
    outline, function = member[0], _function(member)
    if len(survey.program.declarers(member[1].name)) > 1:
        return False  # The alias would differ from the other declarations of its name.
    hiding = outline.scopes.opened[function].lookup(kept[1].name)
    if hiding and hiding is not kept[1] and outline.terms.local(hiding.declarations[0]):
        return False
    if not survey.may_change(outline.name, [function]):
        return False
    return outline is kept[0] or not survey.reaches(kept[0].name, outline.name)


def _merge(survey: Survey, kept: Member, others: list[Member]) -> Proposal | None:
    program, name = survey.program, kept[1].name
    if survey.is_removed(kept[0].name, _function(kept)):
        return None
    edits = [(o.name, edit) for o, function in others for edit in alias_edits(o, function, name)]
    for outline, function in others:
        for caller, use, edit in rewiring(program, outline.name, function.name, name):
            in_alias = any(body.contains(use) for body in map(_function, others))
            leads_back = caller != kept[0].name and survey.reaches(kept[0].name, caller)
            if use in program.entries[caller].interface.exports.values():
                continue
            if edit and not in_alias and not leads_back and survey.may_change(caller, [use]):
                edits.append((caller, edit))
    aliases = some_of(function.name for _, function in others)
    title = f"Make {aliases} {'an alias' if len(others) == 1 else 'aliases'} of {name}"
    uses = (kept[0].name,)
    return Proposal(
        f"merge-{name}", DUPLICATION, title, _at(others), tuple(edits), uses=uses, divisible=False
    )


def _copies(survey: Survey) -> Iterator[Candidate]:
    by_name: dict[str, list[Member]] = {}
    for outline in survey.outlines.values() if survey.program.host.linker.joins else ():
        for function in outline.functions:
            if function.function and function.function.type in FUNCTION_DECLARATIONS:
                by_name.setdefault(function.name, []).append((outline, function))
    for name, members in by_name.items():
        if len(members) < 2 or len(members) != len(survey.program.declarers(name)):
            continue
        if len({signature(*member) for member in members}) > 1:
            continue
        kept = max(reversed(members), key=lambda member: member[1] is member[0].entry.main_binding)
        copies = [member for member in members if member != kept and _may_go(survey, member, kept)]
        if len(copies) == len(members) - 1 and _may_move_out(survey, kept):
            yield Candidate(sum(map(_size, copies)), partial(_move_out, survey, members))
        elif copies and may_be_called(survey.program, *kept):
            yield Candidate(sum(map(_size, copies)), partial(_drop, kept, copies))


def _may_go(survey: Survey, copy: Member, kept: Member) -> bool:
    outline, function = copy
    if function is outline.entry.main_binding:
        return False
    # In a shared scope, every caller already runs the last entry's copy.
    leans_on_it = is_offered(survey.program, outline, function)
    return survey.may_change(outline.name, [_function(copy)]) and (
        leans_on_it or not survey.reaches(kept[0].name, outline.name)
    )


def _may_move_out(survey: Survey, member: Member) -> bool:
    """Whether a helper that several entries declare can become an entry of its own."""
    outline, function = member
    library = survey.program.library
    taken = function.name.lower() in map(str.lower, library.skills)
    if taken or function is outline.entry.main_binding:
        return False
    names = {
        term.value for term in outline.terms.of(_function(member)).walk() if term.label == GLOBAL
    }
    may_change = survey.may_change(outline.name, [_function(member)])
    return may_change and survey.may_move(outline.name, names - {function.name})


def _move_out(survey: Survey, members: list[Member]) -> Proposal:
    name, copies = members[-1][1].name, list(map(_function, members))
    beside = survey.program.library[members[-1][0].name]
    added = new_function(name, copies[-1].text, describe_copies(copies), beside)
    title = f"Make one skill of the copies of {name} in {some_of(m[0].name for m in members)}"
    edits = _without(members)
    return Proposal(
        f"share-{name}", DUPLICATION, title, _at(members), edits, added, divisible=False
    )


def _drop(kept: Member, copies: list[Member]) -> Proposal:
    name, uses = kept[1].name, (kept[0].name,)
    title = f"Remove the copy of {name} from"
    return Proposal(f"share-{name}", DUPLICATION, title, _at(copies), _without(copies), uses=uses)


def _without(copies: list[Member]) -> Edits:
    spans = ((copy[0], span_of(_function(copy), _function(copy))) for copy in copies)
    return tuple((outline.name, removal(outline.source, *span)) for outline, span in spans)


def _function(member: Member) -> Node:
    function = member[1].function
    assert function is not None
    return function


def _size(member: Member) -> int:
    return member[0].size([_function(member)["body"]])


def _at(members: list[Member]) -> tuple[Place, ...]:
    return tuple(Place(member[0].name, (_function(member),)) for member in members)
