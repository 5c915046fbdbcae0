"""Runs each skill of a library in many generated worlds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from analyzer.bots import is_tried
from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.libraries.skill_tests import read_tests, require_tested_skills
from psn_tools.tools.execution.running import require_skills
from sandbox.differential.agreement import ending
from sandbox.jobs.expectations import SkillTest, TestResult, brief_of, run_tests
from sandbox.jobs.judging import Job, JobVerdict, examine, returns_in_a_generous_world
from sandbox.link import running_entry
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox
from sandbox.search.coverage import branch_coverage, missed_lines
from sandbox.search.crashes import Crash, crashes, fair_outcomes, unchecked
from sandbox.search.explore import THOROUGH, Exploration, explore

_SECOND_CHANCES = 2


@dataclass(frozen=True)
class TestedSkill:
    __test__ = False

    name: str
    coverage: float
    """The share of its own branches that ran, in its own worlds or in those of its callers."""
    worlds: int
    crashes: tuple[Crash, ...]
    unsupported: tuple[str, ...]
    """The APIs that it met and the sandbox does not model."""
    never_succeeds: str | None
    """If the skill returned in no world, how it ends in the most promising one."""
    missed_lines: tuple[int, ...]
    replaced_by: str | None
    """The later entry that declares its function again, so that the host runs that one instead."""
    job: Job
    """The verdict on whether the skill does what it promises."""
    tests: tuple[TestResult, ...] = ()
    """The results of the user's own tests."""
    unchecked: tuple[str, ...] = ()
    """Why a part of it could not be tried."""
    refuse_unchecked: bool = field(default=True, repr=False)

    @property
    def verdict(self) -> JobVerdict:
        return self.job.verdict

    @property
    def passed(self) -> bool:
        is_refused = self.refuse_unchecked and self.unchecked
        has_failed = self.verdict == "fails" or any(each.failure for each in self.tests)
        return not (has_failed or self.crashes or self.never_succeeds or is_refused)


def test(
    library: Library,
    *,
    skills: Sequence[str] = (),
    seed: int = 0,
    worlds: int = THOROUGH,
    refuse_unchecked: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> list[TestedSkill]:
    """Judge each skill's job, and look for crashes in up to about `worlds` worlds, on every core.

    A skill that cannot be tried in full has not `passed`, unless `refuse_unchecked` is false.
    """
    require_skills(library, skills)
    program = Program(library)
    runnable = (name for name, each in program.skills.items() if is_tried(program, each))
    names, own_tests = list(dict.fromkeys(skills) or runnable), read_tests(library)
    require_tested_skills(program, own_tests)
    if not names:
        raise PsnError(
            "there is no skill to test: no entry declares a function, and no module"
            " exports one that takes a bot"
        )

    def search(sandbox: Sandbox, name: str) -> tuple[Exploration, TestedSkill]:
        found = explore(sandbox, program, name, seed, worlds)
        return found, _result(sandbox, program, found, own_tests.get(name, ()), seed)

    searches: list[tuple[Exploration, TestedSkill]] = []
    with SandboxPool(Sandbox(game_for(library.host))) as pool:
        for searched in pool.map(search, names):
            searches.append(searched)
            if progress:
                progress(len(searches), len(names))
    hits = {hit for found, _ in searches for hit in found.hits}
    return [
        replace(
            result,
            coverage=round(branch_coverage(found.sites, hits), 4),
            missed_lines=missed_lines(found.sites, hits, program.skills[found.skill].name),
            refuse_unchecked=refuse_unchecked,
        )
        for found, result in searches
    ]


test.__test__ = False  # type: ignore[attr-defined]  # pytest would collect it where it is imported.


def _result(
    sandbox: Sandbox, program: Program, found: Exploration, tests: Sequence[SkillTest], seed: int
) -> TestedSkill:
    """A skill's result, but for its coverage, which is known only when its callers have run too."""
    name = found.skill
    home, runner = program.skills[name].name, running_entry(program, name).name
    job = examine(sandbox, program, name, brief_of(tests), seed)
    results = tuple(run_tests(sandbox, program, tests))
    has_returned = job.witness or any(not each.failure for each in results)
    return TestedSkill(
        name=name,
        coverage=found.coverage,
        worlds=found.worlds,
        crashes=tuple(crashes(sandbox, program, found)),
        unsupported=tuple(sorted({api for outcome in found.kept for api in outcome.unsupported})),
        never_succeeds=None if has_returned else why_hopeless(sandbox, program, found),
        missed_lines=(),
        replaced_by=None if runner == home else runner,
        job=job,
        tests=results,
        unchecked=tuple(unchecked(found, program)),
    )


def why_hopeless(sandbox: Sandbox, program: Program, found: Exploration) -> str | None:
    """Why a skill never succeeds.

    None if its arguments are unknown, or it met an unmodelled API.
    """
    unaided = [o for o in fair_outcomes(found, program) if not o.case.world.faults]
    if found.succeeds or not unaided or found.statuses["unsupported"]:
        return None
    if not found.killed and returns_in_a_generous_world(sandbox, program, found.skill):
        return None
    # A long job may only have run into the tight limits of a search.
    cut_off = [o.case for o in unaided if o.status == "limit" and not o.killed][:_SECOND_CHANCES]
    if any(o.status == "ok" for o in sandbox.probe(program, found.skill, cut_off, patient=True)):
        return None
    return ending(unaided[0])
