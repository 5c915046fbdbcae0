"""Runs two versions of a skill side by side, and gathers the evidence."""

from __future__ import annotations

import json
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from analyzer.program import Program
from sandbox.differential.agreement import Difference, difference, ending, is_conclusive
from sandbox.differential.gaps import ChangedCode, settled_ties
from sandbox.differential.questions import Questions
from sandbox.differential.usage import Usage
from sandbox.games import Game
from sandbox.instrument import Hit
from sandbox.outcomes import Outcome
from sandbox.pool import SandboxPool, in_parallel
from sandbox.sandbox import Sandbox
from sandbox.search.clues import Clues
from sandbox.search.coverage import own_sites
from sandbox.search.drawing import Drawing
from sandbox.search.explore import cost
from sandbox.search.goals import Goal, goals_for
from sandbox.search.guide import Guide, pick
from sandbox.search.shrink import shrink
from sandbox.talk import talking_calls
from sandbox.world import Case

_BATCH = 24
_LEAST_SHARE = 0.4
"""A long run counts as several worlds, but this share of a budget is always run."""
_TRIES_FOR_UNCHANGED_CODE = 4
_TRIES_TO_SHRINK = 250

Hits = Sequence[Set[Hit]]
"""What the old version reached, and what the new one did."""


@dataclass(frozen=True)
class Counterexample:
    case: Case
    step: int
    """The first call of a primitive or action on the bot that differs, from 1."""
    old: str
    """What the old version does at that step."""
    new: str


