"""Chains backward from a goal, through the skills whose effects meet it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from analyzer.library import Library
from psn_tools.agent.concepts.conditions import ACCUMULATING, Condition, Effect
from psn_tools.agent.concepts.contracts import Contract, Step, Value
from sandbox.jobs.goals import Kind, levels_of
from sandbox.runs import State

_MOST_EXPANSIONS = 400
_MOST_REPEATS = 16


@dataclass
class Chain:
    """A plan in the making, with the state that it is expected to lead to."""

    start: State
    steps: list[Step] = field(default_factory=list)
    missing: list[Condition] = field(default_factory=list)
    """What no skill brings about, by how much is lacking."""
    changes: Counter[tuple[Kind, str]] = field(default_factory=Counter)
    reserved: Counter[tuple[Kind, str]] = field(default_factory=Counter)
    """Items that a later step needs. They may serve as tools, but may not be used up."""

    def copy(self) -> Chain:
        parts = (self.steps.copy(), self.missing.copy(), self.changes.copy(), self.reserved.copy())
        return Chain(self.start, *parts)

    def level(self, kind: Kind, name: str, *, spare: bool) -> int:
        level = int(levels_of(self.start, kind).get(name, 0)) + self.changes[kind, name]
        return level - self.reserved[kind, name] if spare else level

    def lack(self, need: Condition, *, spare: bool) -> int:
        return need.count - sum(self.level(need.kind, name, spare=spare) for name in need.names)

    def reserve(self, need: Condition) -> Counter[tuple[Kind, str]]:
        taken: Counter[tuple[Kind, str]] = Counter()
        for name in need.names if need.kind == "inventory" else ():
            spare = max(0, self.level(need.kind, name, spare=True))
            taken[need.kind, name] = min(need.count - taken.total(), spare)
        self.reserved.update(taken)
        return taken


@dataclass(frozen=True)
class _Option:
    skill: str
    effect: Effect
    name: str
    """The name of the thing to make."""

    def circles_back_to(self, other: _Option) -> bool:
        makes_the_same = (self.effect.kind, self.name) == (other.effect.kind, other.name)
        return makes_the_same or self.skill == other.skill


class Planner:
    def __init__(
        self, library: Library, contracts: Mapping[str, Contract], beta: float, random: Random
    ) -> None:
        self._library = library
        self._contracts = contracts
        self._beta = beta
        self._random = random
        self._expansions = 0

    def plan(self, goal: Sequence[Condition], state: State) -> Chain:
        chain, self._expansions = Chain(state), 0
        for condition in goal:
            chain = self._achieve(condition, chain, (), spare=True)
            chain.reserve(condition)
        return chain

    def _achieve(
        self, need: Condition, chain: Chain, above: tuple[_Option, ...], *, spare: bool
    ) -> Chain:
        """Extend the chain by the first skill drawn that leaves nothing missing, else the first."""
        if (lack := chain.lack(need, spare=spare)) <= 0:
            return chain
        wanted = Condition(need.names, lack if need.kind in ACCUMULATING else need.count, need.kind)
        tried: list[Chain] = []
        for option in self._drawn(wanted, above):
            if tried and self._expansions > _MOST_EXPANSIONS:
                break
            tried.append(self._use(option, wanted, chain.copy(), above))
            if len(tried[-1].missing) == len(chain.missing):
                return tried[-1]
        if tried:
            return tried[0]
        chain.missing.append(wanted)
        chain.changes[need.kind, need.names[0]] += lack
        return chain

    def _use(
        self, option: _Option, wanted: Condition, chain: Chain, above: tuple[_Option, ...]
    ) -> Chain:
        self._expansions += 1
        contract, effect = self._contracts[option.skill], option.effect
        batches = math.ceil(wanted.count / effect.count) if effect.kind in ACCUMULATING else 1
        if not contract.amount:
            batches = min(batches, _MOST_REPEATS)
        used_up: Counter[tuple[Kind, str]] = Counter()
        # Tools come first, as making one may use up the materials.
        for need in sorted(contract.preconditions, key=lambda each: each.consumed):
            need = replace(need, count=need.count * batches) if need.consumed else need
            chain = self._achieve(need, chain, (*above, option), spare=need.consumed)
            if need.consumed:
                used_up += chain.reserve(need)
        chain.reserved.subtract(used_up)
        chain.changes.subtract(used_up)
        for step in _steps(option, contract, batches):
            chain.steps.append(step)
            for promise in contract.promises(step.args):
                name = option.name if option.name in promise.names else promise.names[0]
                chain.changes[promise.kind, name] += promise.count
        return chain

    def _options(self, wanted: Condition) -> Iterator[_Option]:
        for skill in self._library.skills:
            effects = self._contracts.get(skill, Contract()).effects
            made = ((e, name) for e in effects if (name := what_it_makes(e, wanted)))
            if first := next(made, None):
                yield _Option(skill, *first)

    def _drawn(self, wanted: Condition, above: tuple[_Option, ...]) -> Iterator[_Option]:
        """The skills that could serve, drawn by a Boltzmann distribution over V, without
        replacement. Of several things that would do, the first is preferred."""
        options = [o for o in self._options(wanted) if not any(map(o.circles_back_to, above))]
        for name in wanted.names:
            left = [option for option in options if option.name == name]
            while left:
                values = [self._beta * self._library[option.skill].value for option in left]
                weights = [math.exp(value - max(values)) for value in values]
                (index,) = self._random.choices(range(len(left)), weights)
                yield left.pop(index)


def what_it_makes(effect: Effect, wanted: Condition) -> str | None:
    """The name by which the effect meets the condition, if it is sure to."""
    if effect.kind != wanted.kind or (effect.kind == "vital" and effect.count < wanted.count):
        return None
    if effect.parameter:
        return next((n for n in wanted.names if n in effect.names or not effect.names), None)
    return effect.names[0] if set(effect.names) <= set(wanted.names) else None


def _steps(option: _Option, contract: Contract, batches: int) -> list[Step]:
    given: dict[str, Value] = {}
    if option.effect.parameter:
        given[option.effect.parameter] = option.name
    if contract.amount:
        given[contract.amount] = batches * contract.batch
    return [Step(option.skill, contract.arguments(given))] * (1 if contract.amount else batches)


def step_towards(skill: str, contract: Contract, wanted: Condition) -> list[Step]:
    """The calls of one skill that make up for what is lacking, whatever it needs for that."""
    for effect in contract.effects:
        if name := what_it_makes(effect, wanted):
            batches = math.ceil(wanted.count / effect.count) if contract.amount else 1
            return _steps(_Option(skill, effect, name), contract, batches)
    return [Step(skill)]
