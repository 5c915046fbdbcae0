"""Values that depend on themselves, through a loop or recursion.

Every variable and result on such a circle is unknown. If each got what was known when the circle
closed, findings would depend on where it was entered, and so on which skill was linted first.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from analyzer.values.atoms import UNKNOWN, Value

NO_CIRCLE = sys.maxsize


class Table(dict[Any, Value]):
    """The values that are settled."""

    def __init__(self) -> None:
        self.unsettled: dict[Any, tuple[int, Value]] = {}
        """The values on a circle that is still open, each with its place in `Circles`."""


class Circles:
    """Tarjan's algorithm, run along with the evaluation."""

    def __init__(self) -> None:
        self._open: list[tuple[Table, object]] = []
        self.lowest = NO_CIRCLE
        """The first of the open places that the present evaluation has led back to."""
        self.depth = 0
        """How many variables and results are being worked out."""

    def remember(self, table: Table, key: object, compute: Callable[[], Value]) -> Value:
        if key in table.unsettled:
            return self.meet(table, key)
        place, outer, self.lowest = len(self._open), self.lowest, NO_CIRCLE
        self.hold(table, key, UNKNOWN)
        self.depth += 1
        found = compute()
        self.depth -= 1
        if self.lowest < place:
            self.lowest = min(outer, self.lowest)
            return UNKNOWN
        found = UNKNOWN if self.lowest == place else found
        self.lowest = outer
        while len(self._open) > place:
            home, settled = self._open.pop()
            home[settled] = home.unsettled.pop(settled)[1]
        table[key] = found
        return found

    def hold(self, table: Table, key: object, value: Value) -> None:
        """Keeps a value until its circle closes."""
        if key not in table.unsettled:
            table.unsettled[key] = len(self._open), value
            self._open.append((table, key))

    def meet(self, table: Table, key: object) -> Value:
        """A value that is held. Whatever asked for it is on the same circle."""
        place, value = table.unsettled[key]
        self.lowest = min(self.lowest, place)
        return value
