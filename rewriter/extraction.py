"""Chooses the library's vocabulary: the jobs that are repeated enough to be functions.

    async function makeAxe(bot) { …; const table = …; if (!table) { … } …; }
    async function makeHoe(bot) { …; const table = …; if (!table) { … } …; }

both call `ensureCraftingTableNearby(bot)`, which is a common subskill. Skills that are alike as
wholes are siblings: `fellBirch` and `fellSpruce` become wrappers of `fellBlocks`.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count

from rewriter.flow.purity import only_reads
from rewriter.matching.families import Family, best_family
from rewriter.matching.fragments import Fragment
from rewriter.matching.patterns import Site, apart
from rewriter.meaning.jobs import Job, job_of
from rewriter.naming.functions import name_of_job, name_of_siblings
from rewriter.proposals import SIBLINGS, SUBSKILL, Candidate, Proposal
from rewriter.survey import Survey
from rewriter.writing.functions import extracted

_FEWEST_STEPS = 3
"""In statements, at any depth. A shorter idiom reads better where it stands."""


def extractions(survey: Survey) -> Iterator[Candidate]:
    """Readings come last, as they may stand inside any other job."""
    vocabulary = _Vocabulary(survey)
    yield from vocabulary.candidates("act", "ensure", "skill")
    if survey.wishes.namer:
        yield from vocabulary.candidates("nameless")
    yield from vocabulary.candidates("read")


def is_worth_a_function(fragment: Fragment) -> bool:
    """Of code whose job is not known. A message counts half."""
    messages = sum(map(fragment.outline.is_message, fragment.nodes))
    return fragment.steps - messages / 2 >= _FEWEST_STEPS


class _Vocabulary:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._jobs: dict[Fragment, Job | None] = {}
        self._served: set[tuple[object, ...]] = set()
        """Each job that has its function, with a thing for which that is called."""

    def candidates(self, *kinds: str) -> Iterator[Candidate]:
        """By falling gain. A group is weighed again once the plan has changed its sites."""
        survey, serial = self._survey, count()
        queue: list[tuple[int, int, int, tuple[Site, ...], Family | None]] = []
        latest: dict[int, tuple[Fragment, ...]] = {}

        def weigh(shapes: Iterable[int]) -> None:
            for shape in shapes:
                group = self._open(survey.by_shape[shape], kinds)
                if latest.get(shape) != group:
                    latest[shape] = group
                    for sites in self._alike(group):
                        if family := best_family(sites):
                            heapq.heappush(
                                queue, (-family.gain, next(serial), shape, sites, family)
                            )

        weigh([group[0].shape for group in survey.repeated()])
        while queue:
            loss, _, shape, sites, family = heapq.heappop(queue)
            weigh([shape])
            if family is None or sites not in self._alike(latest[shape]):
                continue
            planned = len(survey.plan)
            yield Candidate(-loss, partial(self._write, family))
            if len(survey.plan) > planned:
                self._served.update(
                    each for site in family.sites for each in self._needs(site.fragment)
                )
                new = next(reversed(survey.outlines.values()))
                weigh([shape, *(s for s, g in survey.by_shape.items() if g[-1].outline is new)])

    def _write(self, family: Family) -> Proposal | None:
        survey, jobs = self._survey, [self._job(site.fragment) for site in family.sites]
        known = [job for job in jobs if job]
        kind = SIBLINGS if family.is_of_whole_skills else SUBSKILL
        if kind not in survey.wishes.kinds:
            return None
        if sum(not survey.is_new(site.skill) for site in family.sites) < 2:
            return None
        if len(known) == len(jobs):
            name = name_of_job(survey.original, family, known)
            return extracted(survey, family, kind, name, known[0])
        return extracted(survey, family, kind, name_of_siblings(family) * (kind == SIBLINGS), None)

    def _open(self, group: list[Fragment], kinds: tuple[str, ...]) -> tuple[Fragment, ...]:
        """A new function that another calls holds at most readings, so that no chain grows."""
        survey = self._survey
        return tuple(
            each
            for each in (group if len(group) > 1 else ())
            if self._kind(each) in kinds and survey.is_open(each)
            if self._served.isdisjoint(self._needs(each))
            if not survey.is_new(each.skill)
            or (
                not each.is_whole_work
                and ("read" in kinds or not survey.is_called_by_new(each.skill))
            )
        )

    def _alike(self, group: Iterable[Fragment]) -> list[tuple[Site, ...]]:
        by_skeleton: dict[object, list[Site]] = {}
        for site in self._survey.sites(group):
            job = self._job(site.fragment)
            if _gives_one_thing(site, job):
                key = site.skeleton, self._kind(site.fragment), job and job.form
                by_skeleton.setdefault(key, []).append(site)
        return [sites for each in by_skeleton.values() if len(sites := apart(each)) > 1]

    def _job(self, fragment: Fragment) -> Job | None:
        if fragment not in self._jobs:
            self._jobs[fragment] = job_of(fragment)
        return self._jobs[fragment]

    def _kind(self, fragment: Fragment) -> str:
        if job := self._job(fragment):
            return job.kind
        if not (fragment.is_whole_work or self._survey.wishes.namer):
            return ""
        worth = is_worth_a_function(fragment)
        return "" if not worth else "skill" if fragment.is_whole_work else "nameless"

    def _needs(self, fragment: Fragment) -> list[tuple[object, ...]]:
        job = self._job(fragment)
        return [(job.form, job.subject.names)] if job else []


def _gives_one_thing(site: Site, job: Job | None) -> bool:
    """A job gives back at most what it is about. Other code keeps no reading for its caller."""
    outline = site.fragment.outline
    for binding in site.results:
        value = binding.initializer
        deeds = outline.deeds.within(value) if value else ()
        if job:
            is_subject = bool(deeds) and deeds[0].names == job.subject.names
            is_found = job.kind == "read" or job.subject.verb == "explores"
            if not is_subject or not (is_found or (job.kind == "ensure" and binding.reassigned)):
                return False
        elif not any(site.fragment.contains(use.node) for use in binding.references):
            declaring = (s for s in site.fragment.statements if s.contains(binding.declarations[0]))
            if any(only_reads(outline.deeds, each) for each in declaring):
                return False
    return not (job and site.assigned)
