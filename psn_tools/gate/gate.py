"""The gate: its stages in order, each of which can refuse."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, Self

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.library import ChangeSet, Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.gate import jobs, linking, omissions, parsing, preserving, rehearsing
from psn_tools.gate.advice import advice_on
from psn_tools.gate.bodies import place_body
from psn_tools.gate.change import Change
from psn_tools.gate.feedback import feedback_for
from psn_tools.gate.linting import introduced_findings
from psn_tools.gate.objections import at_line
from psn_tools.gate.placement import UNNAMED, place, unwritten
from psn_tools.gate.replies import MAX_REPLY_CHARACTERS, code_in
from psn_tools.gate.running import UNCHECKED, Runner, Situation
from psn_tools.gate.verdict import Stage, Verdict
from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.libraries.observations import Start
from psn_tools.libraries.settings import Settings
from psn_tools.libraries.skill_tests import read_tests
from sandbox.differential.compare import Comparison
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox
from sandbox.world import Case

SITUATIONS_KEPT = 5
_MOST_WORKERS = 4
"""The most sandboxes that one Python process can keep busy."""


class Gate:
    """Judges edits to a library. Keep one open: it remembers what it has worked out.

    An edit that the sandbox cannot try in full is refused, unless `refuse_unchecked` is false.
    """

    def __init__(self, library: Library, *, seed: int = 0, refuse_unchecked: bool = True) -> None:
        self.program = Program(library)
        self.sandbox = Sandbox(game_for(library.host))
        self._pool: SandboxPool | None = None
        self._seed = seed
        self._refuse_unchecked = refuse_unchecked
        self._tests = read_tests(library)
        self._situations: dict[str, list[Situation]] = {}
        self._accepted: list[tuple[Verdict, Change]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.sandbox.close()

    @property
    def library(self) -> Library:
        """The library, with every change that was passed to `accept`."""
        return self.program.library

    def check(
        self,
        reply: str,
        *,
        preserve: bool = False,
        skills: Sequence[str] = (),
        description: str = "",
        world: Start | None = None,
        goal: Mapping[str, int] | None = None,
        args: Sequence[Any] = (),
    ) -> Verdict:
        """Judge a model's raw reply. Nothing changes until the verdict is passed to `accept`.

        The reply's main function is a new skill, or an edit of the skill with its name. Name the
        `skills` that it is meant to write if there are several, or to hold it to one.

        With a `world` or a `goal`, the skill must also work from there, called with `args`.
        `world` may be an observation of Voyager's. `goal` is what the bot must hold in the end.
        """
        self.program.host.require("gate")
        errand = rehearsing.errand_for(self.program, world, goal or {}, args, self._seed)
        if len(reply) > MAX_REPLY_CHARACTERS:
            message = f"the reply is longer than {MAX_REPLY_CHARACTERS:,} characters"
            return self._turned_away("", "too-long", message)
        if staging := self.program.host.staging:
            code = staging.body_in(with_line_feeds(reply).lstrip("\ufeff"))
        else:
            code = code_in(reply, self.program.declarers)
        if not staging and (absent := unwritten(code, self.program, skills)):
            message = f"it must be named `{absent}`: write `async function {absent}(bot, …)`"
            return self._turned_away(code, "wrong-name", message)
        changes = self._placed(code, skills, description)
        if preserve and not any(name in self.library or name == UNNAMED for name in changes.names):
            return self._turned_away(code, "wrong-name", self._no_old_version(changes.put[0].name))
        verdict = self.judge(changes, preserve=preserve)
        verdict = self._rehearsed(errand) if errand and verdict.accepted else verdict
        return verdict if verdict.accepted else self._advised(verdict)

    def judge(self, changes: ChangeSet, *, preserve: bool = False, witness: bool = True) -> Verdict:
        """Judge entries as they are. With `preserve`, they must behave as the old ones did.

        A proof is confirmed by a brief run. Turn `witness` off to do that once for many changes.
        """
        change = Change(self.program, changes)
        findings: list[Finding] = []
        comparisons: list[Comparison] = []
        for stage, found in self._stages(change, preserve, witness, comparisons):  # noqa: B007
            findings += map(self._weighed, dict.fromkeys(found))
            if any(finding.severity == "error" for finding in findings):
                break
        return self._verdict(change, stage, findings, comparisons)

    def accept(self, verdict: Verdict) -> Library:
        """Make an accepted change part of the gate's library, and give that library."""
        change = next((change for known, change in self._accepted if known is verdict), None)
        if change is None:
            raise PsnError("only a change that this gate accepted for its present library can pass")
        self.program, self._accepted = change.new, []
        return self.library

    def follow(self, library: Library) -> None:
        """Go on from a library of the same host that was changed elsewhere, such as on disk."""
        self.program, self._accepted = Program(library), []

    def record(self, skill: str, case: Case, gains: Mapping[str, int] | None = None) -> None:
        """Note that a skill succeeded in a case, which later edits must not spoil.

        `gains` are the items that it must add to the inventory for that to count as a success.
        """
        situations = self._situations.setdefault(skill, [])
        situations.append(Situation(case, dict(gains or {})))
        # The first is kept for good, as it is the one that is most easily forgotten.
        del situations[1 : 1 - SITUATIONS_KEPT]

    def _stages(
        self, change: Change, preserve: bool, witness: bool, comparisons: list[Comparison]
    ) -> Iterator[tuple[Stage, list[Finding]]]:
        yield "parse", list(parsing.check_syntax(change))
        yield "parse", list(omissions.check_omissions(change))
        if preserve:
            yield "parse", list(parsing.check_with_second_parser(change))
        yield "lint", list(linking.check_dependences(change))
        yield "lint", list(linking.check_replacements(change))
        # What the linter would say of a call after a changed signature only distracts.
        yield "lint", list(linking.check_signatures(change))
        at_load = list(linking.check_load_time_actions(change))
        yield "lint", at_load + introduced_findings(change, code_moves=preserve)
        runner = Runner(self.sandbox, change, self._seed)
        # What behaves as before has no new crash, which leaves only code that no old skill uses.
        yield "sandbox", list(runner.check_edits(only_unused=preserve))
        if not preserve:
            yield "sandbox", list(runner.check_callers())
        else:
            comparisons += preserving.compare_versions(
                self.sandbox, self._pool, change, self._seed, witness
            )
        proved = {each.name for each in comparisons if each.basis == "proof"}
        situations = {name: kept for name, kept in self._situations.items() if name not in proved}
        yield "replay", list(runner.replay(situations))
        yield from self._job_stages(change, preserve)
        if preserve:
            yield "compare", list(preserving.objections_to(change, comparisons))

    def _job_stages(self, change: Change, preserve: bool) -> Iterator[tuple[Stage, list[Finding]]]:
        inspection = jobs.Inspection(self.sandbox, change, self._tests, self._seed)
        yield "job", list(inspection.run_tests())
        # Code that behaves as before keeps its promises as before.
        if not preserve:
            yield "job", list(inspection.check_promises())

    def _rehearsed(self, errand: rehearsing.Errand) -> Verdict:
        """The verdict on the change that was accepted last, once it was tried on the errand."""
        verdict, change = self._accepted.pop()
        rehearsal = rehearsing.rehearse(
            self.sandbox, change.new, change.changes.put[0].name, errand
        )
        objections = map(self._weighed, rehearsing.objections_to(rehearsal, change.new))
        findings = [*verdict.findings, *objections]
        return self._verdict(change, "rehearsal", findings, list(verdict.comparisons), rehearsal)

    def _advised(self, verdict: Verdict) -> Verdict:
        """The refusal of a reply, with the step that the reply lacks if that can be told."""
        program = self.program.updated(verdict.changes)
        lines = advice_on(verdict, program, self.sandbox.game)
        return replace(verdict, feedback="\n".join([verdict.feedback, *lines]))

    def _weighed(self, finding: Finding) -> Finding:
        refuses = finding.rule == UNCHECKED and self._refuse_unchecked
        return replace(finding, severity="error") if refuses else finding

    def _verdict(
        self,
        change: Change,
        stage: Stage,
        findings: list[Finding],
        comparisons: list[Comparison],
        rehearsal: rehearsing.Rehearsal | None = None,
    ) -> Verdict:
        feedback = feedback_for(findings, change)
        unchecked = dict.fromkeys(f.message for f in findings if f.rule == UNCHECKED)
        verdict = Verdict(
            accepted=not feedback,
            stage=stage,
            findings=tuple(findings),
            feedback=feedback,
            changes=change.changes,
            library=change.new.library,
            unchecked=tuple(unchecked),
            comparisons=tuple(comparisons),
            rehearsal=rehearsal,
        )
        if verdict.accepted:
            self._accepted = [*self._accepted[-63:], (verdict, change)]
        return verdict

    def _placed(self, code: str, skills: Sequence[str], description: str) -> ChangeSet:
        placing = place_body if self.program.host.staging else place
        return placing(code, self.program, skills, description)

    def _no_old_version(self, name: str) -> str:
        close = get_close_matches(name, self.library.skills, n=1)
        advice = f"did you mean `{close[0]}`?" if close else "keep the old function's name"
        return f"the library has no `{name}` whose behaviour this could preserve; {advice}"

    def _turned_away(self, code: str, rule: str, message: str) -> Verdict:
        change = Change(self.program, self._placed(code, (), ""))
        finding = at_line(change.new.entries[change.changes.put[0].name], None, rule, message)
        return self._verdict(change, "parse", [finding], [])