class Trial:
    def __init__(
        self, game: Game, old: Program, new: Program, skill: str, seed: int, ignore_chat: bool
    ) -> None:
        self.skill, self._versions = skill, (old, new)
        self._unheard = talking_calls(old.host) if ignore_chat else frozenset()
        self.changed = ChangedCode(old, new, skill)
        self.usage = Usage(self._versions, skill, self.changed)
        self.counterexample: Counterexample | None = None
        self.hits: tuple[set[Hit], set[Hit]] = set(), set()
        """The probes hit in runs that agreed to their end."""
        self.worlds = 0
        self.cut_off: Outcome | None = None
        """The latest run that came to no end."""
        clues = self.changed.novel + self.changed.clues
        self._drawing = Drawing(game, old, skill, clues, seed)
        self._guides = [Guide(self._drawing.space, self._drawing.random) for _ in self._versions]
        self._waiting = self._drawing.space.starts(seed)
        self._parents: tuple[list[Outcome], list[Outcome]] = [], []
        self._seen: set[object] = set()
        self._questions = Questions()
        self._fair_runs = 0
        self._unresolved = ""
        self._is_stuck = False

    @property
    def doubt(self) -> str:
        """Why the runs that agreed are not enough, apart from what they reached."""
        if not self._fair_runs:
            why = f"it {ending(self.cut_off)}" if self.cut_off else "no arguments suit it"
            return f"no run came to an end: {why}"
        if unlike := self._questions.unlike():
            calls = " and ".join(f"{name}({json.dumps(args)[1:-1]})" for name, args in unlike)
            return f"the versions make different calls, to no effect so far: {calls}"
        if member := self.changed.member:
            return f"the enum member {member} has changed, to no effect so far"
        if swapped := self.changed.swapped:
            old, new = swapped
            return f"it computes with {new} in place of {old}, to no effect so far"
        return self._unresolved

    def start(self, sandbox: Sandbox, worlds: int) -> None:
        """Runs only the first few of the worlds that a search starts from."""
        self._judge(sandbox, self._waiting[:worlds], None)

    def search(
        self, sandbox: Sandbox, worlds: float, pool: SandboxPool | None, others: Hits | None = None
    ) -> None:
        """Runs this many worlds. Given what `others` reached, the search ends once no doubt is
        left.

        A `pool` runs the two versions at the same time.
        """
        spent, least = 0.0, 0 if others else worlds * _LEAST_SHARE
        while spent < worlds or self.worlds < least:
            if self.counterexample or self._is_stuck:
                return
            hits = [
                ours | theirs for ours, theirs in zip(self.hits, others or self.hits, strict=True)
            ]
            is_covered = others and not (self.doubt or any(self.changed.gaps(hits)))
            if is_covered and self.usage.settle(sandbox, hits):
                return
            cases, self._waiting = self._waiting, []
            cases += self._next_cases(hits, _BATCH - len(cases))
            spent += self._judge(sandbox, cases, pool)

    def _next_cases(self, hits: Hits, count: int) -> list[Case]:
        """The next cases: some aimed at untried code, changed code first, and the others at
        random."""
        if not self._parents[0]:
            return []
        cases: list[Case] = []
        wanted: list[Goal] = []
        for side, gaps in enumerate(self.changed.gaps(hits)):
            guide, parents, reached = self._guides[side], self._parents[side], self.hits[side]
            wanted += (goals := goals_for(gaps, reached))
            sites = (*own_sites(self._versions[side], self.skill), *self.changed.sites[side])
            others = goals_for((site for site in sites if site.is_branch), reached)
            cases += guide.toward(goals, parents, count // 5)
            cases += guide.toward(guide.open_goals(others, _TRIES_FOR_UNCHANGED_CODE), parents, 2)
        leads = [Clues(), Clues(), self.changed.novel, self._questions.clues()]
        return cases + [self._drawn(leads, wanted) for _ in range(count - len(cases))]

    def _drawn(self, leads: list[Clues], wanted: list[Goal]) -> Case:
        random, parents = self._drawing.random, self._parents[0]
        focus = random.choice(leads)
        if wanted and random.random() < 0.4:
            goal = random.choice(wanted)
            there = (run for side in self._parents for run in side if goal.fork.hit in run.hits)
            focus, parents = goal.clues, list(there) or parents
        parent = pick(parents, random)
        if random.random() < 0.2:
            hints = replace(focus, bounds=focus.numbers) if focus else None
            return self._drawing.space.vary(parent, random, hints)
        return self._drawing.draw(parent, focus)

    def _judge(self, sandbox: Sandbox, cases: Sequence[Case], pool: SandboxPool | None) -> float:
        """Runs and compares both versions in these cases. Gives the cost, in ordinary worlds."""

        def probe(sandbox: Sandbox, version: Program) -> list[Outcome]:
            return sandbox.probe(version, self.skill, cases)

        olds, news = in_parallel(probe, self._versions, sandbox, pool)
        for old, new in zip(olds, news, strict=False):
            self.worlds += 1
            is_fair = self._drawing.is_fair(old, new)
            found = self._difference(sandbox, old, new, patient=is_fair)
            if found and is_fair:
                self.hits[1].update(new.hits)
                self.counterexample = self._shrunk(sandbox, old, new, found)
                break
            if found and (fairer := self._drawing.made_fair(old.case)) != old.case:
                self._waiting.append(fairer)
            self._note(old, new, is_fair, agree=found is None)
        return max(cost(olds), cost(news))

    def _difference(
        self, sandbox: Sandbox, old: Outcome, new: Outcome, *, patient: bool
    ) -> Difference | None:
        """How two runs differ.

        If only one hit a limit, both run again with the full limits first.
        """
        found = difference(old, new, self._unheard)
        statuses = {old.status, new.status}
        if found or not patient or statuses not in ({"ok", "limit"}, {"error", "limit"}):
            return found
        old, new = (
            run if run.killed else sandbox.probe(version, self.skill, [run.case], patient=True)[0]
            for version, run in zip(self._versions, (old, new), strict=True)
        )
        if "limit" in (old.status, new.status):
            return Difference(min(len(old.steps), len(new.steps)) + 1, ending(old), ending(new))
        return difference(old, new, self._unheard)

    def _note(self, old: Outcome, new: Outcome, is_fair: bool, *, agree: bool) -> None:
        runs = old, new
        has_ended = is_conclusive(old) and is_conclusive(new)
        if has_ended and (agree or _drops_a_guard(old, new)):
            for hits, run, other in zip(self.hits, runs, (new, old), strict=True):
                hits.update(run.hits, settled_ties(run, other))
        if has_ended and agree:
            self.usage.note(old, new)
        marks: set[object] = {
            (is_fair, side, hit) for side, run in enumerate(runs) for hit in run.hits
        }
        marks.add((is_fair, min(old.actions, 6), old.status))
        # Some runs that found nothing are kept too, so that the search drifts away from its starts.
        is_kept = not marks <= self._seen or (is_fair and self.worlds % 16 == 0)
        if not self._parents[0] or (has_ended and is_kept):
            self._seen |= marks
            for parents, run in zip(self._parents, runs, strict=True):
                parents.append(run)
        if has_ended and is_fair:
            self._fair_runs += 1
            self._questions.note(old, new)
        elif not has_ended:
            self.cut_off = new if is_conclusive(old) else old
            self._is_stuck = (
                old.killed or new.killed or (self.worlds > 2 * _BATCH and not self.hits[0])
            )
            if self._is_stuck or (is_fair and old.unsupported != new.unsupported):
                self._unresolved = f"in some worlds it {ending(self.cut_off)}"

    def _shrunk(
        self, sandbox: Sandbox, old: Outcome, new: Outcome, found: Difference
    ) -> Counterexample:
        def still_differs(smaller: Case) -> bool:
            nonlocal found
            ours, theirs = (sandbox.probe(v, self.skill, [smaller])[0] for v in self._versions)
            there = difference(ours, theirs, self._unheard)
            if there is None or not self._drawing.is_fair(ours, theirs):
                return False
            found = there
            return True

        is_slow = not difference(old, new, self._unheard)
        case = old.case if is_slow else shrink(old.case, still_differs, _TRIES_TO_SHRINK)
        return Counterexample(case, found.step, found.old, found.new)


def _drops_a_guard(old: Outcome, new: Outcome) -> bool:
    """Only one version checks for a part of the host that was made to look missing. The host
    lacks nothing, so what lies behind that check never runs in a game."""
    ours, theirs = ({site.call for site in run.sites if site.is_check} for run in (old, new))
    return any(f.kind == "missing" and f.call in ours ^ theirs for f in old.case.world.faults)
