"""The proposal that gives a family its function."""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.library import Skill
from rewriter.matching.families import Family
from rewriter.meaning.jobs import Job, job_of
from rewriter.meaning.promises import promises
from rewriter.naming.descriptions import describe
from rewriter.naming.functions import is_free, modest_name, name_of_job, name_of_siblings
from rewriter.proposals import SIBLINGS, Draft, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.calls import is_visible, replacement, signpost
from rewriter.writing.changes import new_function
from rewriter.writing.shared import SharedFunction

_LONGEST_DESCRIPTION = 300


def extracted(survey: Survey, family: Family, kind: str, name: str = "") -> Proposal | None:
    """The proposal to extract a family, or None if no fitting name is free.

    A given `name` is trusted.
    """
    jobs = [job for site in family.sites if (job := job_of(site.fragment))]
    job = jobs[0] if len(jobs) == len(family.sites) else None
    own = name_of_job(survey.original, family, jobs) if job else ""
    own = name or own or (name_of_siblings(family) if kind == SIBLINGS else "")
    if not (own or survey.wishes.namer):
        return None
    function, falls_short = SharedFunction(family, job), survey.wishes.falls_short
    if falls_short and own.startswith("ensure") and job and not name:
        is_broken = any(map(falls_short, promises(survey.program, function, jobs)))
        own = modest_name(family, jobs) if is_broken else own
    return _written(survey, function, kind, own, job)


def _written(
    survey: Survey, function: SharedFunction, kind: str, name: str, job: Job | None
) -> Proposal | None:
    family = function.family
    draft = Entry(Skill("draft", function.code(name or "unnamed")))
    if draft.main is None:
        return None
    inner = {b.name for b in draft.scopes.declared.values() if b is not draft.main_binding}

    def fits(name: str) -> bool:
        is_seen = all(is_visible(site, name) for site in family.sites)
        return is_free(survey.program, name) and name not in inner and is_seen

    does, returns = describe(function, job)
    callers = tuple(dict.fromkeys(site.skill for site in family.sites))
    label = name or hashlib.sha256(draft.skill.code.encode()).hexdigest()[:8]
    proposed = Draft(name, f"{does} {returns}".strip(), draft.skill.code, callers)
    if (named := chosen(survey, f"extract-{label}", proposed, fits)) is None:
        return None
    name, description = named
    sign = signpost(name, function.signature, does if description.startswith(does) else description)
    edits = tuple(
        (site.skill, edit)
        for place, site in enumerate(family.sites)
        for edit in replacement(
            site, function.call(name, place), function.commentary.staying(site), sign
        )
    )
    places = tuple(Place(site.skill, site.fragment.statements) for site in family.sites)
    added = new_function(name, function.code(name), description, survey.program.library[callers[0]])
    return Proposal(f"extract-{label}", kind, f"Extract {name} from", places, edits, added)


def chosen(
    survey: Survey, id_: str, draft: Draft, fits: Callable[[str], bool]
) -> tuple[str, str] | None:
    """A name and a description. The maintainer's name comes first, then a namer's, then ours."""
    wishes, name, description = survey.wishes, draft.name, draft.description
    if any(each.id == id_ for each in survey.plan):
        return None
    if wishes.namer and (suggested := wishes.namer(draft)) and fits(suggested[0]):
        name, description = suggested[0], suggested[1][:_LONGEST_DESCRIPTION]
    elif not (name and fits(name)):
        return None
    wanted = wishes.names.get(name) or wishes.names.get(draft.name, name)
    if wanted != name and not fits(wanted):
        raise PsnError(f"{wanted!r} cannot be the name of {name}: it is in use, or no identifier")
    return wanted, description
