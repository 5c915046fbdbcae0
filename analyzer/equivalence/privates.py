"""Looks into the objects, arrays and closures that nothing outside the followed code has seen."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.equivalence.code import Step
from analyzer.equivalence.names import LibraryFunction
from analyzer.equivalence.states import VALUES, Frame, Private, Slot, State
from analyzer.equivalence.stretch import Callee
from analyzer.equivalence.values import (
    OBJECT,
    UNDEFINED,
    UnknownError,
    is_primitive,
    number,
)
from analyzer.hosts.types import Instance, alternatives

_LONGEST_ARRAY = 10_000
_INHERITED = """
    constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
"""


def callee_in(state: State, function: Slot) -> Callee | None:
    if isinstance(function, LibraryFunction):
        return Callee(function.function, function.entry, named=function)
    closure = state.private(function, "closure")
    return Callee.of(closure) if closure else None


def holds_no_callback(state: State, slot: Slot) -> bool:
    slot = state.current(slot)
    if isinstance(slot, VALUES):
        options = alternatives(slot.about.type)
        is_hosts = slot.about is not OBJECT and all(isinstance(o, Instance) for o in options)
        return is_hosts or is_primitive(slot)
    thing = state.private(slot, "record", "array", "instance")
    return thing is not None and (
        thing.kind == "instance" or all(holds_no_callback(state, part) for part in thing.parts)
    )


def plain_array(state: State, slot: Slot) -> Private | None:
    array = state.private(slot, "array")
    return array if array and not any(array.detail) else None


def unspread(
    state: State, step: Step, listed: Sequence[Slot]
) -> tuple[tuple[bool, ...], list[Slot]]:
    """Which of them are still spread, and the elements with known arrays opened."""
    spread: list[bool] = []
    elements: list[Slot] = []
    for is_spread, slot in zip(step.detail, listed, strict=True):
        array = plain_array(state, slot) if is_spread else None
        elements += array.parts if array else [slot]
        spread += array.detail if array else [is_spread]
    if len(elements) > _LONGEST_ARRAY:
        raise UnknownError("an array grows too long for a proof")
    return tuple(spread), elements


def own_member(state: State, owner: Slot, name: str) -> Slot | None:
    if array := plain_array(state, owner):
        members = {str(index): part for index, part in enumerate(array.parts)}
        return number(len(array.parts)) if name == "length" else members.get(name)
    record = state.private(owner, "record")
    if record is None or None in record.detail:
        return None
    missing = None if name in _INHERITED.split() or name.startswith("__") else UNDEFINED
    return dict(zip(record.detail, record.parts, strict=True)).get(name, missing)


def frame_for(state: State, callee: Callee, given: Sequence[Slot]) -> Frame:
    code = callee.code
    registers = dict(zip(code.captured, callee.cells, strict=True))
    registers.update(dict.fromkeys(code.parameters, UNDEFINED))
    registers.update(zip(code.parameters, given, strict=False))
    if code.rest is not None:
        rest = given[len(code.parameters) :]
        registers[code.rest] = state.allocate("array", (False,) * len(rest), rest)
    if code.arguments is not None:
        registers[code.arguments] = state.allocate("arguments", None, given)
    return Frame(code, 0, registers)
