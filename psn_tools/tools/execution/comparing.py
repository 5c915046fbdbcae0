"""Differential execution of two libraries."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.tools.execution.running import require_skills
from sandbox.differential.compare import Comparison, Effort, Trial
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox


def compare(
    old: Library,
    new: Library,
    *,
    skills: Sequence[str] = (),
    seed: int = 0,
    ignore_chat: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[Comparison]:
    """Run each skill that both libraries have, old against new, in the same generated worlds."""
    require_skills(old, skills, "the old library")
    require_skills(new, skills, "the new library")
    before, after = Program(old), Program(new)
    if before.host is not after.host:
        raise PsnError("the libraries are for different hosts or game versions; pass --host")
    shared = (e.name for e in before.entries.values() if e.name in new and e.main)
    trials = [Trial(before, after, n, seed=seed, ignore_chat=ignore_chat) for n in skills or shared]
    if not trials:
        raise PsnError("the libraries have no skill in common")

    def gather(sandbox: Sandbox, trial: Trial) -> None:
        trial.begin(sandbox, Effort())
        trial.search(sandbox, Effort())

    with SandboxPool(Sandbox(game_for(old.host))) as pool:
        for done, _ in enumerate(pool.map(gather, trials), 1):
            if progress:
                progress(done, len(trials))
    return [trial.verdict(trials) for trial in trials]
