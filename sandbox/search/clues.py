"""The names and thresholds that a skill cares about, from its code and from its runs."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analyzer.hosts.profile import Host
from analyzer.nodes import arguments, fragment_value, number_value
from analyzer.tree import Node
from sandbox.outcomes import Outcome
from sandbox.talk import talking_calls

_LARGEST_THRESHOLD = 2304
_FIRST_STEPS = 30


@dataclass(frozen=True)
class Clues:
    words: tuple[str, ...] = ()
    """Strings and the names of properties."""
    numbers: tuple[int, ...] = ()
    """The numbers that are whole and not negative."""
    points: tuple[tuple[int, int, int], ...] = ()
    """Three numbers given to a constructor."""
    item_ids: tuple[int, ...] = ()
    block_ids: tuple[int, ...] = ()
    gaps: tuple[int, ...] = ()
    """How far a run was from the bound of a comparison that the search wants to turn."""
    variables: tuple[str, ...] = ()
    """The variables that the comparison, or another condition, depends on."""
    bounds: tuple[int, ...] = ()
    """Numbers in which two versions differ."""
    cells: tuple[tuple[int, int, int], ...] = ()
    """Where a run looked at single blocks, in order."""
    texts: tuple[str, ...] = ()
    """The words that are strings, any of which may be a part of a name."""
    levels: tuple[float, ...] = ()
    """All numbers, with the large and the fractional ones."""

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __add__(self, other: Clues) -> Clues:
        both = zip(vars(self).values(), vars(other).values(), strict=True)
        return Clues(*(_unique([*ours, *theirs]) for ours, theirs in both))

    def __sub__(self, other: Clues) -> Clues:
        both = zip(vars(self).values(), map(set, vars(other).values()), strict=True)
        return Clues(*(_unique(v for v in ours if v not in theirs) for ours, theirs in both))


def clues_in_code(nodes: Iterable[Node]) -> Clues:
    words, numbers, points = [], [], []
    texts: list[str] = []
    for node in nodes:
        if node.type in ("string_fragment", "property_identifier"):
            words.append(fragment_value(node))
            texts += words[-1:] if node.type == "string_fragment" else ()
        elif node.type == "regex_pattern":
            words += (part.strip("^$()") for part in node.text.split("|"))
            texts += re.findall(r"\w+", node.text)
        elif node.type == "number":
            numbers.append(number_value(node))
        elif node.type == "new_expression":
            values = tuple(map(number_value, arguments(node)))
            if len(values) == 3 and all(isinstance(v, int) and abs(v) < 10**7 for v in values):
                points.append(values)
    return Clues(
        _unique(word for word in words if " " not in word),
        _thresholds(numbers),
        _unique(points),
        texts=_unique(text for text in texts if " " not in text),
        levels=_unique(number for number in numbers if number is not None and number < 10**7),
    )


def clues_in_run(outcome: Outcome, host: Host) -> Clues:
    """The clues in a run. They include names that the code builds or takes as arguments."""
    talk = talking_calls(host)
    steps = [json.loads(s.arguments) for s in outcome.steps[:_FIRST_STEPS] if s.name not in talk]
    words = _unique(value for value in _leaves(steps) if isinstance(value, str))
    gaps = _thresholds(outcome.gaps.values())
    return Clues(words, gaps) + clues_in_questions(outcome.questions)


def clues_in_questions(questions: Sequence[tuple[str, list[Any]]]) -> Clues:
    values = _leaves([args for _, args in questions])
    item_ids: list[Any] = []
    block_ids: list[Any] = []
    distances: list[Any] = []
    cells: list[Any] = []
    for name, args in questions:
        first = args[0] if args else None
        if isinstance(first, dict) and name == "bot.blockAt":
            cells += _cell(first)
        elif isinstance(first, dict):
            block_ids += _leaves(first.get("matching"))
            distances += first.get("maxDistance"), first.get("count")
        elif ".inventory." in name:
            item_ids.append(first)
    return Clues(
        words=_unique(v for v in values if isinstance(v, str)),
        numbers=_thresholds(distances),
        item_ids=_unique(v for v in item_ids if isinstance(v, int)),
        block_ids=_unique(v for v in block_ids if isinstance(v, int)),
        cells=_unique(cells),
    )


def _cell(point: dict[str, Any]) -> Iterator[tuple[int, ...]]:
    parts: list[Any] = [point.get(axis) for axis in "xyz"]
    if all(isinstance(part, int | float) for part in parts):
        yield tuple(map(math.floor, parts))


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _thresholds(values: Iterable[Any]) -> tuple[int, ...]:
    return _unique(v for v in values if type(v) is int and 0 <= v <= _LARGEST_THRESHOLD)


def _unique(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))
