"""The stages that run the code: in the sandbox, and in the situations on record."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from analyzer.bots import is_tried
from analyzer.findings import Finding
from analyzer.program import Program
from psn_tools.gate.change import Change
from psn_tools.gate.mishaps import misaimed, mishaps, never_reached
from psn_tools.gate.objections import at_line
from psn_tools.text.wording import describe_case
from sandbox.differential.agreement import ending
from sandbox.outcomes import Outcome
from sandbox.runs import Run
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import fair_outcomes, not_modelled, smallest, unchecked
from sandbox.search.explore import Exploration, explore
from sandbox.world import Case

UNCHECKED = "unchecked"
_WORLDS_FOR_AN_EDIT = 72
_WORLDS_FOR_A_CALLER = 24


@dataclass(frozen=True)
class Situation:
    """A case in which a skill succeeded."""

    case: Case
    gains: Mapping[str, int]
    """The least that it must add to the inventory to count as a success again."""


@dataclass(frozen=True)
class Runner:
    sandbox: Sandbox
    change: Change
    seed: int

    def check_edits(self, *, only_unused: bool) -> Iterator[Finding]:
        """An edit answers only for the kinds of fault that the old version did not have.

        What is unchecked always counts, as it may hide any of them.
        """
        new = self.change.new
        for name in new.skills_in(entry.name for entry in self.change.edited):
            skill = new.skills[name]
            if not (skill.main and is_tried(new, skill) and self.change.may_differ(name)):
                continue
            if only_unused and self._serves_old_skill(skill.name):
                continue
            faults = list(self._faults(new, name))
            if faults and self.change.existed(name):
                old = {f.rule for f in self._faults(self.change.old, name)} - {UNCHECKED}
                faults = [fault for fault in faults if fault.rule not in old]
            yield from faults

    def check_callers(self) -> Iterator[Finding]:
        """A caller must not crash where it worked, nor fail in all the worlds where it did."""
        old, new = self.change.old, self.change.new
        for name in filter(self.change.existed, new.skills_in(self.change.callers)):
            if not is_tried(new, new.skills[name]):
                continue
            found = explore(self.sandbox, old, name, self.seed, _WORLDS_FOR_A_CALLER)
            worked = [o for o in fair_outcomes(found, old) if o.status == "ok"]
            now = self.sandbox.probe(new, name, [outcome.case for outcome in worked])
            through = [outcome for outcome in now if self._runs_an_edit(outcome)]
            broken = [o for o in now if o.status != "limit" and o.error and o.error.crash]
            if not broken and all(o.status in ("error", "limit") for o in through):
                broken = through
            yield from _newly_unchecked(new, name, now)
            if broken:
                outcome = smallest(self.sandbox, new, found, broken[0])
                message = f"its caller `{name}` worked before, and now {_told(outcome)}"
                yield _finding(new, name, outcome, "breaks-caller", message)

    def replay(self, situations: Mapping[str, Sequence[Situation]]) -> Iterator[Finding]:
        """Only a situation that the old library still passes in the sandbox can be held against."""
        old, new = self.change.old, self.change.new
        for name in self.change.affected:
            for situation in situations.get(name, ()) if self.change.existed(name) else ():
                failure = self._replay(new, name, situation)
                is_new = failure and not self._replay(old, name, situation)
                if failure and is_new and not self._is_bad_luck(name, situation):
                    yield failure
                    break

    def _is_bad_luck(self, name: str, situation: Situation) -> bool:
        """Any change shifts what chance does next, which now and then turns a run for the worse."""
        case, rerolls = situation.case, range(1, self.sandbox.game.rerolls + 1)
        worlds = (replace(case.world, seed=case.world.seed + n) for n in rerolls)
        others = [replace(situation, case=replace(case, world=world)) for world in worlds]
        if any(not self._replay(self.change.new, name, other) for other in others):
            return True
        return bool(others) and all(self._replay(self.change.old, name, other) for other in others)

    def _replay(self, program: Program, name: str, situation: Situation) -> Finding | None:
        case = situation.case
        run = self.sandbox.run(program, name, case)
        if run.status == "unsupported":
            return _unchecked(program, name, not_modelled(run.unsupported[0]), None)
        start = run.trace.before.inventory if run.trace else {}
        gained = {i: run.state.inventory.get(i, 0) - start.get(i, 0) for i in situation.gains}
        short = [f"{gained[i]} {i}, not {n}" for i, n in situation.gains.items() if gained[i] < n]
        if run.error is None and not short:
            return None
        what = f"fails: {run.error.message}" if run.error else f"gains {'; '.join(short)}"
        message = f"`{name}` once succeeded when {describe_case(case)}, and there it now {what}"
        return _finding(program, name, run, "regression", message)

    def _serves_old_skill(self, name: str) -> bool:
        new = self.change.new
        return any(map(self.change.existed, new.skills_in(new.dependents([name]))))

    def _runs_an_edit(self, outcome: Outcome) -> bool:
        edited = {entry.name for entry in self.change.edited}
        return any(skill in edited for skill, _ in outcome.hits)

    def _faults(self, program: Program, name: str) -> Iterator[Finding]:
        found = explore(self.sandbox, program, name, self.seed, _WORLDS_FOR_AN_EDIT)
        if cheat := next(filter(None, map(_command_in, found.kept)), None):
            message = f"it sends the chat command {cheat!r}; get there by playing"
            yield at_line(program.skills[name], None, "chat-command", message)
            return
        for why, outcome in unchecked(found, program).items():
            yield _unchecked(program, name, why, outcome)
        hopeless = list(self._hopeless(program, name, found))
        yield from hopeless
        if not hopeless and program.skills[name].skill.form == "body":
            for rule, outcome in mishaps(self.sandbox, program, found):
                yield _finding(program, name, outcome, rule, _advice(rule, outcome))
            if stuck := never_reached(program, found):
                yield at_line(program.skills[name], None, "never-ends", stuck)
            if miss := misaimed(self.sandbox, program, found, self.seed):
                yield at_line(program.skills[name], None, "misaimed", miss)

    def _hopeless(self, program: Program, name: str, found: Exploration) -> Iterator[Finding]:
        """Throwing on purpose is an end too, and so is a primitive's refusal."""
        fair = [
            outcome for outcome in fair_outcomes(found, program) if not outcome.case.world.faults
        ]
        doomed = [o for o in fair if o.status == "limit" or (o.error and o.error.crash)]
        if fair and len(doomed) == len(fair):
            yield from self._doom(program, name, found, doomed[0])

    def _doom(
        self, program: Program, name: str, found: Exploration, outcome: Outcome
    ) -> Iterator[Finding]:
        if outcome.status != "limit":
            outcome = smallest(self.sandbox, program, found, outcome)
            message = f"it crashes in every world: it {_told(outcome)}"
            yield _finding(program, name, outcome, "always-crashes", message)
            return
        if not outcome.killed:
            # A long job may only have run into the tight limits of a search.
            (outcome,) = self.sandbox.probe(program, name, [outcome.case], patient=True)
        if outcome.status == "limit" and outcome.error:
            message = f"it comes to no end in any world: {outcome.error.message}"
            yield _finding(program, name, outcome, "never-ends", message)


