"""Moves repeated statements to a new function. Siblings and common subskills both come to this."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from analyzer.entries import Entry
from analyzer.library import Skill
from analyzer.tree import Node
from rewriter.flow.purity import only_reads
from rewriter.matching.families import Family, best_family
from rewriter.matching.fragments import Fragment
from rewriter.matching.patterns import Site
from rewriter.naming.descriptions import describe, some_of
from rewriter.naming.functions import function_names, is_free
from rewriter.naming.steps import Story
from rewriter.proposals import Candidate, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.calls import is_visible, replacement
from rewriter.writing.changes import edited, saving, with_function
from rewriter.writing.shared import SharedFunction

FEWEST_STEPS = 3
"""In statements, at any depth. A shorter idiom reads better where it stands."""
_LONG_STEP = 38
"""In tokens. So long a chain of calls is no idiom, though it is one statement."""
_SMALLEST_CALL = 5


def families(survey: Survey, wanted: Callable[[Fragment], bool]) -> Iterator[Family]:
    """By falling gain. A group is only unified once its size says that it may be the best."""
    groups = (g for g in survey.repeated.values() if any(map(is_worth_a_function, g)))
    bounds = [(-most_gain(group), survey.position(group[0]), group) for group in groups]
    heapq.heapify(bounds)
    found: list[tuple[int, int, Family]] = []
    serial = 0
    while bounds or found:
        if found and (not bounds or found[0][0] <= bounds[0][0]):
            yield heapq.heappop(found)[2]
            continue
        group = list(filter(wanted, heapq.heappop(bounds)[2]))
        for sites in _alike(survey.sites(group)) if len(group) > 1 else ():
            family = best_family(sites)
            if family and any(is_worth_a_function(site.fragment) for site in family.sites):
                heapq.heappush(found, (-family.gain, serial := serial + 1, family))


def most_gain(group: list[Fragment]) -> int:
    return sum(each.size - _SMALLEST_CALL for each in group) - min(each.size for each in group)


def is_worth_a_function(fragment: Fragment) -> bool:
    """Amid a skill, a message counts half: a deed with its narration is still one deed."""
    messages = 0 if fragment.is_whole_function else fragment.messages
    if fragment.steps - messages / 2 >= FEWEST_STEPS:
        return True
    return not messages and fragment.size >= _LONG_STEP and fragment.lines >= FEWEST_STEPS


def candidate(survey: Survey, family: Family, kind: str) -> Candidate:
    return Candidate(family.gain, partial(_extract, survey, family, kind))


def apart(sites: Iterable[Site]) -> tuple[Site, ...]:
    """Of sites that overlap, the first. They come by skill."""
    kept: list[Site] = []
    for site in sites:
        same_skill = (other for other in kept[-40:] if other.skill == site.skill)
        if not any(site.fragment.overlaps(other.fragment) for other in same_skill):
            kept.append(site)
    return tuple(kept)


def _alike(sites: Iterable[Site]) -> Iterator[tuple[Site, ...]]:
    by_skeleton: dict[object, list[Site]] = {}
    for site in filter(_is_coherent, sites):
        by_skeleton.setdefault(site.skeleton, []).append(site)
    return (group for group in map(apart, by_skeleton.values()) if len(group) > 1)


@lru_cache(maxsize=65536)
def _is_coherent(site: Site) -> bool:
    """A reading that only the code afterwards uses belongs to that code, and so does a sum."""
    fragment = site.fragment
    for binding in site.results:
        readings = (each for each in fragment.statements if only_reads(each))
        is_reading = any(each.contains(binding.declarations[0]) for each in readings)
        if is_reading and not any(fragment.contains(use.node) for use in binding.references):
            return False
        opening = fragment.statements[0]
        if is_reading and opening.contains(binding.declarations[0]) and _only_calculates(opening):
            return False
    return not (
        site.results and all(map(only_reads, fragment.statements)) and len(site.results) > 1
    )


def _only_calculates(statement: Node) -> bool:
    calls = (node for node in statement.walk() if node.type == "call_expression")
    return all(call.text.startswith("Math.") for call in calls)


def _extract(survey: Survey, family: Family, kind: str) -> Proposal | None:
    program = survey.program
    function = SharedFunction(program, family)
    draft = Entry(Skill("draft", function.code("draft")))
    if draft.main is None:
        return None
    story = Story(program, draft, function.strings)
    inner = {binding.name for binding in draft.scopes.declared.values()}
    names = (
        name
        for name in function_names(family, story, function.results)
        if is_free(program, name) and name not in inner
        if all(is_visible(site, name) for site in family.sites)
    )
    if (name := next(names, None)) is None:
        return None
    edits = (
        (site.skill, edit)
        for site in family.sites
        for edit in replacement(site, function.call(name, site), function.commentary.staying(site))
    )
    skill = Skill(name, function.code(name), describe(name, story, family, function.results))
    callers = edited(program, edits)
    changes = with_function(program, callers, skill)
    if changes is None or saving(program, changes) <= 0:
        return None
    places = tuple(Place(site.skill, site.fragment.statements) for site in family.sites)
    return Proposal(kind, f"Extract {name} from {some_of(callers.names)}", changes, places)
