"""What each version asked for in calls that are not compared: reads, timers and other skills."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sandbox.outcomes import Outcome
from sandbox.search.clues import Clues, clues_in_questions

Question = tuple[str, list[Any]]


class Questions:
    """Two versions that give the same call different values, such as two search radii, may well
    differ in a world that was not found. One that only asks more, or less, raises no doubt."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[dict[Any, Question], dict[Any, Question]]]
        self._values = defaultdict(lambda: ({}, {}))
        self._uneven: set[str] = set()
        """The places to which, in some world, one version gave more values than the other."""

    def note(self, old: Outcome, new: Outcome) -> None:
        if old.questions == new.questions:
            return
        surplus = Counter[str]()
        for side, run in enumerate((old, new)):
            for question in run.questions:
                for place, value in _values(*question):
                    self._values[place][side].setdefault(value, question)
                    surplus[place] += 1 if side else -1
        self._uneven.update(place for place, count in surplus.items() if count)

    def unlike(self) -> list[Question]:
        """A call from each version, for the first place where they pass different values."""
        for place, (ours, theirs) in self._values.items():
            own = [
                [question for value, question in one.items() if value not in other]
                for one, other in ((ours, theirs), (theirs, ours))
            ]
            if all(own) or (any(own) and place not in self._uneven):
                return [
                    next(iter(questions or asked.values()))
                    for questions, asked in zip(own, (ours, theirs), strict=True)
                ]
        return []

    def clues(self) -> Clues:
        clues = clues_in_questions(self.unlike())
        return replace(clues, levels=clues.numbers)


def _values(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _values(f"{place}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _values(place, item)
    elif isinstance(value, int | float):
        yield f"{place} number", math.floor(value)
    elif isinstance(value, str) and not value.startswith("["):
        yield f"{place} text", value
