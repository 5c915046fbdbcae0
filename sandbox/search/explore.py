"""Coverage-guided search: keeps the cases that reach something new, and varies those."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from analyzer.program import Program
from sandbox.instrument import Hit
from sandbox.link import link
from sandbox.outcomes import Outcome
from sandbox.sandbox import Sandbox
from sandbox.search.cases import CaseSpace
from sandbox.search.coverage import Site, branch_coverage, own_sites
from sandbox.search.faults import faultable, realistic_faults, with_fault
from sandbox.search.goals import Goal, boundaries, goals_for
from sandbox.search.guide import Guide, pick
from sandbox.world import Case

BATCH = 12
THOROUGH = 1000
"""The most worlds for one skill when testing is the whole job."""
FUEL_OF_A_WORLD = 4000
"""The fuel of an ordinary run. One that takes more counts as several against a budget."""


@dataclass
class Exploration:
    skill: str
    sites: Sequence[Site]
    """The probes of the skill's own code."""
    space: CaseSpace
    kept: list[Outcome] = field(default_factory=list)
    """The runs that reached something new, or ended in a new way."""
    hits: set[Hit] = field(default_factory=set)
    fair_hits: set[Hit] = field(default_factory=set)
    """The probes hit in fair cases."""
    statuses: Counter[str] = field(default_factory=Counter)
    succeeds: bool = False
    """Whether the skill returned in a world with no injected fault, from meaningful arguments."""
    killed: bool = False
    _seen: set[Hashable] = field(default_factory=set)

    @property
    def worlds(self) -> int:
        return self.statuses.total()

    @property
    def coverage(self) -> float:
        return branch_coverage(self.sites, self.hits)

    def add(self, outcome: Outcome) -> bool:
        """Records a run, and gives whether it was kept."""
        self.statuses[outcome.status] += 1
        self.killed |= outcome.killed
        error, case = outcome.error, outcome.case
        is_fair, is_unaided = self.space.is_fair(case), not case.world.faults
        if outcome.status == "ok" and is_unaided and not self.space.arguments.is_odd(case.args):
            self.succeeds = True
        place = error and (error.name, error.skill, error.line)
        # An unfair case may fail anywhere, which says little.
        ending = (outcome.status, outcome.unsupported, *((place, is_unaided) if is_fair else ()))
        if outcome.hits <= (self.fair_hits if is_fair else self.hits) and ending in self._seen:
            return False
        self._seen.add(ending)
        self.hits |= outcome.hits
        if is_fair:
            self.fair_hits |= outcome.hits
        self.kept.append(outcome)
        return True


def explore(
    sandbox: Sandbox, program: Program, skill: str, seed: int = 0, worlds: int = THOROUGH
) -> Exploration:
    """Searches up to about this many worlds. The result is cached: do not change it."""
    passed = [program.library[name].code for name in _callers_that_matter(program, skill)]
    key = ("explore", program.host, skill, link(program, skill).key, *passed, seed, worlds)
    budget = round(worlds * sandbox.game.effort)
    return sandbox.remember(key, lambda: _Search(sandbox, program, skill, seed, budget).run())


def _callers_that_matter(program: Program, skill: str) -> Sequence[str]:
    """The callers from which a search takes the skill's arguments."""
    entry = program.skills[skill]
    return program.callers(entry.name) if len(entry.parameters) > 1 else ()


class _Search:
    def __init__(
        self, sandbox: Sandbox, program: Program, skill: str, seed: int, budget: int
    ) -> None:
        self.sandbox, self.program, self.seed, self.budget = sandbox, program, seed, budget
        space = CaseSpace(sandbox.game, program, skill)
        self.found = Exploration(skill, own_sites(program, skill), space)
        self.random = Random(seed)
        self.guide = Guide(space, self.random)
        self.faulty: list[Case] = []
        """Kept cases with one call made to fail, still to be tried."""
        self.faulted: set[tuple[str, int]] = set()
        self.branches: list[Goal] = []
        self.bounds: list[Goal] = []

    def run(self) -> Exploration:
        found, spent, last_find = self.found, 0.0, 0.0
        cases = found.space.starts(self.seed)
        while True:
            outcomes = self.sandbox.probe(self.program, found.skill, cases)
            spent += cost(outcomes)
            if kept := [outcome for outcome in outcomes if found.add(outcome)]:
                last_find = spent
                self.learn(kept)
            never_ends = found.statuses["limit"] > BATCH + found.worlds // 2
            if found.killed or never_ends or not found.sites or spent >= self.budget:
                return found
            cases = list(self.aimed_cases())
            patience = self.budget // (25 if found.succeeds else 4)
            if not cases and spent - last_find >= max(BATCH, patience):
                return found
            parents = (pick(found.kept, self.random) for _ in range(BATCH - len(cases)))
            cases += (found.space.vary(parent, self.random) for parent in parents)

    def learn(self, kept: list[Outcome]) -> None:
        found, space = self.found, self.found.space
        self.branches = goals_for((site for site in found.sites if site.is_branch), found.hits)
        self.bounds = goals_for(boundaries(found.sites), found.hits)
        for outcome in kept:
            for site in faultable(outcome) if space.is_fair(outcome.case) else ():
                if site.entry == found.skill and site[:2] not in self.faulted:
                    self.faulted.add(site[:2])
                    faults = realistic_faults(site, space.host, catches=space.catches)
                    self.faulty += (with_fault(outcome.case, fault) for fault in faults)

    def aimed_cases(self) -> Iterator[Case]:
        """Cases aimed at untried code.

        They are fewer than a batch, to leave room for random ones.
        """
        guide, kept = self.guide, self.found.kept
        yield from self.faulty[:3]
        del self.faulty[:3]
        yield from guide.toward(guide.open_goals(self.branches, 4 + self.budget // 16), kept, 6)
        yield from guide.toward(guide.open_goals(self.bounds, 2 + self.budget // 100), kept, 2)


def cost(outcomes: Sequence[Outcome]) -> float:
    """What these runs cost, counted in ordinary worlds."""
    return sum(max(1.0, outcome.fuel / FUEL_OF_A_WORLD) for outcome in outcomes)