def _newly_unchecked(program: Program, caller: str, now: Sequence[Outcome]) -> Iterator[Finding]:
    """The edit may lead a caller that ran to its end onto what is not modelled."""
    for api in dict.fromkeys(api for outcome in now for api in outcome.unsupported):
        yield _unchecked(program, caller, not_modelled(api), None)


def _command_in(outcome: Outcome) -> str | None:
    lines = (line.strip() for message in outcome.chat for line in message.split("\n"))
    return next((line for line in lines if line.startswith("/")), None)


def _advice(rule: str, outcome: Outcome) -> str:
    if rule == "may-crash":
        return f"it {_told(outcome)}; test for what may be missing before using it"
    return (
        f"it repeats steps that fail at once, without end ({describe_case(outcome.case)});"
        " leave the loop when a step gives false"
    )


def _told(outcome: Outcome) -> str:
    if outcome.unsupported and outcome.error:
        behind = f"{outcome.error.name}: {outcome.error.message}, behind {outcome.unsupported[0]}"
        return f"throws {behind} ({describe_case(outcome.case)})"
    return f"{ending(outcome)} ({describe_case(outcome.case)})"


def _finding(program: Program, name: str, run: Run | Outcome, rule: str, message: str) -> Finding:
    error = run.error
    if error and error.skill and error.skill in program.entries:
        return at_line(program.entries[error.skill], error.line, rule, message)
    return at_line(program.skills[name], None, rule, message)


def _unchecked(program: Program, name: str, why: str, outcome: Outcome | None) -> Finding:
    error = outcome.error if outcome else None
    line = error.line if error and error.skill == name else None
    return at_line(program.skills[name], line, UNCHECKED, why, "warning")
