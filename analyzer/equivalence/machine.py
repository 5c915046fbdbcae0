"""Runs one version on symbols, up to the next event that the other version must match."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.equivalence import host
from analyzer.equivalence.code import Step
from analyzer.equivalence.folding import fold, is_text, string_call, string_member, text_of
from analyzer.equivalence.names import LibraryFunction, Variable, meaning
from analyzer.equivalence.overlap import may_promise, overlaps_in, reaches_overlap
from analyzer.equivalence.privates import (
    callee_in,
    frame_for,
    holds_no_callback,
    own_member,
    plain_array,
    unspread,
)
from analyzer.equivalence.states import VALUES, Address, Frame, Slot, Unset
from analyzer.equivalence.stretch import Callee, Stretch
from analyzer.equivalence.values import (
    ANYTHING,
    FALSE,
    PRIMITIVE,
    UNDEFINED,
    Constant,
    Facts,
    Term,
    Value,
    boolean,
    not_understood,
    string,
    truth,
)
from analyzer.hosts.types import Declaration
from analyzer.nodes import is_async
from analyzer.program import Program
from analyzer.tree import Node

_MOST_SILENT_STEPS = 20_000


@dataclass(frozen=True)
class Event:
    """Something that may change the world, a branch on a symbol, or the end of the function."""

    what: Hashable
    operands: Sequence[Slot]
    result: Declaration = ANYTHING
    callee: Callee | None = None
    """The function called, if the call could be followed."""


Outcome = Slot | Event | None
"""A step's result, or None if it has moved on by itself."""


