"""Differential execution of one skill, and the verdict on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from analyzer.program import Program
from sandbox.differential.agreement import (
    Difference,
    asked_otherwise,
    difference,
    ending,
    is_artefact,
)
from sandbox.differential.agreement import is_conclusive as ended
from sandbox.differential.aiming import Aim, Leads, Side
from sandbox.differential.changed_code import changed_code
from sandbox.link import link, running_entry
from sandbox.outcomes import Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.cases import CaseSpace
from sandbox.search.coverage import Site, branch_coverage, own_sites
from sandbox.search.explore import BATCH, cost, explore
from sandbox.search.shrink import shrink
from sandbox.world import Case

_MOST_LEADS = 48
_REPLAYED_AT_ONCE = 5


@dataclass(frozen=True)
class Effort:
    """How many worlds a comparison may use."""

    exploring: int = 300
    """To explore the old version. These runs are remembered."""
    aimed: int = 36
    """Around the cases that reach the change."""
    searching: int = 600
    """More of those, while changed code is unreached, a doubt remains, or the edit is a tweak."""


@dataclass(frozen=True)
class Counterexample:
    case: Case
    step: int
    """The first call of a primitive or action on the bot that differs, from 1."""
    old: str
    """What the old version does at that step."""
    new: str


@dataclass(frozen=True)
class Comparison:
    name: str
    verdict: Literal["equivalent", "different", "inconclusive", "removed"]
    coverage: float
    """The share of the new version's own branches that ran."""
    worlds: int
    counterexample: Counterexample | None = None
    reason: str = ""
    """Why it is inconclusive."""
    missed: tuple[tuple[str, str, int], ...] = ()
    """Changed code that no world reached: `old` or `new`, the skill, and the line."""


