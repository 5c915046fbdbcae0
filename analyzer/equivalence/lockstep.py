"""Runs two functions side by side on symbols, along every path, and matches their events.

Each pair of places is kept with what held at every visit. A visit that this already covers ends
the path, which is how loops, recursion and joining branches come to an end.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from analyzer.equivalence.code import Step
from analyzer.equivalence.machine import Event, Machine
from analyzer.equivalence.names import LibraryFunction, host_global
from analyzer.equivalence.privates import frame_for
from analyzer.equivalence.states import Knowledge, Slot, State, Widening, put_together, take_apart
from analyzer.equivalence.stretch import Callee, Stretch
from analyzer.equivalence.values import (
    OBJECT,
    Facts,
    Symbol,
    UnknownError,
    Value,
    not_understood,
)
from analyzer.nodes import is_async, parameters
from analyzer.program import Program

_MOST_EVENTS_AT_ONCE = 100
_Place = tuple[Hashable, Hashable, bool]
"""The layouts of both states, and whether the skill still runs alone."""


@dataclass(frozen=True)
class Versions:
    old: Program
    new: Program
    doubt_about: Callable[[LibraryFunction, LibraryFunction, bool], str]
    """Why two functions may differ, called alone or else beside other work.

    Empty if they cannot.
    """


class Lockstep:
    """Steps two versions together.

    With `follows_all`, even calls of shared functions are followed.
    """

    def __init__(self, versions: Versions, most_visits: int, *, follows_all: bool = False) -> None:
        self._versions, self._follows_all = versions, follows_all
        self._known: dict[_Place, Knowledge] = {}
        self._pending: dict[_Place, list[int]] = {}
        self._visits_left = most_visits

    def check(self, old: Callee, new: Callee, first: Sequence[Value], *, alone: bool) -> None:
        """Raises `UnknownError` unless they behave alike for all arguments after `first`."""
        self._visit(_called_with_anything((old, new), (State([]), State([])), first), {}, alone)
        while self._pending:
            # Earlier places first, so that paths have joined before the code after them is run.
            place = min(self._pending, key=self._pending.__getitem__)
            del self._pending[place]
            known, facts = self._known[place]
            values = iter(known)
            self._go_on([put_together(each, values) for each in place[:2]], facts, place[2])

    def _visit(self, states: Sequence[State], facts: Facts, alone: bool) -> None:
        self._visits_left -= 1
        if self._visits_left < 0:
            raise UnknownError("the code has too many paths for a proof")
        values: list[Value] = []
        place = take_apart(states[0], values), take_apart(states[1], values), alone
        seen = Knowledge(values, {value: facts[value] for value in values if value in facts})
        if place in self._known:
            widening = Widening(self._known[place], seen)
            if not widening.loses:
                return
            seen = widening.result
        self._known[place] = seen
        self._pending[place] = [frame.index for frame in states[0].frames]

    def _go_on(self, states: Sequence[State], facts: Facts, alone: bool) -> None:
        """Passes events up to the next branch, or the end of a loop's turn."""
        for _ in range(_MOST_EVENTS_AT_ONCE):
            symbols: dict[Hashable, Symbol] = {}
            old, new = (
                Machine(program, Stretch(state, symbols), facts, alone=alone)
                for program, state in zip(self._programs, states, strict=True)
            )
            event, operands = self._match_events(old, new)
            alone = _stays_alone(old, new)
            if event.what in ("return", "throw"):
                return
            if event.what == "branch":
                for side, is_truthy in enumerate((True, False)):
                    forked = [each.state.at(each.forks[side]) for each in (old, new)]
                    self._visit(forked, {**facts, operands[0]: is_truthy}, alone)
                return
            error, result = Symbol(), Symbol(event.result)
            if any(state.has_handler for state in states):
                self._visit([state.after_throwing(error) for state in states], facts, alone)
            old.finish_step(result)
            new.finish_step(result)
            if old.has_looped:
                break
        self._visit(states, facts, alone)

    @property
    def _programs(self) -> tuple[Program, Program]:
        return self._versions.old, self._versions.new

    def _match_events(self, old: Machine, new: Machine) -> tuple[Event, list[Value]]:
        machines, events = (old, new), self._next_events(old, new)
        given = [
            list(map(m.stretch.give_away, e.operands))
            for m, e in zip(machines, events, strict=True)
        ]
        callees = [event.callee for event in events if event.callee]
        for machine, callee in zip(machines, callees, strict=False):
            machine.hands_on(callee.entry, callee.function)
        if len(callees) == 2 and not self._is_shared(events, machines):
            # Two calls that cannot be followed are one event if the callees behave alike.
            for machine, event, callee in zip(machines, events, callees, strict=True):
                _check_bot(machine, event)
                machine.stretch.share(callee.cells, set())
            self._visit(_started(callees, [old.state, new.state], given), old.facts, False)
        elif events[0].what != events[1].what or given[0] != given[1]:
            raise _parting(old.state.step, new.state.step, is_timed=bool(callees) and not old.alone)
        self._match_stretches(old.stretch, new.stretch, old.facts, _stays_alone(old, new))
        return events[0], given[0]

    def _next_events(self, old: Machine, new: Machine) -> list[Event]:
        """Calls are followed until both versions stand at something else, or at a shared one."""
        machines, events = (old, new), [old.advance(), new.advance()]
        while not self._is_shared(events, machines):
            callees = {
                side: callee
                for side, event in enumerate(events)
                if (callee := event.callee) and machines[side].can_follow(callee)
            }
            if not callees:
                break
            # A function that only one version has may well begin with the other's call.
            side = min(callees, key=lambda n: _is_in(machines[1 - n].program, callees[n]))
            _check_bot(machines[side], events[side])
            events[side] = machines[side].follow(callees[side], events[side].operands)
        return events

    def _is_shared(self, events: Sequence[Event], machines: Sequence[Machine]) -> bool:
        old, new = (event.callee.named if event.callee else None for event in events)
        if old is None or new is None or old.name != new.name or self._follows_all:
            return False
        is_alone = all(each.alone and not each.overlap and each.is_awaited for each in machines)
        doubt = self._versions.doubt_about(old, new, is_alone)
        if doubt and _signature(old) == _signature(new):
            raise UnknownError(doubt)
        return not doubt

    def _match_stretches(self, old: Stretch, new: Stretch, facts: Facts, alone: bool) -> None:
        if old.done.keys() != new.done.keys():
            before, now = (
                next((step for read, step in a.done.items() if read not in b.done), a.state.step)
                for a, b in ((old, new), (new, old))
            )
            raise _parting(before, now)
        for symbol, function in old.functions.items():
            if doubt := self._versions.doubt_about(function, new.functions[symbol], False):
                raise UnknownError(doubt)
        for symbol, closure in old.closures.items():
            callees = closure, new.closures[symbol]
            self._visit(_called_with_anything(callees, (old.state, new.state)), facts, False)
        uncaught = State([], {}, old.error)
        for first, other in _first_failures(list(old.failures), list(new.failures)):
            failed = old.failures[first], new.failures[other]
            if any(failed):
                self._visit([state or uncaught for state in failed], facts, alone)


