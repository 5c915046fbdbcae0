"""Where one version stands in a run, and how states that meet at the same place become one."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from analyzer.equivalence.code import ERROR, Code, Step
from analyzer.equivalence.names import LibraryFunction
from analyzer.equivalence.values import (
    ANYTHING,
    PRIMITIVE,
    Constant,
    Facts,
    Symbol,
    Term,
    Value,
    is_primitive,
    truth,
)
from analyzer.hosts.types import Declaration

VALUES = (Constant, Symbol, Term)


class Unset(Enum):
    UNSET = "a variable in its dead zone"


@dataclass(frozen=True, slots=True)
class Address:
    number: int


Slot: TypeAlias = Value | Address | LibraryFunction | Unset


class Private(NamedTuple):
    """An object, array, closure or cell that nothing outside the followed code has seen yet."""

    kind: str
    detail: Any
    parts: tuple[Slot, ...]


@dataclass(slots=True)
class Frame:
    code: Code
    index: int
    registers: dict[int, Slot]

    def copy(self) -> Frame:
        return Frame(self.code, self.index, dict(self.registers))


@dataclass(slots=True)
class State:
    frames: list[Frame]
    heap: dict[int, Private | Symbol] = field(default_factory=dict)
    """What has been given away is only a symbol from then on."""
    thrown: Slot | None = None
    """What has left the last frame."""

    @property
    def step(self) -> Step | None:
        """The one that is being taken."""
        return self.frames[-1].code.steps[self.frames[-1].index] if self.frames else None

    @property
    def has_handler(self) -> bool:
        return any(frame.code.steps[frame.index].handler for frame in self.frames)

    def current(self, slot: Slot) -> Slot:
        found = self.heap[slot.number] if isinstance(slot, Address) else None
        return found if isinstance(found, Symbol) else slot

    def private(self, slot: Slot, *kinds: str) -> Private | None:
        found = self.heap[slot.number] if isinstance(slot, Address) else None
        return found if isinstance(found, Private) and (not kinds or found.kind in kinds) else None

    def allocate(self, kind: str, detail: object, parts: Sequence[Slot]) -> Address:
        self.heap[len(self.heap)] = Private(kind, detail, tuple(parts))
        return Address(len(self.heap) - 1)

    def at(self, index: int) -> State:
        """The same state, with the innermost function at another step."""
        top = self.frames[-1]
        return State([*self.frames[:-1], Frame(top.code, index, top.registers)], self.heap)

    def after_throwing(self, error: Slot) -> State:
        frames = list(self.frames)
        while frames and frames[-1].code.steps[frames[-1].index].handler is None:
            frames.pop()
        if not frames:
            return State([], dict(self.heap), error)
        frames = [frame.copy() for frame in frames]
        handler = frames[-1].code.steps[frames[-1].index].handler
        assert handler is not None
        frames[-1].index, frames[-1].registers[ERROR] = handler.index, error
        return State(frames, dict(self.heap))


def take_apart(state: State, values: list[Value]) -> Hashable:
    """The state's layout, without what is no longer needed. Its values are added to the list."""
    numbers: dict[Address, Address] = {}
    privates: list[Any] = []

    def place(slot: Slot) -> Slot | None:
        slot = state.current(slot)
        if isinstance(slot, VALUES):
            values.append(slot)
            return None
        if isinstance(slot, Address) and slot not in numbers:
            numbers[slot] = Address(len(numbers))
            privates.append(state.heap[slot.number])
        return numbers[slot] if isinstance(slot, Address) else slot

    def frame_layout(frame: Frame) -> Hashable:
        code, index, registers = frame.code, frame.index, frame.registers
        live = code.live[index] if frame is state.frames[-1] else code.kept_past(index, code.live)
        needed = sorted(register for register in registers if live >> register & 1)
        return code, index, tuple([(each, place(registers[each])) for each in needed])

    frames = tuple(map(frame_layout, state.frames))
    thrown = () if state.thrown is None else (place(state.thrown),)
    # The list grows as it is read, until it holds all that can be reached.
    heap = [(each.kind, each.detail, tuple(map(place, each.parts))) for each in privates]
    return frames, thrown, tuple(heap)


def put_together(layout: Any, values: Iterator[Value]) -> State:
    def fill(slot: Slot | None) -> Slot:
        return next(values) if slot is None else slot

    state = State([Frame(c, i, {r: fill(slot) for r, slot in slots}) for c, i, slots in layout[0]])
    state.thrown = next(map(fill, layout[1]), None)
    for kind, detail, parts in layout[2]:
        state.allocate(kind, detail, list(map(fill, parts)))
    return state


class Knowledge(NamedTuple):
    """The values of both versions at some place, and which of them are known to be truthy."""

    values: Sequence[Value]
    facts: Facts


class Widening:
    """What holds of two visits to a place. Values stay equal only if they were equal in both."""

    def __init__(self, known: Knowledge, seen: Knowledge) -> None:
        self._symbols: dict[tuple[Value, Value], Value] = {}
        self._stands_for: dict[Symbol, Value] = {}
        self.loses = False
        """Whether `known` did not yet cover `seen`."""
        values = list(map(self._common, known.values, seen.values))
        facts: dict[Value, bool] = {}
        for value, before, now in zip(values, known.values, seen.values, strict=True):
            was = truth(before, known.facts)
            if was is not None and was == truth(now, seen.facts):
                facts[value] = was
            self.loses |= was is not None and value not in facts
        self.result = Knowledge(values, facts)

    def _common(self, before: Value, now: Value) -> Value:
        if isinstance(before, Term) and isinstance(now, Term) and _are_alike(before, now):
            parts = tuple(map(self._common, before.operands, now.operands))
            return Term(before.operator, parts, before.about)
        if isinstance(before, Symbol):
            self.loses |= self._stands_for.setdefault(before, now) != now
        if before == now:
            return before
        if (before, now) not in self._symbols:
            about = _common_type(before, now)
            self.loses |= not isinstance(before, Symbol) or about != before.about
            self._symbols[before, now] = Symbol(about)
        return self._symbols[before, now]


def _are_alike(one: Term, other: Term) -> bool:
    """The terms for a host's values are made of its names, which are not to be widened."""
    is_operator = one.about is PRIMITIVE or one.operator == "default"
    is_same = (one.operator, len(one.operands)) == (other.operator, len(other.operands))
    return one == other or (is_same and is_operator)


def _common_type(one: Value, other: Value) -> Declaration:
    if one.about == other.about:
        return one.about
    return PRIMITIVE if is_primitive(one) and is_primitive(other) else ANYTHING
