"""Proposes a new function for each job that the library repeats often enough.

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
from rewriter.naming.functions import is_general
from rewriter.proposals import SIBLINGS, SUBSKILL, Candidate, Proposal
from rewriter.survey import Survey
from rewriter.writing.functions import extracted

_FEWEST_STEPS = 3
"""The fewest statements, at any depth, worth a function. A shorter idiom reads better in place."""


def extractions(survey: Survey) -> Iterator[Candidate]:
    """The candidates for new functions. Pure queries come last, as other jobs may contain them."""
    vocabulary = _Vocabulary(survey)
    yield from vocabulary.candidates("act", "ensure", "skill")
    if survey.wishes.namer:
        yield from vocabulary.candidates("nameless")
    yield from vocabulary.candidates("read")


def is_worth_a_function(fragment: Fragment) -> bool:
    """Whether code with no recognised job is long enough to extract. A message counts half."""
    messages = sum(map(fragment.outline.is_message, fragment.nodes))
    return fragment.steps - messages / 2 >= _FEWEST_STEPS


class _Vocabulary:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._served: set[tuple[object, ...]] = set()
        """The jobs that already have a function, each with a thing that the function is called
        for."""
        self._general: set[tuple[object, ...]] = set()
        """The jobs whose function takes any thing."""
        for job in _jobs_with_a_function(survey):
            self._note([job])

    def candidates(self, *kinds: str) -> Iterator[Candidate]:
        """The candidates, best first.

        A group is weighed again once the plan has changed its sites.
        """
        survey, serial = self._survey, count()
        queue: list[tuple[int, int, int, tuple[Site, ...], Family]] = []
        latest: dict[int, list[tuple[Site, ...]]] = {}

        def weigh(shapes: Iterable[int]) -> None:
            for shape in shapes:
                groups = self._alike(self._open(survey.by_shape[shape], kinds))
                known, latest[shape] = latest.get(shape, ()), groups
                for sites in groups:
                    if sites not in known and (family := best_family(sites)):
                        heapq.heappush(queue, (-family.gain, next(serial), shape, sites, family))

        weigh([group[0].shape for group in survey.repeated()])
        while queue:
            loss, _, shape, sites, family = heapq.heappop(queue)
            weigh([shape])
            if sites not in latest[shape]:
                continue
            planned = len(survey.plan)
            yield Candidate(-loss, partial(self._write, family))
            if len(survey.plan) > planned:
                jobs = [job for site in family.sites if (job := job_of(site.fragment))]
                self._note(jobs, has_stem=family.shared.has_stem)
                new = next(reversed(survey.outlines.values()))
                weigh([shape, *(s for s, g in survey.by_shape.items() if g[-1].outline is new)])

    def _note(self, jobs: list[Job], *, has_stem: bool = False) -> None:
        """Records that one function does these jobs."""
        self._served.update((job.form, job.subject.names) for job in jobs)
        if jobs and is_general(jobs) and not has_stem:
            self._general.add(_means_of(jobs[0]))

    def _write(self, family: Family) -> Proposal | None:
        survey = self._survey
        kind = SIBLINGS if family.is_of_whole_skills else SUBSKILL
        own = sum(not survey.is_new(site.skill) for site in family.sites)
        return extracted(survey, family, kind) if kind in survey.wishes.kinds and own > 1 else None

    def _open(self, group: list[Fragment], kinds: tuple[str, ...]) -> tuple[Fragment, ...]:
        """The fragments that may still be extracted.

        To keep chains of calls short, a new function that another new one calls gives up only its
        queries.
        """
        survey = self._survey
        return tuple(
            each
            for each in (group if len(group) > 1 else ())
            if self._kind(each) in kinds and survey.is_open(each)
            if not self._is_served(each)
            if not survey.is_new(each.skill)
            or (
                not each.is_whole_work
                and ("read" in kinds or not survey.is_called_by_new(each.skill))
            )
        )

    def _alike(self, group: Iterable[Fragment]) -> list[tuple[Site, ...]]:
        by_skeleton: dict[object, list[Site]] = {}
        for site in self._survey.sites(group):
            job = job_of(site.fragment)
            if _gives_one_thing(site, job):
                key = site.skeleton, self._kind(site.fragment), job and job.form
                by_skeleton.setdefault(key, []).append(site)
        return [sites for each in by_skeleton.values() if len(sites := apart(each)) > 1]

    def _kind(self, fragment: Fragment) -> str:
        if job := job_of(fragment):
            return job.kind
        if not (fragment.is_whole_work or self._survey.wishes.namer):
            return ""
        worth = is_worth_a_function(fragment)
        return "" if not worth else "skill" if fragment.is_whole_work else "nameless"

    def _is_served(self, fragment: Fragment) -> bool:
        """Whether a function for the fragment's job exists already."""
        job = job_of(fragment)
        return job is not None and (
            (job.form, job.subject.names) in self._served or _means_of(job) in self._general
        )


def _jobs_with_a_function(survey: Survey) -> Iterator[Job]:
    """The jobs of functions that have several callers already, as after an earlier refactor."""
    for outline, owner in survey.functions():
        is_shared = len(survey.original.mentioners(owner.name)) > 1 or len(owner.references) > 1
        body = owner.function["body"] if owner.function and is_shared else None
        statements = body.children if body and body.type == "statement_block" else []
        if len(statements) > 1 and statements[-1].type == "return_statement":
            statements = statements[:-1]
        if statements and (job := job_of(Fragment(outline, owner, statements))):
            yield job


def _means_of(job: Job) -> tuple[object, ...]:
    """A key for a job and its method, since crafting what is lacking differs from mining it."""
    return job.form, job.steps[-1].deed.verb


def _gives_one_thing(site: Site, job: Job | None) -> bool:
    """Whether the site's results suit a function.

    A job may return only its subject, and other code no query that it does not use itself.
    """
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