def _stays_alone(old: Machine, new: Machine) -> bool:
    """Work must not be left running by a function whose `await` was taken to cost no time."""
    alone = old.alone and not (old.overlap or new.overlap)
    if not alone and any(f.code.is_async for each in (old, new) for f in each.state.frames[1:]):
        raise UnknownError("code that may leave work running has moved to another async function")
    return alone


def _called_with_anything(
    callees: Sequence[Callee], around: Sequence[State], first: Sequence[Value] = ()
) -> list[State]:
    codes = [callee.code for callee in callees]
    if len({code.function.type == "arrow_function" for code in codes}) > 1:
        raise UnknownError("a function is an arrow in one version only")
    counts = {len(code.parameters) for code in codes}
    given = [*first, *(Symbol() for _ in range(max(counts) - len(first)))]
    states = _started(callees, around, [given, given])
    rest, everything = Symbol(OBJECT), Symbol(OBJECT)
    for code, state in zip(codes, states, strict=True):
        if code.rest is not None and len(counts) > 1:
            raise not_understood(code.function, "rest parameter")
        for register, value in ((code.rest, rest), (code.arguments, everything)):
            if register is not None:
                state.frames[0].registers[register] = value
    return states


def _started(
    callees: Sequence[Callee], around: Sequence[State], given: Sequence[Sequence[Slot]]
) -> list[State]:
    if is_async(callees[0].function) != is_async(callees[1].function):
        raise UnknownError("a function is async in one version only")
    states = [State([], dict(each.heap)) for each in around]
    for state, callee, arguments in zip(states, callees, given, strict=True):
        state.frames.append(frame_for(state, callee, arguments))
    return states


def _first_failures(old: list[Symbol], new: list[Symbol]) -> Iterator[tuple[Symbol, Symbol]]:
    """The reads at which each version may throw. If two were swapped, both may be about to."""
    yield from zip(old, old, strict=True)
    if old != new:
        place = {read: index for index, read in enumerate(new)}
        yield from ((a, b) for a, b in combinations(old, 2) if place[b] < place[a])


def _is_in(program: Program, callee: Callee) -> bool:
    return callee.named is not None and program.lookup(callee.named.name) is not None


def _signature(named: LibraryFunction) -> list[str]:
    return [each.node.text for each in parameters(named.function)]


def _check_bot(machine: Machine, call: Event) -> None:
    """Where the host supplies a missing bot, a call is followed only if it plainly passes it."""
    named = call.callee.named if call.callee else None
    if named and named.is_supplied and call.operands[:1] != [host_global(machine.program, "bot")]:
        raise not_understood(machine.step.node, "call without the bot")


def _parting(old: Step | None, new: Step | None, *, is_timed: bool = False) -> UnknownError:
    before, now = (
        f"`{' '.join(step.node.text.split())[:60]}` at line {step.node.line}" if step else "a throw"
        for step in (old, new)
    )
    timing = "; work that is not awaited may be running, so timing counts" * is_timed
    return UnknownError(f"the old version comes to {before}, and the new one to {now}{timing}")
