"""What the name `ensure…` promises, as calls that a sandbox can try."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.library import ChangeSet, Skill
from analyzer.program import Program
from rewriter.meaning.amounts import whole_number
from rewriter.meaning.jobs import Job
from rewriter.proposals import Promise
from rewriter.writing.shared import SharedFunction

_MANY = 20
"""A count above what one run of any recipe gives, as `count` must hold for later callers too."""


def promises(program: Program, function: SharedFunction, jobs: Sequence[Job]) -> Iterator[Promise]:
    """A promise for each item that the sites ask for. `jobs` are the sites' jobs."""
    greediest: dict[str, tuple[int, tuple[object, ...], Job]] = {}
    for place, (site, job) in enumerate(zip(function.family.sites, jobs, strict=True)):
        wanted, item = job.steps[-1].wanted, job.subject.names[0]
        count = whole_number(site.fragment.outline, wanted) if wanted else None
        count = count and (_MANY if "count" in function.parameters else count)
        arguments = function.values(place, _MANY)
        if count and arguments is not None and count > greediest.get(item, (0,))[0]:
            greediest[item] = count, arguments, job
    if greediest:
        name = "$promised"
        with_it = program.updated(ChangeSet((Skill(name, function.code(name)),)))
        for item, (count, arguments, job) in greediest.items():
            means = tuple((deed.verb or "", n) for deed in job.steps[-1].means for n in deed.names)
            yield Promise(with_it, name, arguments, item, count, means)
