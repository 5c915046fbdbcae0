"""Makes a case as small as it can be while it still shows the same thing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sandbox.world import Case, World, WorldChange

_MOST_TRIES = 150
_TABLES = ("inventory", "nearby", "distant", "equipment", "vitals", "details")
_NESTED_DETAILS = ("split", "wear", "states")
_LISTS = ("faults", "changes", "blocks", "absent")


def shrink(case: Case, still_shows: Callable[[Case], bool], tries: int = _MOST_TRIES) -> Case:
    refused: set[str] = set()
    while True:
        for step, smaller in _smaller(case):
            if step in refused:
                continue
            if (tries := tries - 1) < 0:
                return case
            if still_shows(smaller):
                case = smaller
                break
            refused.add(step)
        else:
            return case


def _smaller(case: Case) -> Iterator[tuple[str, Case]]:
    """Smaller cases, each with a name for its step, so that a failed step is not tried again."""
    for step, change in _world_changes(case.world):
        yield step, replace(case, world=replace(case.world, **change))
    if case.args:
        yield f"drop argument {len(case.args)}", replace(case, args=case.args[:-1])
    for place, value in enumerate(case.args):
        if type(value) is int and value > 1:
            args = (*case.args[:place], value // 2, *case.args[place + 1 :])
            yield f"halve argument {place} from {value}", replace(case, args=args)


def _world_changes(world: World) -> Iterator[tuple[str, dict[str, Any]]]:
    parts = [name for name in (*_LISTS, *_TABLES) if getattr(world, name)]
    for name in parts:
        yield f"clear {name}", {name: () if name in _LISTS else {}}
    if world.terrain != "flat":
        yield "flatten", {"terrain": "flat"}
    if world.position:
        yield "go to the origin", {"position": None}
    if world.seed:
        yield "first seed", {"seed": 0}
    for name in parts:
        part = getattr(world, name)
        for step, kept in _subsets(list(part)):
            smaller = {key: part[key] for key in kept} if name in _TABLES else tuple(kept)
            yield f"drop {step} from {name}", {name: smaller}
    yield from _inner_parts_dropped(world)
    for name in ("inventory", "nearby", "distant"):
        counts: Mapping[str, int] = getattr(world, name)
        for key, count in counts.items():
            for less in sorted({1, count // 2, count - 1} - {0, count}):
                yield f"{less} {key} in {name}", {name: {**counts, key: less}}


def _inner_parts_dropped(world: World) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, table in world.details.items():
        for step, kept in _subsets(list(table)) if key in _NESTED_DETAILS else ():
            details = {**world.details, key: {each: table[each] for each in kept}}
            yield f"drop {step} from {key}", {"details": details}
    for place, change in enumerate(world.changes):
        for step, less in _lesser_changes(change):
            changes = (*world.changes[:place], less, *world.changes[place + 1 :])
            yield f"drop {step} after {change.after}", {"changes": changes}


def _lesser_changes(change: WorldChange) -> Iterator[tuple[str, WorldChange]]:
    for name, table in vars(change).items():
        if isinstance(table, dict) and table:
            for step, kept in (("all", []), *_subsets(list(table))):
                less: dict[str, Any] = {name: {key: table[key] for key in kept}}
                yield f"{step} of {name}", replace(change, **less)


def _subsets(items: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """The items without a half, then without a quarter, and so on down to single items."""
    size = len(items) // 2
    while size:
        for start in range(0, len(items), size):
            yield repr(items[start : start + size]), items[:start] + items[start + size :]
        size //= 2
