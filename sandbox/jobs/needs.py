"""Shrinks a world in which a skill delivers to the least that it needs, and lists what it gives."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from sandbox.jobs.goals import Goal, GoalKind, levels_in, used_up
from sandbox.jobs.supplies import PICKAXES
from sandbox.runs import Run
from sandbox.world import World

Delivers = Callable[[World], bool]
_GIVEN: tuple[GoalKind, ...] = ("gained", "placed", "killed", "stored", "eaten")


def least_world(world: World, run: Run, delivers: Delivers) -> World:
    """The least world in which the skill delivers, as `run` did. A held station is preferred."""
    used = used_up(run.trace) if run.trace else {}
    met = run.deeds.tally("dug") + run.deeds.tally("killed")
    for part in ("blocks", "vitals", "details", "distant", "equipment"):
        emptied: dict[str, Any] = {part: () if part == "blocks" else {}}
        world = _first([replace(world, **emptied)] * bool(getattr(world, part)), delivers) or world
    world = _first([replace(world, terrain="flat")], delivers) or world
    world = _least_table(world, "nearby", dict(met), delivers)
    world = _least_table(world, "inventory", dict(used), delivers)
    world = _first(_with_weaker_pickaxes(world), delivers) or world
    taken = run.deeds.tally("taken")
    blocks = (
        replace(b, contents={n: taken[n] for n in b.contents if taken[n]}) for b in world.blocks
    )
    return _first([replace(world, blocks=tuple(blocks))], delivers) or world


def needs_of(world: World) -> tuple[Goal, ...]:
    placed = [block.name for block in world.blocks]
    nearby = {**world.distant, **world.nearby, **{name: placed.count(name) for name in placed}}
    return (
        *(Goal((item,), count, "inventory") for item, count in world.inventory.items()),
        *(Goal((name,), count, "nearby") for name, count in nearby.items()),
    )


def gifts_of(run: Run, world: World) -> tuple[Goal, ...]:
    worn = set(levels_in(run, world, "equipment")) - set(world.equipment.values())
    in_hand = run.trace.after.equipment.get("hand") if run.trace else None
    deeds = [
        Goal((name,), int(count), kind)
        for kind in _GIVEN
        for name, count in levels_in(run, world, kind).items()
    ]
    # What is left in the hand after other work was only a tool for that.
    return (
        *deeds,
        *(Goal((n,), 1, "equipment") for n in sorted(worn) if n != in_hand or not deeds),
    )


def _least_table(world: World, part: str, used: dict[str, int], delivers: Delivers) -> World:
    """Shrinks one table of a world. `used` is the best guess of how many of each thing it takes."""
    table: dict[str, int] = dict(getattr(world, part))

    def having(counts: dict[str, int]) -> World:
        change: dict[str, Any] = {part: {name: n for name, n in counts.items() if n}}
        return replace(world, **change)

    def drop(names: list[str]) -> None:
        if delivers(having(table | dict.fromkeys(names, 0))):
            table.update(dict.fromkeys(names, 0))
        elif len(names) > 1:
            drop(names[: len(names) // 2])
            drop(names[len(names) // 2 :])

    drop([name for name in table if name not in used])
    for name in [name for name in table if name in used]:
        drop([name])
    for name in [name for name, count in table.items() if count > 1]:

        def suffices(count: int, name: str = name) -> bool:
            return delivers(having(table | {name: count}))

        guess = min(used.get(name, 1), table[name])
        if not suffices(guess):
            table[name] = bisect_left(range(table[name]), True, guess + 1, key=suffices)
        elif guess > 1 and suffices(guess - 1):
            table[name] = bisect_left(range(guess - 1), True, 1, key=suffices)
        else:
            table[name] = guess
    return having(table)


def _with_weaker_pickaxes(world: World) -> Iterator[World]:
    for held in filter(world.inventory.__contains__, PICKAXES):
        others = {name: n for name, n in world.inventory.items() if name != held}
        for weaker in PICKAXES[: PICKAXES.index(held)]:
            yield replace(world, inventory={**others, weaker: 1})


def _first(worlds: Iterable[World], delivers: Delivers) -> World | None:
    return next(filter(delivers, worlds), None)
