"""Coverage-guided search: keeps the cases that reach something new, and varies those."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from analyzer.program import Program
from sandbox.instrument import Instrumented, instrument
from sandbox.link import link
from sandbox.outcomes import Hit, Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.cases import CaseSpace
from sandbox.search.coverage import branch_coverage
from sandbox.world import Case

BATCH = 12
THOROUGH = 1500
"""The most worlds for one skill when testing is the whole job."""


@dataclass
class Exploration:
    part: Instrumented
    """The skill's own entry."""
    space: CaseSpace
    kept: list[Outcome] = field(default_factory=list)
    """Each reached something that none before it did, or ended in a new way."""
    hits: set[Hit] = field(default_factory=set)
    statuses: Counter[str] = field(default_factory=Counter)
    killed: bool = False
    _seen: set[Hashable] = field(default_factory=set)

    @property
    def worlds(self) -> int:
        return self.statuses.total()

    @property
    def coverage(self) -> float:
        return branch_coverage(self.part, self.hits)

    def add(self, outcome: Outcome) -> bool:
        """Gives whether it was kept."""
        self.statuses[outcome.status] += 1
        self.killed |= outcome.killed
        error, case = outcome.error, outcome.case
        ending = (
            outcome.status,
            error and (error.name, error.skill, error.line),
            self.space.arguments.is_sensible(case.args),
            any(fault.kind == "throw" for fault in case.world.faults),
        )
        if outcome.hits <= self.hits and ending in self._seen:
            return False
        self._seen.add(ending)
        self.hits |= outcome.hits
        self.kept.append(outcome)
        return True


def explore(
    sandbox: Sandbox, program: Program, skill: str, seed: int = 0, worlds: int = THOROUGH
) -> Exploration:
    """Tries up to about so many worlds. The result is shared: do not change it."""
    passed = [program.library[name].code for name in _callers_that_matter(program, skill)]
    key = ("explore", program.host, link(program, skill).key, *passed, seed, worlds)
    budget = round(worlds * sandbox.game.effort)
    return sandbox.remember(key, lambda: _search(sandbox, program, skill, seed, budget))


def _callers_that_matter(program: Program, skill: str) -> Sequence[str]:
    """Arguments are taken from callers."""
    return program.callers(skill) if len(program.entries[skill].parameters) > 1 else ()


def _search(sandbox: Sandbox, program: Program, skill: str, seed: int, budget: int) -> Exploration:
    space = CaseSpace(sandbox.game, program, skill)
    found = Exploration(instrument(skill, program.library[skill].code), space)
    last_find = 0
    for cases in _batches(found, seed):
        for outcome in sandbox.probe(program, skill, cases):
            if found.add(outcome):
                last_find = found.worlds
        patience = budget // 3 if found.coverage < 1 else max(2 * BATCH, budget // 25)
        never_ends = found.statuses["limit"] > BATCH + found.worlds // 2
        if found.killed or never_ends or found.worlds >= min(budget, last_find + patience):
            break
    return found


def _batches(found: Exploration, seed: int) -> Iterator[list[Case]]:
    random = Random(seed)
    yield found.space.starts(seed)
    faulted, waiting = 0, list[Case]()
    while True:
        # Later finds lie deeper, so their faults are tried first.
        for outcome in found.kept[faulted:]:
            waiting += _untried(found, outcome, found.kept[:faulted])
            faulted += 1
        batch = [waiting.pop() for _ in range(min(len(waiting), BATCH // 2))]
        parents = (pick(found.kept, random) for _ in range(BATCH - len(batch)))
        yield batch + [found.space.vary(parent, random) for parent in parents]


def _untried(found: Exploration, outcome: Outcome, earlier: list[Outcome]) -> Iterable[Case]:
    """Failing a call tells nothing new where an earlier case made it as often, as deep."""
    most = {
        call: max((e.called.get(call, 0) for e in earlier), default=0) for call in outcome.called
    }
    is_deeper = any(hit not in earlier[-1].hits for hit in outcome.hits) if earlier else True
    for case in found.space.single_faults(outcome):
        call = case.world.faults[-1].call
        is_action = call != "bot.chat" and ".inventory." not in call
        if outcome.called[call] > most[call] or (is_deeper and is_action and len(earlier) < 40):
            yield case


def pick(outcomes: Sequence[Outcome], random: Random) -> Outcome:
    """Later ones are likelier, as they have been varied less."""
    return outcomes[max(random.randrange(len(outcomes)), random.randrange(len(outcomes)))]
