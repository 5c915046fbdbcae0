"""Replaces code with a call of an existing function: parametric and behavioral coverage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from analyzer.library import ChangeSet
from analyzer.nodes import is_async, parameters
from analyzer.program import Program
from rewriter.matching.fragments import Fragment
from rewriter.matching.helpers import signature
from rewriter.matching.instances import Instance, Target, as_expression, instance_of, targets_of
from rewriter.matching.outline import is_offered, outline_of
from rewriter.matching.patterns import Site, apart, is_bot
from rewriter.matching.terms import Term
from rewriter.placing import may_be_called
from rewriter.proposals import Candidate, Edits, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.calls import Call, in_place_of, is_visible, replacement, signpost, source_of
from rewriter.writing.commentary import staying
from rewriter.writing.comments import comments_in, comments_of, span_of, wording

_LEAST_GAIN = 6
"""The fewest tokens that a call must save."""


def coverings(survey: Survey, kind: str, *, whole: bool) -> list[Candidate]:
    """The candidates, largest first and then by `value`. `whole` asks for whole functions only."""
    found: list[tuple[int, float, Candidate]] = []
    live = {function for _, function in survey.functions()}
    for outline in survey.outlines.values():
        for function in (each for each in outline.functions if each in live):
            targets = targets_of(outline, function)
            if any(each.shape in survey.by_shape for each in targets):
                size, value = targets[0].body.size, survey.program.library[outline.name].value
                write = partial(_cover, survey, targets, kind, whole)
                found.append((size, value, Candidate(size, write)))
    return [row[2] for row in sorted(found, key=lambda row: (-row[0], -row[1]))]


def with_other_calls(survey: Survey, proposal: Proposal) -> Proposal:
    """Adds calls of a proposal's new function in code that uses the same result differently."""
    assert proposal.added is not None
    program = survey.program.updated(ChangeSet((proposal.added,)))
    outline = outline_of(program, proposal.added.name)
    targets = [t for function in outline.functions for t in targets_of(outline, function)]
    if reading := next(filter(None, map(as_expression, targets)), None):
        found = _in_expressions(survey, program, reading, proposal.places)
        edits = tuple((i.site.skill, in_place_of(i.site.fragment.run[0], _call(i))) for i in found)
    else:
        found = [
            each
            for each in _instances(survey, program, targets, None)
            if not survey.is_new(each.site.skill) and each.site.skill not in proposal.callers
        ]
        edits = _edits(program, found)
    return replace(proposal, edits=proposal.edits + edits, places=proposal.places + _places(found))


def _in_expressions(
    survey: Survey, program: Program, target: Target, taken: Iterable[Place]
) -> list[Instance]:
    """Finds the target's expression inside other statements, so that no copy of it remains."""
    done = {(place.skill, n) for place in taken for each in place.statements for n in each.walk()}
    fragments = (
        Fragment(outline, owner, [node])
        for outline, owner in survey.functions()
        for node in (owner.function.walk() if owner.function else ())
        if node.type == target.terms[0].node.type
        and outline.terms.of(node).shape == target.terms[0].shape
        if (outline.name, node) not in done and not comments_in(node.source, node.start, node.end)
    )
    instances = (instance_of(site, target) for site in apart(survey.sites(fragments)))
    return [each for each in instances if each and _can_call(survey, program, each)]


def _cover(survey: Survey, targets: list[Target], kind: str, whole: bool) -> Proposal | None:
    home, name = targets[0].body.outline, targets[0].function.name
    if survey.is_removed(home.name, targets[0].body.function):
        return None
    instances = _instances(survey, survey.program, targets, whole)
    if not instances:
        return None
    edits, places = _edits(survey.program, instances), _places(instances)
    id_ = f"{'wrap' if whole else 'call'}-{name}"
    return Proposal(id_, kind, f"Call {name} in", places, edits, uses=(home.name,))


def _instances(
    survey: Survey, program: Program, targets: list[Target], whole: bool | None
) -> list[Instance]:
    """The sites that can call one of the targets.

    Copies of a whole function are left to duplication.
    """
    usable: dict[Site, Instance] = {}
    for target in targets:
        own = signature(target.body.outline, target.function)
        fragments = (
            each
            for each in survey.by_shape.get(target.shape, ())
            if each.owner is not target.function and whole in (None, each.is_whole_function)
            if not each.is_whole_function or signature(each.outline, each.owner) != own
        )
        for site in survey.sites(fragments):
            instance = instance_of(site, target)
            if instance and _gain(instance) >= _LEAST_GAIN and _can_call(survey, program, instance):
                usable.setdefault(site, instance)
    return [usable[site] for site in apart(usable)]


def _gain(instance: Instance) -> int:
    call = sum(4 * len(a) + 2 if isinstance(a, dict) else 2 for a in instance.arguments)
    return instance.site.fragment.size - call - 4


def _can_call(survey: Survey, program: Program, instance: Instance) -> bool:
    site, function, home = instance.site, instance.target.function, instance.target.body.outline
    if home is site.fragment.outline:
        scope = home.scopes.scope_at(site.fragment.run[0])
        leads_back = home.scopes.top.bindings.keys() & instance.target.body.global_names
        return scope.lookup(function.name) is function and not leads_back
    first = instance.arguments[0] if instance.arguments else None
    if program.host.supplies_bot and not (isinstance(first, Term) and is_bot(first)):
        return False
    return (
        is_offered(program, home, function)
        and may_be_called(program, home, function)
        and is_visible(site, function.name)
        and not survey.reaches(home.name, site.skill)
    )


def _places(instances: list[Instance]) -> tuple[Place, ...]:
    return tuple(Place(each.site.skill, each.site.fragment.statements) for each in instances)


def _edits(program: Program, instances: list[Instance]) -> Edits:
    if not instances:
        return ()
    body = instances[0].target.body
    said_there, function = set(map(wording, comments_of(body))), body.function
    above = body.outline.source.data[span_of(function, function)[0] : function.start].decode()
    is_skill = function is body.outline.entry.main
    about = above or (program.library[body.skill].description if is_skill else "")
    sign = signpost(body.owner.name, ", ".join(p.node.text for p in parameters(function)), about)
    return tuple(
        (each.site.skill, edit)
        for each in instances
        for edit in replacement(
            each.site, _call(each), staying(each.site.fragment, said_there), sign
        )
    )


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
