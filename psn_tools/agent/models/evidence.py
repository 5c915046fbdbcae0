"""Tells the judge what a run changed in the world."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from math import dist

from psn_tools.text.wording import describe_counts
from sandbox.deeds import Cell, Deeds
from sandbox.world import Position

_MOST_BOXES = 24
_MOST_POINTS = 12

_Box = tuple[range, ...]


def evidence(deeds: Deeds) -> str:
    return "\n".join([*_blocks(deeds), *_switches(deeds), *_others(deeds), _way(deeds)])


def _blocks(deeds: Deeds) -> Iterator[str]:
    for verb in ("placed", "dug"):
        if blocks := deeds.blocks(verb):
            yield f"{verb.capitalize()}: {describe_counts(deeds.tally(verb))}. Where:"
            yield from _places(blocks)
        else:
            yield f"{verb.capitalize()}: nothing"


def _others(deeds: Deeds) -> Iterator[str]:
    titles = ("Killed", "Put into containers", "Taken from containers")
    tallies = deeds.tally("killed"), deeds.tally("stored"), deeds.tally("taken")
    for title, tally in zip(titles, tallies, strict=True):
        yield f"{title}: {describe_counts(tally) or 'nothing'}"


def _switches(deeds: Deeds) -> Iterator[str]:
    last = {deed.position: deed.name for deed in deeds.log if deed.verb == "switched"}
    yield "Opened, shut or switched" + (", and left so:" if last else ": nothing")
    yield from _places({cell: name for cell, name in last.items() if cell})


def _places(blocks: Mapping[Cell, str]) -> Iterator[str]:
    """The blocks as filled boxes, the largest first, so that a wall takes one line."""
    cells: dict[str, set[Cell]] = defaultdict(set)
    for cell, name in blocks.items():
        cells[name].add(cell)
    boxes = [(name, box) for name in cells for box in _boxes(cells[name])]
    boxes.sort(key=lambda each: -len(each[1][0]) * len(each[1][1]) * len(each[1][2]))
    for name, box in boxes[:_MOST_BOXES]:
        spans = (f"{r[0]}..{r[-1]}" if len(r) > 1 else str(r[0]) for r in box)
        yield "  {} at x {}, y {}, z {}".format(name, *spans)
    if len(boxes) > _MOST_BOXES:
        yield f"  and {len(boxes) - _MOST_BOXES} smaller groups"


def _boxes(cells: set[Cell]) -> Iterator[_Box]:
    for corner in sorted(cells):
        if corner not in cells:
            continue
        box = [range(start, start + 1) for start in corner]
        for axis in (0, 2, 1):
            while cells.issuperset(product(*box[:axis], [box[axis].stop], *box[axis + 1 :])):
                box[axis] = range(box[axis].start, box[axis].stop + 1)
        cells.difference_update(product(*box))
        yield tuple(box)


def _way(deeds: Deeds) -> str:
    moved = deeds.movement()
    if not moved["walked"]:
        return "Walked: nowhere"
    points = " → ".join("({:.0f}, {:.0f}, {:.0f})".format(*p) for p in _turns(deeds.way))
    return f"Walked: at least {moved['walked']:g} blocks, ending {moved['away']:g} away: {points}"


def _turns(way: Sequence[Position]) -> list[tuple[float, ...]]:
    """The points, less those that make the smallest detours."""
    points = [cell for cell, _ in groupby(tuple(part // 1 for part in point) for point in way)]
    points = [*points[: -1 : max(1, len(points) // 200)], points[-1]]

    def detour(index: int) -> float:
        before, here, after = points[index - 1 : index + 2]
        return dist(before, here) + dist(here, after) - dist(before, after)

    while len(points) > _MOST_POINTS:
        del points[min(range(1, len(points) - 1), key=detour)]
    return points
