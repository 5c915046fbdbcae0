"""Refactors a whole library in memory, and runs the result against the original."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import chain

from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.gate.gate import Gate, ParallelGate
from psn_tools.tools.refactoring.confirming import confirmed
from psn_tools.tools.refactoring.loop import Chooser, Refactoring
from psn_tools.tools.refactoring.on_demand import renamed_through
from psn_tools.tools.refactoring.promises import falls_short
from psn_tools.tools.refactoring.results import Refactor, RefactorPlan, Size
from rewriter.planning import plan
from rewriter.proposals import KINDS, PRUNE, Namer, Proposal, Wishes
from rewriter.skipping import skipped
from rewriter.survey import Survey

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def refactor(
    library: Library,
    *,
    only: Collection[str] = (),
    prune: bool = False,
    take: Collection[str] = (),
    skip: Collection[str] = (),
    rejected: Collection[str] = (),
    names: Mapping[str, str] | None = None,
    namer: Namer | None = None,
    choose: Chooser | None = None,
    has_shared_file: bool = False,
    seed: int = 0,
    on_refactor: Callable[[Refactor], None] | None = None,
) -> RefactorPlan:
    """Find the refactors of a library and check each. Nothing is written.

    `only` names the kinds to look for. With `prune`, aliases and helpers that nothing calls go.
    `take` has the ids of the only refactors to try. `skip` has skills to leave as they are and
    ids to pass over, and so has `rejected`, in which one that matches nothing is no mistake.
    `names` renames functions, new or old. `choose` is asked about each verified refactor, and
    may add to `names` meanwhile.
    """
    kinds = {*(map(kind_named, only) if only else KINDS), *([PRUNE] * prune)}
    names, unwanted = {} if names is None else names, {*skip, *rejected}
    with _rare_collections(), ParallelGate(library, seed=seed) as gate:
        original, tries = gate.program, partial(falls_short, gate.sandbox)
        wishes = Wishes(kinds, None, unwanted, dict(names), namer, tries, has_shared_file)
        proposals = plan(original, wishes)
        _check_known("refactor has the id", take, [each.id for each in proposals])
        _check_known("skill or refactor is called", skip, _skippable(original, proposals, wishes))
        wanted = [p for p in proposals if p.id not in unwanted and (not take or p.id in take)]
        refactoring = Refactoring(gate, choose=choose, witness=False)
        together, wanted = ([], wanted) if choose else refactoring.run_together(wanted)
        refactors: list[Refactor] = []
        for each in chain(together, refactoring.run(wanted)):
            refactors.append(each)
            if on_refactor:
                on_refactor(each)
        refactors = confirmed(gate, original, refactors, seed)
        refactors += _renamed(gate, names, proposals)
        left = tuple(skipped(Survey(gate.program)))
        sizes = Size.of(original), Size.of(gate.program)
        return RefactorPlan(tuple(refactors), gate.library, *sizes, left)


def kind_named(text: str) -> str:
    """The kind that a text names, by any word that no other kind has, or by the start of one."""
    wanted = text.lower().replace("_", "-").replace("behavioural", "behavioral")
    wanted = {"duplicate": "duplication", "duplicates": "duplication", "siblings": "sibling"}.get(
        wanted, wanted
    )
    matches = [kind for kind in (*KINDS, PRUNE) if wanted and f"-{wanted}" in f"-{kind}"]
    if len(matches) != 1:
        raise PsnError(f"{text!r} is not one of the kinds {', '.join(KINDS)} and {PRUNE}")
    return matches[0]


def _skippable(program: Program, proposals: list[Proposal], wishes: Wishes) -> list[str]:
    """What `--skip` may name.

    That includes the id of a refactor that skipping a skill leaves out.
    """
    known = [*program.entries, *(each.id for each in proposals)]
    if not set(wishes.skip) <= set(known) and not program.entries.keys().isdisjoint(wishes.skip):
        known += (each.id for each in plan(program, replace(wishes, skip=(), namer=None)))
    return known


def _check_known(subject: str, given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else "a dry run lists them"
            raise PsnError(f"no {subject} {name!r}; {hint}")


def _renamed(gate: Gate, names: Mapping[str, str], planned: list[Proposal]) -> Iterator[Refactor]:
    """The functions that did not get their names when they were written."""
    given = {each.added.name for each in planned if each.added}
    for old, name in names.items():
        if name not in given or old in given or old in gate.library:
            yield renamed_through(gate, old, name)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Makes garbage collection rare, as each full one walks every tree while the workers wait."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
