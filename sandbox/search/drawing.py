"""Draws the cases of a comparison, and says which of them are fair."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Final

from analyzer.program import Program
from sandbox.games import Game
from sandbox.outcomes import Outcome
from sandbox.search.cases import CaseSpace
from sandbox.search.clues import Clues
from sandbox.search.faults import is_fault_of_an_action, with_fault
from sandbox.search.plausible import PlausibleArguments
from sandbox.world import Case, Fault

_HANDLES_FAILURE = frozenset({"catch", "finally", "then", "race", "allSettled"})
_FAULTS: Final = ("throw", "throw", "throw", "stall", "nothing")
_UNLOADED = tuple(
    Fault(f"bot.{read}", "nothing") for read in ("blockAt", "findBlock", "findBlocks")
)
"""Until its chunks arrive, a bot sees no block at all. No other fault of a read is fair."""


class Drawing:
    def __init__(self, game: Game, old: Program, skill: str, clues: Clues, seed: int) -> None:
        """Arguments are drawn for the old version, as its callers are the ones that exist."""
        self.space = CaseSpace(game, old, skill, clues)
        self.random = Random(seed)
        self._host = old.host
        self._variety = game.variety and game.variety(old.host, self.space.clues)
        relative = self._variety.relative if self._variety else lambda name, random: name
        self._arguments = PlausibleArguments(self.space.arguments, old.host, relative)
        handles = self.space.catches or not _HANDLES_FAILURE.isdisjoint(self.space.clues.words)
        self._share_of_faults = 0.3 if handles else 0.1

    def draw(self, parent: Outcome, focus: Clues) -> Case:
        """A fair case that differs from the parent's in several ways."""
        random, case = self.random, self.made_fair(parent.case)
        recent = self.space.clues_in(parent)
        if self._variety:
            texts = tuple(each for each in case.args if isinstance(each, str))
            clues = replace(focus or recent, cells=recent.cells) + Clues(texts=texts)
            world = self._variety.draw(case.world, clues, parent.actions, random)
        else:
            world = self.space.vary(parent, random).world
        details = {key: value for key, value in world.details.items() if key != "callTwice"}
        details |= {"callTwice": True} if random.random() < 0.1 else {}
        faults = case.world.faults if random.random() < 0.5 else ()
        case = replace(case, world=replace(world, details=details, faults=faults))
        if random.random() < 0.5:
            clues = focus if focus.numbers and random.random() < 0.5 else self.space.clues
            case = replace(case, args=self._arguments.draw(case.args, clues, random))
        if parent.called.get("bot.blockAt") and random.random() < 0.04:
            return replace(case, world=replace(case.world, faults=_UNLOADED))
        fault = self._fault(parent) if random.random() < self._share_of_faults else None
        return with_fault(case, fault) if fault else case

    def made_fair(self, case: Case) -> Case:
        faults = tuple(f for f in case.world.faults if is_fault_of_an_action(f, self._host))
        args = case.args
        if not self._arguments.allows(args):
            args = self._arguments.draw(args, self.space.clues, self.random)
        return Case(replace(case.world, faults=faults), args)

    def is_fair(self, old: Outcome, new: Outcome) -> bool:
        """Whether a game could bring the world about, and a caller could mean the arguments."""
        case = old.case
        of_reads = {f for f in case.world.faults if not is_fault_of_an_action(f, self._host)}
        if of_reads and not {*_unloaded(old), *_unloaded(new)} <= of_reads <= set(_UNLOADED):
            return False
        # An argument such as {"$block": "stone"} stands for nothing where there is no stone.
        pairs = zip(case.args, old.given, strict=False)
        if any(
            isinstance(asked, dict) and not isinstance(got, dict) and "$global" not in asked
            for asked, got in pairs
        ):
            return False
        is_sure = (
            self.space.arguments.is_sensible(case.args) and "callReturned" not in case.world.details
        )
        doubters = () if is_sure else (old, new) if self._arguments.is_guesswork else (old,)
        return self._arguments.allows(case.args) and not any(
            r.error and r.error.crash for r in doubters
        )

    def _fault(self, parent: Outcome) -> Fault | None:
        random, counts = self.random, Counter(step.name for step in parent.steps)
        faults = (
            Fault(
                call,
                random.choice(_FAULTS),
                random.choice((None, 1, count, random.randint(1, count))),
            )
            for call, count in counts.items()
        )
        possible = [fault for fault in faults if is_fault_of_an_action(fault, self._host)]
        return random.choice(possible) if possible else None


def _unloaded(run: Outcome) -> list[Fault]:
    return [fault for fault in _UNLOADED if fault.call in run.called]
