"""The refactors that a maintainer asks for by name. Each goes through the gate like any other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from analyzer.library import Library
from analyzer.program import Program
from psn_tools.gate.gate import Gate, ParallelGate
from psn_tools.tools.refactoring.judging import reported
from psn_tools.tools.refactoring.loop import Refactoring
from psn_tools.tools.refactoring.promises import falls_short
from psn_tools.tools.refactoring.results import Refactor, RefactorPlan, Size
from rewriter.proposals import RENAME, Proposal, Wishes
from rewriter.requests.extracting import extraction_of
from rewriter.requests.inlining import inlining_of
from rewriter.requests.merging import merger_of
from rewriter.requests.renaming import renamed


def rename(library: Library, skill: str, name: str, *, seed: int = 0) -> RefactorPlan:
    """Rename a function and every use of it. Nothing is written.

    `skill` is a skill, any other function, or `SKILL.FUNCTION` for the one in that skill.
    """
    return _planned(library, seed, lambda gate: [renamed_through(gate, skill, name)])


def extract(
    library: Library,
    skill: str,
    first: int,
    last: int,
    name: str = "",
    *,
    has_shared_file: bool = False,
    seed: int = 0,
) -> RefactorPlan:
    """Make a function of the statements on these lines of a skill. Nothing is written."""
    propose = partial(extraction_of, skill=skill, lines=(first, last), name=name)
    return _proposed(library, seed, has_shared_file, propose)


def inline(library: Library, function: str, *, keep: bool = False, seed: int = 0) -> RefactorPlan:
    """Replace each call of a function with its code. It is removed, unless `keep` is set."""
    return _proposed(library, seed, False, partial(inlining_of, name=function, keep=keep))


def merge(
    library: Library,
    skills: Sequence[str],
    name: str = "",
    *,
    has_shared_file: bool = False,
    seed: int = 0,
) -> RefactorPlan:
    """Make these skills call one function: one of them, or a new one. Nothing is written."""
    return _proposed(library, seed, has_shared_file, partial(merger_of, skills=skills, name=name))


def renamed_through(gate: Gate, function: str, name: str) -> Refactor:
    """Renames a function, and accepts the change into the gate if it is verified."""
    program, title = gate.program, f"Rename {function} to {name}"
    verdict = gate.judge(renamed(program, function, name), preserve=True)
    if verdict.accepted:
        gate.accept(verdict)
    proposal = Proposal(f"rename-{function}", RENAME, title, (), divisible=False)
    return reported(program.library, proposal, verdict)


def _proposed(
    library: Library,
    seed: int,
    has_shared_file: bool,
    propose: Callable[[Program, Wishes], Proposal],
) -> RefactorPlan:
    def work(gate: Gate) -> list[Refactor]:
        tries = partial(falls_short, gate.sandbox)
        proposal = propose(gate.program, Wishes(falls_short=tries, has_shared_file=has_shared_file))
        return list(Refactoring(gate).run([proposal]))

    return _planned(library, seed, work)


def _planned(library: Library, seed: int, work: Callable[[Gate], list[Refactor]]) -> RefactorPlan:
    with ParallelGate(library, seed=seed) as gate:
        before = Size.of(gate.program)
        refactors = tuple(work(gate))
        return RefactorPlan(refactors, gate.library, before, Size.of(gate.program))