class Machine:
    def __init__(self, program: Program, stretch: Stretch, facts: Facts, *, alone: bool) -> None:
        """`alone` says that no other work runs beside the skill."""
        self.program, self.stretch, self.facts, self.alone = program, stretch, facts, alone
        self.state = stretch.state
        self.overlap = False
        """A place was passed from which on other work may run."""
        self.has_looped = False
        self.forks = (0, 0)
        """Where the last branch goes on if its operand is truthy, and if it is not."""
        self._steps_left = _MOST_SILENT_STEPS

    @property
    def frame(self) -> Frame:
        return self.state.frames[-1]

    @property
    def step(self) -> Step:
        return self.frame.code.steps[self.frame.index]

    @property
    def is_awaited(self) -> bool:
        """Whether the call at which the machine stands is awaited."""
        return self.frame.code.steps[self.frame.index + 1].action in ("wait", "settle")

    def advance(self) -> Event:
        while self.state.thrown is None:
            self._steps_left -= 1
            if self._steps_left < 0:
                raise not_understood(self.step.node, "long computation")
            frame, step, current = self.frame, self.step, self.state.current
            if self.alone and step.node in overlaps_in(self.program, frame.code.entry):
                self.overlap = True
            sources = [current(frame.registers[each]) for each in step.sources]
            outcome = getattr(self, step.action)(step, *sources)
            if isinstance(outcome, Event):
                return outcome
            if outcome is not None:
                self.finish_step(outcome)
        return Event("throw", [self.state.thrown])

    def finish_step(self, result: Slot) -> None:
        frame = self.frame
        frame.registers[frame.code.steps[frame.index].target] = result
        frame.index += 1

    def can_follow(self, callee: Callee) -> bool:
        """An async function is part of its caller only if it is awaited, and nothing else runs."""
        is_recursive = any(frame.code.function is callee.function for frame in self.state.frames)
        return not is_recursive and (
            not is_async(callee.function) or (self.alone and self.is_awaited)
        )

    def follow(self, callee: Callee, given: Sequence[Slot]) -> Event:
        self.state.frames.append(frame_for(self.state, callee, given))
        return self.advance()

    def hands_on(self, entry: Entry, code: Node) -> None:
        """Notes code that may run without being followed."""
        if self.alone and reaches_overlap(self.program, entry, code):
            self.overlap = True

    # Steps that only move values and control.

    def constant(self, step: Step) -> Outcome:
        value: Constant = step.detail
        return value

    def unset(self, step: Step) -> Outcome:
        return Unset.UNSET

    def move(self, step: Step, value: Slot) -> Outcome:
        return value

    def copy(self, step: Step, value: Slot) -> Outcome:
        return Event("is in the dead zone", []) if value is Unset.UNSET else value

    def fail(self, step: Step) -> Outcome:
        return Event(step.detail, [])

    def jump(self, step: Step) -> None:
        self.has_looped |= step.detail.index <= self.frame.index
        self.frame.index = step.detail.index

    def branch(self, step: Step, test: Slot) -> Outcome:
        wanted, label = step.detail
        places = label.index, self.frame.index + 1
        while self._truth(test) is None and isinstance(test, Term) and test.operator == "!":
            test, wanted = test.operands[0], not wanted
        self.forks = places if wanted else places[::-1]
        if (known := self._truth(test)) is None:
            return Event("branch", [test])
        self.frame.index = self.forks[not known]
        return None

    def leave(self, step: Step, value: Slot) -> Outcome:
        if len(self.state.frames) == 1:
            return Event("return", [value])
        was_awaited = self.state.frames.pop().code.is_async
        self.finish_step(value)
        self.frame.index += was_awaited  # The caller's `await` is done with.
        return None

    def throw(self, step: Step, error: Slot) -> None:
        caught = self.state.after_throwing(error)
        self.state.frames, self.state.thrown = caught.frames, caught.thrown

    def wait(self, step: Step, value: Slot) -> Outcome:
        return value if self.alone and isinstance(value, Constant) else Event("wait", [value])

    def settle(self, step: Step, value: Slot) -> Outcome:
        """Outside a `try`, `return f()` is `return await f()` but for its timing."""
        waits = self.alone and may_promise(self.program, self.frame.code.entry, step.node)
        return self.wait(step, value) if waits else value

    # Variables.

    def cell(self, step: Step, content: Slot) -> Outcome:
        return self.state.allocate("cell", step.detail, [content])

    def load(self, step: Step, slot: Slot) -> Outcome:
        cell = self.state.private(slot)
        return self.copy(step, cell.parts[0]) if cell else Event("load", [slot])

    def store(self, step: Step, slot: Slot, value: Slot) -> Outcome:
        if not isinstance(slot, Address) or (cell := self.state.private(slot)) is None:
            return Event("store", [slot, value])
        self.state.heap[slot.number] = cell._replace(parts=(value,))
        return value

    def outer(self, step: Step) -> Outcome:
        found = meaning(self.program, self.frame.code.entry, step.node)
        if isinstance(found, LibraryFunction) and step.node.role != "function":
            self.hands_on(found.entry, found.function)
        return Event((found, step.detail), []) if isinstance(found, Variable) else found

    def assign_outer(self, step: Step, value: Slot) -> Outcome:
        return Event(("assign", meaning(self.program, self.frame.code.entry, step.node)), [value])

    # Objects and operators.

    def closure(self, step: Step, *cells: Slot) -> Outcome:
        self.hands_on(self.frame.code.entry, step.node)
        return self.state.allocate("closure", (step.node, self.frame.code.entry), cells)

    def record(self, step: Step, *values: Slot) -> Outcome:
        return self.state.allocate("record", step.detail, values)

    def pattern(self, step: Step) -> Outcome:
        return self.state.allocate("regular expression", step.node.text, [])

    def array(self, step: Step, *elements: Slot) -> Outcome:
        return self.state.allocate("array", *unspread(self.state, step, elements))

    def spread(self, step: Step, value: Slot) -> Outcome:
        array = plain_array(self.state, value)
        return self.state.allocate(*array) if array else Event("spread", [value])

    def unpack(self, step: Step, value: Slot) -> Outcome:
        array = plain_array(self.state, value)
        return self.state.allocate(*array) if array else Event(("unpack", step.detail), [value])

    def iterate(self, step: Step, value: Slot) -> Outcome:
        return Event(step.detail, [value])

    def get(self, step: Step, owner: Slot, key: Slot) -> Outcome:
        name = text_of(key) if isinstance(key, Constant) else None
        if name is not None and (own := own_member(self.state, owner, name)) is not None:
            return own
        self._refuse_to_look_into(step, owner)
        owner, key = self.stretch.give_away(owner), self.stretch.give_away(key)
        if name is not None and isinstance(owner, Constant) and owner.kind == "string":
            return string_member(owner, name)
        about = host.member_of(self.program.host, owner, key)
        constant = host.constant_member(self.program.host, owner, key)
        is_steady = host.is_steady(about)
        return constant or self.stretch.read("get", [owner, key], about, is_steady=is_steady)

    def put(self, step: Step, owner: Slot, key: Slot, *value: Slot) -> Outcome:
        owner, key = self.stretch.give_away(owner), self.stretch.give_away(key)
        if host.constant_member(self.program.host, owner, key):
            raise not_understood(step.node, "change to a constant of the host")
        return Event(step.action, [owner, key, *value])

    delete = put

    def operate(self, step: Step, *operands: Slot) -> Outcome:
        operator, first = step.detail, operands[0]
        if operator == "!" and (known := self._truth(first)) is not None:
            return boolean(not known)
        if operator == "typeof" and callee_in(self.state, first):
            return string("function")
        if not isinstance(first, VALUES) and operator == "default":
            return first
        is_test = operator == "nullish" or (operator == "===" and operands[1] == UNDEFINED)
        if is_test and self._truth(first):
            return FALSE
        self._refuse_to_look_into(step, *operands)
        values = list(map(self.stretch.give_away, operands))
        if operator == "+" and any(map(is_text, values)):
            return self._apply("join", [self._apply("added text", [each]) for each in values])
        return self._apply(operator, values)

    # Calls.

    def call(self, step: Step, function: Slot, receiver: Slot, *listed: Slot) -> Outcome:
        spread, given = unspread(self.state, step, listed)
        # As a method, a function that both versions share may see its object through `this`.
        is_plain = receiver == UNDEFINED or not isinstance(function, LibraryFunction)
        if is_plain and not any(spread) and (callee := callee_in(self.state, function)):
            return Event("follow", given, callee=callee)
        function = self._unfollowed(function)
        values = [each for each in given if isinstance(each, VALUES)]
        if len(values) == len(given) and not any(spread):
            module = host.loaded(self.program.host, function, values)
            owner = receiver if isinstance(receiver, Constant) else UNDEFINED
            if result := module or string_call(function, owner, values):
                return result
        return self._use(("call", spread), function, [receiver, *given], given)

    def construct(self, step: Step, function: Slot, *listed: Slot) -> Outcome:
        spread, given = unspread(self.state, step, listed)
        function = self.stretch.give_away(function)
        values = [each for each in given if isinstance(each, VALUES)]
        if len(values) == len(given) and host.builds_from_numbers(function, values):
            return self.state.allocate("instance", host.result_of(function), [function, *given])
        return self._use(("new", spread), function, given, given)

    def _use(
        self, how: Hashable, function: Value, operands: Sequence[Slot], given: Sequence[Slot]
    ) -> Outcome:
        about = host.result_of(function)
        if host.only_reads(function) and all(holds_no_callback(self.state, each) for each in given):
            return self.stretch.read(how, [function, *operands], about)
        return Event(how, [function, *operands], about)

    def _unfollowed(self, function: Slot) -> Value:
        if isinstance(function, LibraryFunction):
            self.hands_on(function.entry, function.function)
        return self.stretch.give_away(function)

    def _refuse_to_look_into(self, step: Step, *slots: Slot) -> None:
        """Functions that behave alike may differ in their names, lengths and text."""
        if any(callee_in(self.state, each) for each in slots):
            raise not_understood(step.node, "use of a function as an object")

    def _apply(self, operator: str, values: Sequence[Value]) -> Value:
        about = ANYTHING if operator == "own members" else PRIMITIVE
        return fold(operator, values) or self.stretch.read(operator, values, about)

    def _truth(self, slot: Slot) -> bool | None:
        return truth(slot, self.facts) if isinstance(slot, VALUES) else True
