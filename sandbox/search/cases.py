"""Makes the cases of a search: a few to start with, then small changes to the telling ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from random import Random

from analyzer.hosts.profile import Host
from analyzer.hosts.types import Basic, OneOf, PromiseOf, Type
from analyzer.program import Program
from analyzer.tree import Source
from sandbox.games import Game
from sandbox.outcomes import Outcome
from sandbox.search.arguments import ArgumentSpace
from sandbox.search.clues import Clues, clues_in_code, clues_in_run
from sandbox.world import Case, Fault

_SEARCHES = ("findBlock", "findBlocks", "nearestEntity", "recipesFor", "recipesAll")
_MOST_FAULTS = 3


class CaseSpace:
    def __init__(
        self, game: Game, program: Program, skill: str, hints: Clues | None = None
    ) -> None:
        """`hints` come before the clues in the skill's code and in all that it calls."""
        names = dict.fromkeys([skill, *program.callees(skill), *program.dependencies([skill])])
        sources = [program.entries[name].source for name in names]
        clues = sum(map(_clues_of, sources), hints or Clues())
        self.arguments = ArgumentSpace(program, skill, clues, game.worlds(program.host, clues))
        passed = Clues(words=tuple(_words(self.arguments.starts())))
        self._worlds = game.worlds(program.host, passed + clues)
        self._host = program.host
        self._catches = any(source.of_type("catch_clause") for source in sources)
        self._recent: dict[int, tuple[Outcome, Clues]] = {}

    def starts(self, seed: int) -> list[Case]:
        worlds = self._worlds.starts(seed)
        first, *others = self.arguments.starts()
        return [
            *(Case(world, first) for world in worlds),
            *(Case(world, args) for args in others for world in worlds[1:3]),
        ]

    def vary(self, parent: Outcome, random: Random, hints: Clues | None = None) -> Case:
        if id(parent) not in self._recent:
            self._recent[id(parent)] = parent, clues_in_run(parent)
        recent = hints or self._recent[id(parent)][1]
        world, args = parent.case.world, parent.case.args
        for _ in range(random.choice((1, 1, 1, 2, 2, 3))):
            roll = random.random()
            if roll < (0.3 if self._catches else 0.08) and parent.called:
                faults = (*world.faults[1 - _MOST_FAULTS :], self._fault(parent, random))
                world = replace(world, faults=faults[random.random() < 0.2 :])
            elif roll > 0.75 and self.arguments:
                args = self.arguments.vary(args, recent, random)
            else:
                world = self._worlds.vary(world, recent, random)
        return Case(world, args)

    def single_faults(self, parent: Outcome) -> list[Case]:
        """The same case, with each thing that it calls failing in each way."""
        world = parent.case.world
        faults = [Fault(call, "nothing") for call in parent.called if self._can_miss(call)]
        faults += (Fault(call, "throw") for call in parent.called if self._catches)
        fresh = (fault for fault in faults if fault not in world.faults)
        return [Case(replace(world, faults=(*world.faults, f)), parent.case.args) for f in fresh]

    def _fault(self, parent: Outcome, random: Random) -> Fault:
        call, times = random.choice(list(parent.called.items()))
        nth = random.choice([None, None, 1, times, random.randint(1, times)])
        return Fault(
            call, "nothing" if self._can_miss(call) and random.random() < 0.6 else "throw", nth
        )

    def _can_miss(self, call: str) -> bool:
        return call.rpartition(".")[2] in _SEARCHES or call in _may_give_nothing(self._host)


def is_realistic(case: Case, host: Host) -> bool:
    """Reading from the bot or chatting never throws in a game. Such faults only serve coverage."""
    thrown = (fault.call for fault in case.world.faults if fault.kind == "throw")
    return all(call in host.primitives or call.endswith(".goto") for call in thrown)


@lru_cache(maxsize=1024)
def _clues_of(source: Source) -> Clues:
    return clues_in_code(source.nodes)


@cache
def _may_give_nothing(host: Host) -> frozenset[str]:
    signatures = ((name, s) for name, each in host.primitives.items() for s in each.signatures)
    return frozenset(name for name, signature in signatures if _can_be_empty(signature.result))


def _can_be_empty(result: Type) -> bool:
    if isinstance(result, PromiseOf):
        return _can_be_empty(result.result)
    if isinstance(result, OneOf):
        return any(map(_can_be_empty, result.options))
    return isinstance(result, Basic) and result.kind != "string"


def _words(values: Iterable[object]) -> Iterable[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | tuple | dict):
            yield from _words(value.values() if isinstance(value, dict) else value)
