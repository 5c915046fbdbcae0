"""Differential execution of one skill, and the verdict on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from analyzer.program import Program
from sandbox.differential.agreement import Difference, asks_otherwise, difference, ending
from sandbox.differential.agreement import is_conclusive as ended
from sandbox.differential.changed_code import changed_code
from sandbox.instrument import instrument
from sandbox.link import link
from sandbox.outcomes import Hit, Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.cases import CaseSpace
from sandbox.search.coverage import branch_coverage
from sandbox.search.explore import BATCH, explore, pick
from sandbox.search.shrink import shrink
from sandbox.world import Case


@dataclass(frozen=True)
class Effort:
    """How many worlds a comparison may use."""

    exploring: int = 400
    """To explore the old version. These runs are remembered."""
    aimed: int = 60
    """Around the cases that reach the change."""
    searching: int = 600
    """More of those, while changed code is still unreached or a doubt remains."""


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
    verdict: Literal["equivalent", "different", "inconclusive"]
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
        self.old_hits: set[Hit] = set()
        self.new_hits: set[Hit] = set()
        self.counterexample: Counterexample | None = None
        self._worlds = self._agreed = 0
        self._doubt = ""
        self._cut_off: Outcome | None = None
        self._telling: list[Outcome] = []
        self._at_the_change: list[Outcome] = []
        self._doubtful: list[Outcome] = []
        self._random = Random(seed)
        self._space: CaseSpace | None = None
        self._stuck = False

    def begin(self, sandbox: Sandbox, effort: Effort, cases: Sequence[Case] = ()) -> None:
        found = explore(sandbox, self.old, self.skill, self.seed, effort.exploring)
        self._judge(sandbox, [*sandbox.probe(self.old, self.skill, cases), *found.kept])
        if link(self.old, self.skill).key != link(self.new, self.skill).key:
            self.aim(sandbox, effort.aimed)

    def search(self, sandbox: Sandbox, effort: Effort, others: Sequence[Trial] = ()) -> None:
        """Go on while there is a reason to."""
        for _ in range(0, effort.searching, BATCH):
            if self._is_settled or not (self._doubtful or self._missed(others)):
                return
            self.aim(sandbox, BATCH)

    def aim(self, sandbox: Sandbox, worlds: int) -> None:
        if self._space is None:
            self._space = CaseSpace(sandbox.game, self.old, self.skill, self.changed.clues)
            self._try(sandbox, self._space.starts(self.seed)[:2])
        for _ in range(0, round(worlds * sandbox.game.effort), BATCH):
            if not self._is_settled:
                self._try(sandbox, [self._next_case(self._space) for _ in range(BATCH)])

    def verdict(self, others: Sequence[Trial] = ()) -> Comparison:
        part = instrument(self.skill, self.new.library[self.skill].code)
        evidence = branch_coverage(part, self.new_hits), self._worlds
        if self.counterexample:
            return Comparison(self.skill, "different", *evidence, self.counterexample)
        missed = self._missed(others)
        reason = self._doubt
        if not self._agreed and self._cut_off:
            reason = f"no run came to an end: it {ending(self._cut_off)}"
        elif missed:
            reason = f"no world reached the changed code: {_list_lines(missed)}"
        if reason:
            return Comparison(self.skill, "inconclusive", *evidence, None, reason, missed)
        return Comparison(self.skill, "equivalent", *evidence)

    @property
    def _is_settled(self) -> bool:
        return self._stuck or self.counterexample is not None

    def _missed(self, others: Sequence[Trial]) -> tuple[tuple[str, str, int], ...]:
        old_hits = self.old_hits.union(*(other.old_hits for other in others))
        new_hits = self.new_hits.union(*(other.new_hits for other in others))
        sides = zip(("old", "new"), self.changed.missed(old_hits, new_hits), strict=True)
        places = ((side, s.part.entry.name, s.node.line) for side, sites in sides for s in sites)
        return tuple(dict.fromkeys(places))

    def _next_case(self, space: CaseSpace) -> Case:
        random = self._random
        aimed = self._doubtful or self._at_the_change
        parent = pick(aimed if aimed and random.random() < 0.7 else self._telling, random)
        return space.vary(parent, random, self.changed.clues if random.random() < 0.3 else None)

    def _try(self, sandbox: Sandbox, cases: list[Case]) -> None:
        if not self._is_settled:
            self._judge(sandbox, sandbox.probe(self.old, self.skill, cases))

    def _judge(self, sandbox: Sandbox, olds: list[Outcome]) -> None:
        news = sandbox.probe(self.new, self.skill, [outcome.case for outcome in olds])
        for old, new in zip(olds, news, strict=False):
            self._worlds += 1
            if found := self._difference(sandbox, old, new):
                self.new_hits |= new.hits
                self.counterexample = self._shrunk(sandbox, old.case, found, new.status == "limit")
                return
            self._note(old, new)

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
            return Difference(min(len(old.steps), len(new.steps)) + 1, ending(old), ending(new))
        return difference(old, new, ignore_chat=self.ignore_chat)

    def _note(self, old: Outcome, new: Outcome) -> None:
        self._stuck |= old.killed or new.killed
        if not self._telling or not (old.hits <= self.old_hits and new.hits <= self.new_hits):
            self._telling.append(old)
            sites = ((self.changed.old, old), (self.changed.new, new))
            if any(site.hit in outcome.hits for side, outcome in sites for site in side):
                self._at_the_change.append(old)
        if not (ended(old) and ended(new)):
            # What ran before the cut-off may have had effects that were never seen.
            self._cut_off = new if ended(old) else old
            if old.unsupported != new.unsupported:
                self._doubt = f"in some worlds, one version {ending(self._cut_off)}"
            self._stuck |= self._worlds > 2 * BATCH and not self._agreed
            return
        self._agreed += 1
        self.old_hits |= old.hits
        self.new_hits |= new.hits
        if asks_otherwise(old, new):
            self._doubtful.append(old)
            self._doubt = "the versions ask the bot for different things, to no effect so far"

    def _shrunk(
        self, sandbox: Sandbox, case: Case, found: Difference, slow: bool
    ) -> Counterexample:
        def still_differs(smaller: Case) -> bool:
            nonlocal found
            old, new = (sandbox.probe(p, self.skill, [smaller])[0] for p in (self.old, self.new))
            there = difference(old, new, ignore_chat=self.ignore_chat)
            found = there or found
            return there is not None

        case = case if slow else shrink(case, still_differs)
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
