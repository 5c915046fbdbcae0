"""What one version does between two events: reads, and objects that it gives away.

None of that changes anything, so the order within a stretch matters only to what is thrown.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from analyzer.entries import Entry
from analyzer.equivalence.code import Code, Step
from analyzer.equivalence.lowering import lower
from analyzer.equivalence.names import LibraryFunction
from analyzer.equivalence.states import VALUES, Address, Private, Slot, State, Unset
from analyzer.equivalence.values import (
    ANYTHING,
    OBJECT,
    Constant,
    Symbol,
    Term,
    Value,
    string,
)
from analyzer.hosts.types import Declaration
from analyzer.tree import Node


@dataclass(frozen=True)
class Callee:
    function: Node
    entry: Entry
    cells: Sequence[Slot] = ()
    named: LibraryFunction | None = None

    @classmethod
    def of(cls, closure: Private) -> Callee:
        function, entry = closure.detail
        return cls(function, entry, closure.parts)

    @property
    def code(self) -> Code:
        return lower(self.function, self.entry)


@dataclass
class Stretch:
    state: State
    symbols: dict[Hashable, Symbol]
    """Both versions share it, so that the same read gives the same symbol."""
    done: dict[Symbol, Step | None] = field(default_factory=dict)
    failures: dict[Symbol, State | None] = field(default_factory=dict)
    """For each read in order, the state if it throws. None if nothing catches that."""
    closures: dict[Symbol, Callee] = field(default_factory=dict)
    functions: dict[Symbol, LibraryFunction] = field(default_factory=dict)
    _counts: Counter[Hashable] = field(default_factory=Counter)

    @property
    def error(self) -> Symbol:
        return self.symbols.setdefault("error", Symbol())

    def read(
        self,
        what: Hashable,
        operands: Sequence[Slot],
        about: Declaration,
        *,
        is_steady: bool = False,
    ) -> Symbol:
        """A steady read gives the very same value when it is repeated."""
        key = (what, *map(self.give_away, operands))
        if is_steady and self._counts[key]:
            return self.symbols[key, 1]
        result = self._note(key, about)
        is_caught = self.state.has_handler
        self.failures[result] = self.state.after_throwing(self.error) if is_caught else None
        return result

    def give_away(self, slot: Slot) -> Value:
        """The value by which code that is not followed knows it from now on."""
        slot = self.state.current(slot)
        if isinstance(slot, VALUES):
            return slot
        if isinstance(slot, Unset):
            return Constant("unset", "")
        if isinstance(slot, LibraryFunction):
            name = string(f"{slot.entry.name} {slot.name} {slot.is_supplied}")
            self.functions[self._note(name)] = slot
            return Term("function", (name,), OBJECT)
        return self._publish(slot)

    def share(self, cells: Sequence[Slot], seen: set[Slot]) -> None:
        """Prepares the variables of a closure that may run at any time.

        One that can no longer change keeps its value, and any other becomes a symbol.
        """
        for slot in cells:
            cell = self.state.private(slot)
            if cell is None or slot in seen:
                continue
            seen.add(slot)
            (content,) = cell.parts
            helper = self.state.private(content, "closure")
            if cell.detail == "variable" or content is Unset.UNSET:
                self.give_away(slot)
            elif helper and cell.detail == "only called":
                self.share(helper.parts, seen)
            elif isinstance(content, Address):
                self.give_away(content)

    def _publish(self, address: Address) -> Symbol:
        thing = self.state.private(address)
        assert thing is not None
        if thing.kind == "closure":
            symbol = self.state.heap[address.number] = self._note("closure", OBJECT)
            self.closures[symbol] = Callee.of(thing)
            self.share(thing.parts, set())
            return symbol
        # The symbol comes before the parts, which may lead back to it.
        constants = (each for each in thing.parts if isinstance(each, Constant))
        layout = None if thing.kind == "cell" else thing.detail
        about = layout if thing.kind == "instance" else OBJECT
        symbol = self._note((thing.kind, layout, *constants), about or ANYTHING)
        self.state.heap[address.number] = symbol
        self._note(("holds", symbol, *map(self.give_away, thing.parts)))
        return symbol

    def _note(self, what: Hashable, about: Declaration = ANYTHING) -> Symbol:
        """Doing the same again gives another symbol, as it may give another object."""
        self._counts[what] += 1
        symbol = self.symbols.setdefault((what, self._counts[what]), Symbol(about))
        self.done[symbol] = self.state.step
        return symbol
