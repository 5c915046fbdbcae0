"""Refactors a whole library in memory, and checks the result against the original."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.gate.gate import Gate, ParallelGate
from psn_tools.gate.verdict import Verdict
from psn_tools.tools.refactoring.judging import reason_for, reported, status_of
from psn_tools.tools.refactoring.loop import Refactoring
from psn_tools.tools.refactoring.results import Refactor, RefactorPlan, Size
from rewriter.planning import plan
from rewriter.proposals import KINDS, PRUNE, RENAME, Proposal, Wishes
from rewriter.renaming import renamed
from rewriter.skipping import skipped
from rewriter.survey import Survey

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def refactor(
    library: Library,
    *,
    only: Collection[str] = (),
    prune: bool = False,
    has_shared_file: bool = False,
    seed: int = 0,
    on_refactor: Callable[[Refactor], None] | None = None,
) -> RefactorPlan:
    """Find the refactors of a library and check each. Nothing is written.

    `only` names the kinds to look for. With `prune`, aliases and helpers that nothing calls go.
    """
    kinds = {*(map(kind_named, only) if only else KINDS), *([PRUNE] * prune)}
    with _rare_collections(), ParallelGate(library, seed=seed) as gate:
        original = gate.program
        proposals = plan(original, Wishes(kinds, has_shared_file=has_shared_file))
        refactors: list[Refactor] = []
        for each in Refactoring(gate).run(proposals):
            refactors.append(each)
            if on_refactor:
                on_refactor(each)
        refactors = _confirmed(gate, original, refactors)
        left = tuple(skipped(Survey(gate.program)))
        sizes = Size.of(original), Size.of(gate.program)
        return RefactorPlan(tuple(refactors), gate.library, *sizes, left)


def rename(library: Library, skill: str, name: str, *, seed: int = 0) -> RefactorPlan:
    """Rename a skill and every use of it. Nothing is written."""
    with ParallelGate(library, seed=seed) as gate:
        original = gate.program
        title = f"Rename {skill} to {name}"
        proposal = Proposal(f"rename-{skill}", RENAME, title, (), divisible=False)
        verdict = gate.judge(renamed(original, skill, name), preserve=True)
        if verdict.accepted:
            gate.accept(verdict)
        sizes = Size.of(original), Size.of(gate.program)
        return RefactorPlan((reported(original, proposal, verdict),), gate.library, *sizes)


def kind_named(text: str) -> str:
    """Any word of a kind's name will do if no other has it, and so will the start of one."""
    wanted = text.lower().replace("_", "-").replace("behavioural", "behavioral")
    wanted = {"duplicate": "duplication", "duplicates": "duplication", "siblings": "sibling"}.get(
        wanted, wanted
    )
    matches = [kind for kind in (*KINDS, PRUNE) if wanted and f"-{wanted}" in f"-{kind}"]
    if len(matches) != 1:
        raise PsnError(f"{text!r} is not one of the kinds {', '.join(KINDS)} and {PRUNE}")
    return matches[0]


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Each full garbage collection walks every tree and remembered run, while the workers wait."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _confirmed(gate: Gate, original: Program, refactors: list[Refactor]) -> list[Refactor]:
    """Leaves the gate with as many of the verified refactors as also pass when taken together."""
    verified = [each for each in refactors if each.status == "verified"]
    result, withdrawn = gate.library, dict[Refactor, Refactor]()
    while len(verified) > 1:
        gate.program = original
        verdict = gate.judge(original.library.changes_to(result), preserve=True)
        if status_of(verdict) != "rejected":
            break
        culprit = _last_to_touch(verdict, verified)
        for each in reversed(verified[culprit:]):
            reason = f"together with the others, {reason_for(verdict)}"
            withdrawn[each] = replace(each, status="rejected", reason=reason)
        verified, result = verified[:culprit], original.library
        for each in verified:
            result = result.apply(each.changes)
    gate.program = original.updated(original.library.changes_to(result))
    return [withdrawn.get(each, each) for each in refactors]


def _last_to_touch(verdict: Verdict, verified: list[Refactor]) -> int:
    faulty = {finding.skill for finding in verdict.findings if finding.severity == "error"}
    touching = (n for n, each in enumerate(verified) if not faulty.isdisjoint(each.changes.names))
    return max(touching, default=len(verified) - 1)