class ParallelGate(Gate):
    """For changes to many skills: it compares several at once, with the same verdicts.

    It is for changes that only move code, so it does not refuse a skill that was unchecked before.
    """

    def __init__(self, library: Library, *, seed: int = 0) -> None:
        super().__init__(library, seed=seed, refuse_unchecked=False)
        self._pool: SandboxPool = SandboxPool(self.sandbox, min(os.cpu_count() or 1, _MOST_WORKERS))

    @property
    def pool(self) -> SandboxPool:
        return self._pool

    def close(self) -> None:
        self._pool.close()


class ParseOnlyGate(Gate):
    """A gate that only parses, to measure what the other stages are worth. Never for a real bot."""

    def _stages(
        self, change: Change, preserve: bool, witness: bool, comparisons: list[Comparison]
    ) -> Iterator[tuple[Stage, list[Finding]]]:
        yield "parse", list(parsing.check_syntax(change))


class _HarmGate(Gate):
    """A gate that does not ask whether a skill does its job, as a user may want to see it try."""

    def _job_stages(self, change: Change, preserve: bool) -> Iterator[tuple[Stage, list[Finding]]]:
        yield from ()


def vet(library: Library, skill: str, *, seed: int = 0, refuse_unchecked: bool = True) -> Verdict:
    """Judge a skill and all that it needs as if they were new, before a real bot runs them."""
    program = Program(library)
    needed = program.dependencies([program.skills[skill].name])
    # The modules that the host imports for a body are the host's, and are not on trial.
    is_body = not program.skills[skill].is_module
    hosts = {name: library[name] for name in needed if is_body and program.entries[name].is_module}
    needed = tuple(name for name in needed if name not in hosts)
    empty = replace(library, skills=hosts)
    with _HarmGate(empty, seed=seed, refuse_unchecked=refuse_unchecked) as gate:
        return gate.judge(ChangeSet(put=tuple(library[name] for name in needed)))


def gate_settings(settings: Settings, refuse_unchecked: bool | None = None) -> dict[str, Any]:
    """The keyword arguments for `Gate` that the user's settings give, unless a flag says."""
    table = settings.section("gate", {"refuse-unchecked": bool})
    if refuse_unchecked is None:
        refuse_unchecked = table.get("refuse-unchecked", True)
    return {"seed": settings.seed, "refuse_unchecked": refuse_unchecked}