class Trial:
    """The evidence on one skill. Skills that share changed code can pool what they reached."""

    def __init__(
        self, old: Program, new: Program, skill: str, *, seed: int = 0, ignore_chat: bool = False
    ) -> None:
        self.old, self.new, self.skill = old, new, skill
        self.seed, self.ignore_chat = seed, ignore_chat
        self.changed = changed_code(old, new, skill)
        self.counterexample: Counterexample | None = None
        self._sides = Side(), Side()
        self._leads = Leads()
        self._aim: Aim | None = None
        self._worlds = self._agreed = self._scouting = 0
        self._spent = self._last_find = 0.0
        self._doubt = ""
        self._cut_off: Outcome | None = None
        self._stuck = False

    def begin(self, sandbox: Sandbox, effort: Effort, cases: Sequence[Case] = ()) -> None:
        found = explore(sandbox, self.old, self.skill, self.seed, effort.exploring)
        olds = [*sandbox.probe(self.old, self.skill, cases), *found.kept]
        for start in range(0, len(olds), _REPLAYED_AT_ONCE):
            if self._is_open:
                self._judge(sandbox, olds[start : start + _REPLAYED_AT_ONCE])
        if link(self.old, self.skill).key == link(self.new, self.skill).key:
            return
        budget = self._spent + effort.aimed * sandbox.game.effort
        while self._spent < budget and self._is_open:
            self._try(sandbox, self._cases(sandbox, self._missed(())))

    def search(self, sandbox: Sandbox, effort: Effort, others: Sequence[Trial] = ()) -> None:
        """Go on while there is a reason to."""
        budget = self._spent + effort.searching * sandbox.game.effort
        patience = effort.searching * sandbox.game.effort / (1 if self.changed.is_tweak else 2)
        while self._spent < budget and self._is_open:
            missed = self._missed(others)
            if self._leads.doubtful or (self.changed.is_tweak and self._leads.at_the_change):
                self._try(sandbox, self._cases(sandbox, missed))
            elif any(missed) and self._spent - self._last_find < patience:
                self._scout(sandbox, missed)
            else:
                return

    def verdict(self, others: Sequence[Trial] = ()) -> Comparison:
        coverage = branch_coverage(own_sites(self.new, self.skill), self._sides[1].hits)
        evidence = round(coverage, 4), self._worlds
        if self.counterexample:
            return Comparison(self.skill, "different", *evidence, self.counterexample)
        sides = zip(("old", "new"), self._missed(others), strict=True)
        places = ((side, s.hit[0], s.node.line) for side, sites in sides for s in sites)
        missed = tuple(dict.fromkeys(places))
        reason = self._doubt
        if not reason and self._is_swap_unexplained():
            reason = "a number or a name was swapped for another, to no effect so far"
        if not self._agreed and self._cut_off:
            reason = f"no run came to an end: it {ending(self._cut_off)}"
        elif missed:
            reason = f"no world reached the changed code: {_list_lines(missed)}"
            if (runner := running_entry(self.new, self.skill).name) != self.skill:
                reason += f"; {runner} declares the function again, and the host runs that one"
        if reason:
            return Comparison(self.skill, "inconclusive", *evidence, None, reason, missed)
        return Comparison(self.skill, "equivalent", *evidence)

    def _is_swap_unexplained(self) -> bool:
        """With chat ignored, it may well have gone into a message."""
        return (
            self.changed.swaps_a_value and bool(self._leads.at_the_change) and not self.ignore_chat
        )

    def _missed(self, others: Sequence[Trial]) -> tuple[list[Site], list[Site]]:
        old, new = (
            self._sides[n].hits.union(*(other._sides[n].hits for other in others)) for n in (0, 1)
        )
        return self.changed.missed(old, new)

    @property
    def _is_open(self) -> bool:
        return not (self._stuck or self.counterexample)

    def _cases(self, sandbox: Sandbox, missed: Sequence[Sequence[Site]]) -> list[Case]:
        cases: list[Case] = []
        if self._aim is None:
            space = CaseSpace(sandbox.game, self.old, self.skill, self.changed.clues)
            self._aim = Aim(space, self.changed, self._sides, self._leads, self.seed)
            cases = space.starts(self.seed)[:2]
        return cases + self._aim.cases(missed, BATCH - len(cases))

    def _try(self, sandbox: Sandbox, cases: Sequence[Case]) -> None:
        self._judge(sandbox, sandbox.probe(self.old, self.skill, cases))

    def _scout(self, sandbox: Sandbox, missed: Sequence[Sequence[Site]]) -> None:
        """One version looks for its unreached code. The other runs only where that got further."""
        self._scouting = 1 - self._scouting if all(missed) else int(not missed[0])
        program, side = (self.old, self.new)[self._scouting], self._sides[self._scouting]
        runs = sandbox.probe(program, self.skill, self._cases(sandbox, missed))
        self._spent += cost([run for run in runs if run.hits <= side.hits and not run.killed])
        self._try(sandbox, [run.case for run in runs if run.killed or not run.hits <= side.hits])

    def _judge(self, sandbox: Sandbox, olds: list[Outcome]) -> None:
        news = sandbox.probe(self.new, self.skill, [outcome.case for outcome in olds])
        self._spent += cost(olds)
        for old, new in zip(olds, news, strict=False):
            self._worlds += 1
            found = self._difference(sandbox, old, new)
            if found and not is_artefact(old, new, found):
                self._sides[1].hits |= new.hits
                self.counterexample = self._shrunk(sandbox, old, new, found)
                return
            self._note(old, new, agree=found is None)

    def _difference(self, sandbox: Sandbox, old: Outcome, new: Outcome) -> Difference | None:
        """A version that runs on where the other ends gets the full limits before it is blamed."""
        found = difference(old, new, ignore_chat=self.ignore_chat)
        if found or {old.status, new.status} not in ({"ok", "limit"}, {"error", "limit"}):
            return found
        old, new = (
            o
            if ended(o) or o.killed
            else sandbox.probe(side, self.skill, [o.case], patient=True)[0]
            for side, o in ((self.old, old), (self.new, new))
        )
        if "limit" in (old.status, new.status):
            agreed = min(len(old.steps), len(new.steps))
            return Difference(agreed + 1, ending(old), ending(new))
        return difference(old, new, ignore_chat=self.ignore_chat)

    def _note(self, old: Outcome, new: Outcome, *, agree: bool) -> None:
        self._stuck |= old.killed or new.killed
        runs = tuple(zip(self._sides, (old, new), strict=True))
        is_news = not self._agreed or any(not run.hits <= side.hits for side, run in runs)
        for side, run in runs if (is_news and agree) or not self._sides[0].telling else ():
            side.telling.append(run)
        if not agree:
            return
        if not (ended(old) and ended(new)):
            # What ran before the cut-off may have had effects that were never seen.
            self._cut_off = new if ended(old) else old
            is_at_stake = old.unsupported and self.changed.is_reached(old.hits, new.hits)
            if is_at_stake or old.unsupported != new.unsupported:
                self._doubt = f"in some worlds it {ending(self._cut_off)}"
            self._stuck |= self._worlds > 2 * BATCH and not self._agreed
            return
        self._agreed += 1
        for side, run in runs:
            side.hits |= run.hits
        if is_news:
            self._last_find = self._spent
        self._follow_up(old, new, is_news)

    def _follow_up(self, old: Outcome, new: Outcome, is_news: bool) -> None:
        leads, changed = self._leads, self.changed
        # A loop over places reaches no new code as it gets further down its list.
        looks = min(old.called.get("bot.blockAt", 0), _MOST_LEADS)
        is_wanted = is_news or looks > leads.most_looks or len(leads.at_the_change) < 4
        if is_wanted and changed.is_reached(old.hits, new.hits):
            leads.most_looks = max(looks, leads.most_looks)
            leads.at_the_change.append(old)
        is_astray = changed.keeps_probes and (old.hits != new.hits or old.gaps != new.gaps)
        if is_astray and (is_news or len(leads.astray) < _MOST_LEADS):
            leads.astray.append(old)
        if asked := asked_otherwise(old, new):
            self._doubt = "the versions ask the bot for different things, to no effect so far"
            if is_news or len(leads.doubtful) < _MOST_LEADS:
                leads.doubtful.append((old, asked))

    def _shrunk(
        self, sandbox: Sandbox, old: Outcome, new: Outcome, found: Difference
    ) -> Counterexample:
        def still_differs(smaller: Case) -> bool:
            nonlocal found
            runs = [sandbox.probe(p, self.skill, [smaller])[0] for p in (self.old, self.new)]
            there = difference(runs[0], runs[1], ignore_chat=self.ignore_chat)
            if there is None or is_artefact(runs[0], runs[1], there):
                return False
            found = there
            return True

        is_slow = old.killed or new.killed or not difference(old, new, ignore_chat=self.ignore_chat)
        case = old.case if is_slow else shrink(old.case, still_differs)
        return Counterexample(case, found.step, found.old, found.new)


def compare(
    sandbox: Sandbox,
    old: Program,
    new: Program,
    skills: Iterable[str],
    *,
    seed: int = 0,
    ignore_chat: bool = False,
    effort: Effort | None = None,
) -> list[Comparison]:
    """A changed line counts as reached if any of these skills reached it."""
    effort = effort or Effort()
    trials = [Trial(old, new, skill, seed=seed, ignore_chat=ignore_chat) for skill in skills]
    for trial in trials:
        trial.begin(sandbox, effort)
    return conclude(sandbox, trials, effort, trials)


def conclude(
    sandbox: Sandbox, trials: Sequence[Trial], effort: Effort, searched: Sequence[Trial]
) -> list[Comparison]:
    """Search on with some of the trials, then judge them all on what they reached together."""
    for trial in searched:
        trial.search(sandbox, effort, trials)
    return [trial.verdict(trials) for trial in trials]


def _list_lines(missed: Sequence[tuple[str, str, int]]) -> str:
    lines: dict[str, list[str]] = {}
    for side, skill, line in missed:
        lines.setdefault(f"the {side} {skill}", []).append(str(line))
    return "; ".join(
        f"{place}, line{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
        for place, numbers in lines.items()
    )
