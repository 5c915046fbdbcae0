"""The steps of a run: what each call in its trace was aimed at, by the host's roles."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from analyzer.hosts.profile import Host
from analyzer.hosts.types import Declaration, Slot, Verb
from sandbox.jobs.nouns import FISH
from sandbox.runs import Call, Run

_LONGEST_CALL = 120


@dataclass(frozen=True)
class Step:
    """A call of a primitive, or an action on the bot."""

    call: Call
    verb: Verb | None
    things: tuple[str, ...]
    """The items, blocks or mobs that it was given."""
    count: Any = None
    where: tuple[int, int, int] | None = None
    fuel: str | None = None

    @property
    def outline(self) -> tuple[object, ...]:
        """Equal for steps that ask for the same, wherever they do."""
        return self.call.name, self.things, self.count

    @property
    def complaint(self) -> str:
        """Why it failed. A primitive that only chats has said so."""
        if self.call.result is True:
            return ""
        return self.call.error.message if self.call.error else " ".join(self.call.chat[-1:])

    def __str__(self) -> str:
        shown = (each for each in self.call.args if isinstance(each, str | int | float))
        arguments = ", ".join(map(json.dumps, shown)) or ", ".join(self.things)
        return f"{self.call.name}({arguments[:_LONGEST_CALL]})"


def steps_in(run: Run, host: Host) -> list[Step]:
    return steps_of(run.trace, host) if run.trace else []


def steps_of(call: Call, host: Host) -> list[Step]:
    """Those at or below a call, without talk."""
    calls = ((each, _declaration(host, each.name)) for each in call.walk() if each.kind != "skill")
    return [
        _step(each, declared, host)
        for each, declared in calls
        if declared is None or declared.effect != "talks"
    ]


def aims(step: Step, host: Host) -> set[str]:
    """The items that a step is meant to bring, whether or not it did."""
    assert host.game is not None
    game, things = host.game, step.things
    if step.verb == "mines":
        return {*things, *(drop.item for name in things for drop in game.drops.get(name, ()))}
    if step.verb == "kills":
        return {drop.item for name in things for drop in game.mob_loot.get(name, ())}
    if step.verb == "smelts":
        return {game.smelting.get(name, name) for name in things}
    if step.verb == "fishes":
        return set(FISH)
    return set(things) if step.verb in ("crafts", "takes") else set()


def _step(call: Call, declared: Declaration | None, host: Host) -> Step:
    role = declared.role if declared else None
    if role is None:
        return Step(call, None, ())

    def given(slot: Slot | None) -> Any:
        # A trace leaves out the bot, which a primitive takes first.
        index = slot.index - (call.kind == "primitive") if slot else -1
        value = call.args[index] if 0 <= index < len(call.args) else None
        return value.get(slot.key) if slot and slot.key and isinstance(value, dict) else value

    things = tuple(dict.fromkeys(_names(given(role.thing), host)))
    fuel = next(_names(given(role.fuel), host), None)
    return Step(call, role.verb, things, given(role.count), _cell(given(role.where)), fuel)


def _names(value: Any, host: Host) -> Iterator[str]:
    """Of a name, an item's id, a recipe, a block or a mob, a table by name, or a list of those."""
    match value:
        case str():
            yield value
        case int():
            yield from _item_names(host).get(value, ())
        case {"name": str(name)} | {"result": {"id": int(name)}}:
            yield from _names(name, host)
        case dict() | list():
            yield from (name for each in value for name in _names(each, host))


def _cell(value: Any) -> tuple[int, int, int] | None:
    match value:
        case {"x": int(x) | float(x), "y": int(y) | float(y), "z": int(z) | float(z)}:
            return int(x // 1), int(y // 1), int(z // 1)
    return None


@cache
def _item_names(host: Host) -> dict[int, tuple[str]]:
    return {item.id: (name,) for name, item in (host.game.items if host.game else {}).items()}


@cache
def _declaration(host: Host, name: str) -> Declaration | None:
    """A trace calls an open chest or furnace `window`."""
    owner, _, member = name.partition(".")
    if owner == "window":
        return host.member("Furnace", member) or host.member("Chest", member)
    return host.declaration(name)
