"""What the planner knows of a skill: its parameters, preconditions and effects."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from psn_tools.agent.concepts.conditions import ACCUMULATING, Condition, Effect, Precondition
from sandbox.jobs.goals import GoalKind, Kind
from sandbox.jobs.judging import Job
from sandbox.jobs.supplies import STATIONS
from sandbox.runs import Call

Value = bool | int | float | str | None


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Value = None


@dataclass(frozen=True)
class Step:
    """A call of a skill, with the arguments that follow `bot`."""

    skill: str
    args: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return f"{self.skill}({', '.join(['bot', *map(json.dumps, self.args)])})"


@dataclass(frozen=True)
class Contract:
    """What a skill needs and gives, per batch. Without an `amount`, a call makes one batch."""

    parameters: tuple[Parameter, ...] = ()
    """The parameters that follow `bot`."""
    amount: str | None = None
    """The parameter that says how much to make."""
    batch: int = 1
    """How much of the amount one batch is."""
    preconditions: tuple[Precondition, ...] = ()
    effects: tuple[Effect, ...] = ()

    def arguments(self, given: Mapping[str, Value]) -> tuple[Value, ...]:
        """The arguments in order, up to the last one given. Defaults fill the gaps before it."""
        count = max((i + 1 for i, p in enumerate(self.parameters) if p.name in given), default=0)
        return tuple(given.get(p.name, p.default) for p in self.parameters[:count])

    def needs(self, args: Sequence[Any]) -> list[Condition]:
        batches = self.batches(args)
        return [
            Condition(p.names, p.count * (batches if p.consumed else 1), p.kind)
            for p in self.preconditions
        ]

    def promises(self, args: Sequence[Any]) -> Iterator[Condition]:
        """The effects of a call with these arguments."""
        for effect in self.effects:
            times = self.batches(args) if effect.kind in ACCUMULATING else 1
            named = self._value(effect.parameter, args)
            names = (named,) if isinstance(named, str) else effect.names
            if names:
                yield Condition(names, effect.count * times, effect.kind)

    def unmet_needs(self, call: Call) -> list[Condition]:
        needs = filter(_shows_in_traces, self.needs(call.args))
        return [need for need in needs if not need.holds(call.before)]

    def broken_promises(self, call: Call) -> list[Condition]:
        promises = filter(_shows_in_traces, self.promises(call.args))
        return [promise for promise in promises if not _kept(promise, call)]

    def kept_by(self, call: Call) -> bool:
        return call.error is None and not self.broken_promises(call)

    def batches(self, args: Sequence[Any]) -> int:
        amount = self._value(self.amount, args)
        return max(0, math.ceil(amount / self.batch)) if isinstance(amount, int | float) else 1

    def _value(self, parameter: str | None, args: Sequence[Any]) -> Any:
        for index, each in enumerate(self.parameters):
            if each.name == parameter:
                return args[index] if index < len(args) else each.default
        return None


def contract_of(job: Job) -> Contract:
    """The contract that a skill's verdict shows. What grows in the wild is not listed as a need."""
    promised = {
        name for goal in (job.promise.readings if job.promise else ()) for name in goal.names
    }
    gives = [gift for gift in job.gives if promised & set(gift.names)] or job.gives[:1]
    kinds: dict[GoalKind, Kind] = {"gained": "inventory", "equipment": "equipment"}
    effects = tuple(Effect(g.names, g.count, kinds[g.kind]) for g in gives if g.kind in kinds)
    needs = (
        Precondition(need.names, need.count, "inventory", need.names[0] in job.uses_up)
        if need.kind == "inventory"
        else Precondition(need.names, need.count, "nearby")
        for need in job.needs
        if need.kind == "inventory" or need.names[0] in STATIONS
    )
    return Contract(preconditions=tuple(needs), effects=effects) if effects else Contract()


def made_sound(contract: Contract, parameters: tuple[Parameter, ...]) -> Contract:
    """A model's contract, cut down to what the real parameters and arithmetic allow.

    Deeds are left out: a skill that places 20 blocks does not do every task that needs 20.
    """
    names = {parameter.name for parameter in parameters}
    effects = (e if e.parameter in names else replace(e, parameter=None) for e in contract.effects)
    stated = [e for e in effects if not e.is_about_deeds]
    needs = [p for p in contract.preconditions if not p.is_about_deeds]
    return Contract(
        parameters,
        contract.amount if contract.amount in names else None,
        max(1, contract.batch),
        tuple(p for p in needs if p.names and p.count > 0),
        tuple(e for e in stated if (e.names or e.parameter) and e.count > 0),
    )


def _shows_in_traces(condition: Condition) -> bool:
    return condition.kind != "nearby"


def _kept(promise: Condition, call: Call) -> bool:
    """Whether a call kept a promise. One that finds its work done, and does nothing, has."""
    acted = any(each.kind == "primitive" for each in call.walk())
    start = promise.level(call.before) if promise.kind in ACCUMULATING and acted else 0
    return promise.level(call.after) - start >= promise.count
