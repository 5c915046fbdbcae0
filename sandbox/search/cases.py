"""Makes the cases of a search: a few to start with, then small changes to those that are kept."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random

from analyzer.program import Program
from analyzer.tree import Source
from sandbox.games import Game
from sandbox.link import running_entry
from sandbox.outcomes import Outcome
from sandbox.search.arguments import ArgumentSpace
from sandbox.search.clues import Clues, clues_in_code, clues_in_run
from sandbox.search.declared import furnished, is_furnished
from sandbox.search.faults import any_fault, faultable, is_realistic, with_fault
from sandbox.search.occasions import occasion_of
from sandbox.world import Case


class CaseSpace:
    def __init__(
        self, game: Game, program: Program, skill: str, hints: Clues | None = None
    ) -> None:
        """`hints` come before the clues in the skill's code and in all that it calls."""
        entry = program.skills[skill]
        home = entry.name
        names = dict.fromkeys([home, *program.callees(home), *program.dependencies([home])])
        # To a script, a module is a part of the host.
        names = {n: None for n in names if entry.is_module or not program.entries[n].is_module}
        self.occasion = occasion_of(program, entry)
        sources = [program.entries[name].source for name in names]
        own = clues_in_code(entry.main.walk()) if entry.is_module and entry.main else Clues()
        clues = sum(map(_clues_of, sources), (hints or Clues()) + own) + Clues(self.occasion.sights)
        runner = running_entry(program, skill)
        is_twin = runner is not entry and runner.main_name == entry.main_name
        signature = runner.name if is_twin and runner not in program.helpers else skill
        self.arguments = ArgumentSpace(program, signature, clues, game.worlds(program.host, clues))
        passed = Clues(words=tuple(_words(self.arguments.starts())))
        self.clues = passed + clues
        self._worlds = game.worlds(program.host, self.clues)
        self.host = program.host
        self.catches = any(source.of_type("try_statement") for source in sources)
        self._recent: dict[int, tuple[Outcome, Clues]] = {}

    def starts(self, seed: int) -> list[Case]:
        worlds = list(map(self.occasion.suited, self._worlds.starts(seed)))
        first, *others = self.arguments.starts()
        return [
            *(furnished(Case(world, first)) for world in worlds),
            *(furnished(Case(world, args)) for args in others for world in worlds[1:3]),
        ]

    def is_fair(self, case: Case) -> bool:
        """Whether a case's arguments are sensible, and a game could bring its world about."""
        is_guess = "callReturned" in case.world.details or not self.arguments.is_sensible(case.args)
        is_guess |= not self.occasion.holds_in(case.world)
        return not is_guess and is_furnished(case) and is_realistic(case, self.host)

    def vary(self, parent: Outcome, random: Random, hints: Clues | None = None) -> Case:
        """A small change to the parent's case. `hints` say what it should differ in."""
        recent = self.clues_in(parent)
        if hints:
            # Where the code builds its names or is passed them, only the run shows them.
            named = hints if random.random() < 0.6 else recent
            if "blockAt" in hints.words:
                named = replace(named, cells=recent.cells)
            recent = replace(named, gaps=hints.gaps, variables=hints.variables, bounds=hints.bounds)
        of_arguments = 0.5 if self.arguments.among(recent.variables) else 0.2
        of_faults = 0.0 if hints else 0.15 if self.catches else 0.04
        case = parent.case
        if '"[function]"' in json.dumps(parent.result) or "callReturned" in case.world.details:
            names = [*self._worlds.names("item")[:4], *list(case.world.inventory)[-4:]]
            passed = random.choice([[], *([name] for name in names), *([n, 3] for n in names[:1])])
            details = {**case.world.details, "callReturned": passed}
            case = replace(case, world=replace(case.world, details=details))
        for _ in range(random.choice((1, 1, 1, 2) if hints else (1, 1, 1, 2, 2, 3))):
            roll = random.random()
            if roll < of_faults and faultable(parent):
                case = with_fault(case, any_fault(parent, self.host, random))
            elif roll < of_faults + 0.1 and case.world.faults:
                case = replace(case, world=replace(case.world, faults=case.world.faults[:-1]))
            elif roll > 1 - of_arguments and self.arguments:
                case = replace(case, args=self.arguments.vary(case.args, recent, random))
            else:
                case = replace(case, world=self._worlds.vary(case.world, recent, random))
        return case

    def clues_in(self, outcome: Outcome) -> Clues:
        if id(outcome) not in self._recent:
            self._recent[id(outcome)] = outcome, clues_in_run(outcome, self.host)
        return self._recent[id(outcome)][1]


@lru_cache(maxsize=1024)
def _clues_of(source: Source) -> Clues:
    return clues_in_code(source.nodes)


def _words(values: Iterable[object]) -> Iterable[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | tuple | dict):
            yield from _words(value.values() if isinstance(value, dict) else value)
