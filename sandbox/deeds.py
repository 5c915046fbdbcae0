"""What a call changed in the world, in the same terms for the simulated bot and the real one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from sandbox.world import Position

Verb = Literal["placed", "dug", "killed", "stored", "taken"]
Cell = tuple[int, int, int]
_OPPOSITE: dict[Verb, Verb] = {"stored": "taken", "taken": "stored"}


@dataclass(frozen=True)
class Deed:
    verb: Verb | Literal["switched"]
    name: str
    """The block, mob or item. A switched block has its new state too: `oak_door open=true`."""
    count: int = 1
    position: Cell | None = None


@dataclass(frozen=True)
class Deeds:
    """The changes that a call made. Its inventory and vitals are in the states around it."""

    log: tuple[Deed, ...] = ()
    """The deeds in order, with those that were undone later."""
    way: tuple[Position, ...] = ()
    """Where the bot stood whenever a call began or ended, without repeats."""

    def blocks(self, verb: Literal["placed", "dug"]) -> dict[Cell, str]:
        """The blocks that were placed and still stand, or that were there before and were dug."""
        placed: dict[Cell, str] = {}
        dug: dict[Cell, str] = {}
        for deed in self.log:
            if (cell := deed.position) is None:
                continue
            if deed.verb == "placed":
                placed[cell] = deed.name
            elif deed.verb == "dug" and placed.pop(cell, None) is None:
                dug.setdefault(cell, deed.name)
        return placed if verb == "placed" else dug

    def tally(self, verb: Verb) -> Counter[str]:
        """The net counts by name: an item that was stored and taken back counts for neither."""
        if verb == "placed" or verb == "dug":
            return Counter(self.blocks(verb).values())
        counts: Counter[str] = Counter()
        for deed in self.log:
            sign = (deed.verb == verb) - (deed.verb == _OPPOSITE.get(verb))
            counts[deed.name] += sign * deed.count
        return +counts

    def movement(self) -> dict[str, float]:
        """How far the bot walked, and where it ended as seen from its start, in blocks.

        `walked` joins the points by straight lines, so the true way is no shorter.
        """
        start, end = (self.way[0], self.way[-1]) if self.way else ((0, 0, 0), (0, 0, 0))
        east, up, south = (b - a for a, b in zip(start, end, strict=True))
        lengths = {
            "walked": sum(math.dist(*leg) for leg in pairwise(self.way)),
            "away": math.hypot(east, south),
            "north": -south,
            "south": south,
            "east": east,
            "west": -east,
            "up": up,
            "down": -up,
        }
        return {name: max(0, round(length)) for name, length in lengths.items()}


def joined(parts: Iterable[Deeds]) -> Deeds:
    """The deeds of several calls, one after the other."""
    parts = list(parts)
    log = tuple(deed for part in parts for deed in part.log)
    return Deeds(log, tuple(point for part in parts for point in part.way))
