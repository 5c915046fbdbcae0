"""Runs each skill of a library in many generated worlds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analyzer.library import Library
from analyzer.program import Program
from psn_tools.execution.running import require_skills
from psn_tools.games import game_for
from sandbox.differential.agreement import ending
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox
from sandbox.search.coverage import missed_lines
from sandbox.search.crashes import Crash, crashes, fair_outcomes
from sandbox.search.explore import THOROUGH, explore


@dataclass(frozen=True)
class TestedSkill:
    __test__ = False

    name: str
    coverage: float
    """The share of its own branches that ran."""
    worlds: int
    crashes: tuple[Crash, ...]
    unsupported: tuple[str, ...]
    """The APIs that it met and the sandbox does not model."""
    never_succeeds: str | None
    """If it returned in no world, how it usually ends."""
    missed_lines: tuple[int, ...]

    @property
    def passed(self) -> bool:
        return not self.crashes and self.never_succeeds is None


def test(
    library: Library,
    *,
    skills: Sequence[str] = (),
    seed: int = 0,
    worlds: int = THOROUGH,
    progress: Callable[[int, int], None] | None = None,
) -> list[TestedSkill]:
    """Look for crashes, in up to about `worlds` worlds for each skill, on every core."""
    require_skills(library, skills)
    program = Program(library)
    runnable = (e.name for e in program.entries.values() if e.main or e.source.problems)
    names, results = list(skills or runnable), list[TestedSkill]()
    with SandboxPool(game_for(library.host)) as pool:
        for result in pool.map(lambda box, name: _test(box, program, name, seed, worlds), names):
            results.append(result)
            if progress:
                progress(len(results), len(names))
    return results


test.__test__ = False  # type: ignore[attr-defined]  # pytest would collect it where it is imported.


def _test(sandbox: Sandbox, program: Program, name: str, seed: int, worlds: int) -> TestedSkill:
    found = explore(sandbox, program, name, seed, worlds)
    unsupported = sorted({api for outcome in found.kept for api in outcome.unsupported})
    fair = fair_outcomes(found, program)
    # Returning only because something was made to fail is no success.
    unaided = [outcome for outcome in found.kept if not outcome.case.world.faults]
    hopeless = bool(fair) and not unsupported and all(o.status != "ok" for o in unaided)
    endings = Counter(ending(outcome) for outcome in fair) if hopeless else Counter()
    return TestedSkill(
        name=name,
        coverage=round(found.coverage, 4),
        worlds=found.worlds,
        crashes=tuple(crashes(sandbox, program, found)),
        unsupported=tuple(unsupported),
        never_succeeds=next((text for text, _ in endings.most_common(1)), None),
        missed_lines=missed_lines(found.sites, found.hits, name),
    )
