"""Replaces code with a call of a function that the library has. Both coverages come to this."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from analyzer.nodes import is_async
from rewriter.extraction import apart
from rewriter.matching.fragments import Fragment
from rewriter.matching.helpers import signature
from rewriter.matching.instances import Instance, Target, instance_of, targets_of
from rewriter.matching.outline import is_offered
from rewriter.matching.patterns import Site, is_bot, site_of
from rewriter.matching.terms import Term
from rewriter.naming.descriptions import some_of
from rewriter.proposals import Candidate, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.calls import Call, is_visible, replacement, source_of
from rewriter.writing.changes import edited, saving
from rewriter.writing.comments import comments_of, wording

_LEAST_GAIN = 8


def coverings(survey: Survey, kind: str, *, whole: bool) -> list[Candidate]:
    """By falling gain, and then by the function's V. `whole` asks for whole functions only."""
    found: list[tuple[int, float, Candidate]] = []
    live = {function for _, function in survey.functions()}
    for outline in survey.outlines.values():
        for target in targets_of(outline):
            if target.function not in live or not (instances := _instances(survey, target, whole)):
                continue
            gain = sum(map(_gain, instances))
            write = partial(_cover, survey, instances, kind)
            value = survey.program.library[outline.name].value
            found.append((gain, value, Candidate(gain, write)))
    return [row[2] for row in sorted(found, key=lambda row: (-row[0], -row[1]))]


def _instances(survey: Survey, target: Target, whole: bool) -> list[Instance]:
    fragments = tuple(survey.by_shape.get(target.shape, ()))
    usable = {
        each.site: each
        for each in _matches(target, fragments, whole)
        if survey.is_open(each.site.fragment) and _can_call(survey, each)
    }
    return [usable[site] for site in apart(usable)]


@lru_cache(maxsize=16384)
def _matches(target: Target, fragments: tuple[Fragment, ...], whole: bool) -> list[Instance]:
    """A whole function that is the same up to names is a duplicate, which is another case."""
    own = signature(target.body.outline, target.function)
    sites = (
        site_of(each)
        for each in fragments
        if each.owner is not target.function and each.is_whole_function == whole
        if not whole or signature(each.outline, each.owner) != own
    )
    instances = (instance_of(site, target) for site in sites if isinstance(site, Site))
    return [each for each in instances if each and _gain(each) >= _LEAST_GAIN]


def _gain(instance: Instance) -> int:
    call = sum(4 * len(a) + 2 if isinstance(a, dict) else 2 for a in instance.arguments)
    return instance.site.fragment.size - call - 4


def _can_call(survey: Survey, instance: Instance) -> bool:
    site, function, home = instance.site, instance.target.function, instance.target.body.outline
    if home is site.fragment.outline:
        scope = home.scopes.scope_at(site.fragment.run[0])
        leads_back = home.scopes.top.bindings.keys() & instance.target.body.global_names
        return scope.lookup(function.name) is function and not leads_back
    first = instance.arguments[0] if instance.arguments else None
    if survey.program.host.supplies_bot and not (isinstance(first, Term) and is_bot(first)):
        return False
    return (
        is_offered(survey.program, home, function)
        and is_visible(site, function.name)
        and not survey.reaches(home.name, site.skill)
    )


def _cover(survey: Survey, instances: list[Instance], kind: str) -> Proposal | None:
    target = instances[0].target
    edits = (
        (each.site.skill, edit)
        for each in instances
        for edit in replacement(each.site, _call(each), _comments(each))
    )
    changes = edited(survey.program, edits)
    if saving(survey.program, changes) <= 0:
        return None
    summary = f"Call {target.function.name} in {some_of(changes.names)}"
    places = tuple(Place(each.site.skill, each.site.fragment.statements) for each in instances)
    return Proposal(kind, summary, changes, places, uses=(target.body.skill,))


def _comments(instance: Instance) -> list[str]:
    said_there = set(map(wording, comments_of(instance.target.body)))
    return [c.text for c in comments_of(instance.site.fragment) if wording(c) not in said_there]


def _call(instance: Instance) -> Call:
    return Call(
        instance.target.function.name,
        list(_arguments(instance, instance.site)),
        awaited=is_async(instance.target.body.function),
        results={"result": instance.result} if instance.result else {},
    )


def _arguments(instance: Instance, site: Site) -> Iterator[str | dict[str, str]]:
    for argument in instance.arguments:
        if isinstance(argument, dict):
            yield {key: source_of(value, site) for key, value in argument.items()}
        else:
            yield source_of(argument, site)
