"""Worlds as JSON: checked when users write them, and brief when we do."""

from __future__ import annotations

import json
from dataclasses import fields
from typing import Any

from analyzer.errors import PsnError
from psn_tools.libraries.observations import Start, is_observation, observed_world
from psn_tools.text.validation import describe_invalid
from sandbox.world import LISTED, MOST_OF_ONE_THING, World, world_to_json

FORMAT_VERSION = 1
MOST_LISTED = 200_000


def as_world(start: Start, seed: int = 0) -> World:
    """A start as a world. `seed` is for one that has none of its own."""
    if isinstance(start, World):
        return start
    if isinstance(start, dict) and not is_observation(start):
        return checked_world(world_json({"seed": seed, **start}, "world"), "world")
    return observed_world(start, seed)


def world_json(value: Any, source: str, seed: int = 0) -> dict[str, Any]:
    """A world's JSON, checked. Voyager's events become the world that `seed` fills in."""
    if is_observation(value):
        value = world_to_json(observed_world(value, seed, source))
    if not isinstance(value, dict):
        raise PsnError(f"{source}: a world is a JSON object")
    if (version := value.pop("format", FORMAT_VERSION)) != FORMAT_VERSION:
        raise PsnError(f"{source}: world format {version!r}; this psn reads only {FORMAT_VERSION}")
    checked_world(value, source)
    return value


def checked_world(value: dict[str, Any], source: str) -> World:
    from pydantic import TypeAdapter, ValidationError

    _refuse_unknown_keys(value, World, f"{source}: a world")
    for key in LISTED:
        if isinstance(value.get(key), list) and (size := len(value[key])) > MOST_LISTED:
            raise PsnError(f"{source}: a world has at most {MOST_LISTED:,} {key}, not {size:,}")
    try:
        world = TypeAdapter(World).validate_json(json.dumps(value), strict=True)
    except ValidationError as error:
        raise PsnError(f"{source}: {describe_invalid(error)}") from None
    for key, kind in LISTED.items():
        for part in value.get(key, ()):
            _refuse_unknown_keys(part, kind, f"{source}: each of the {key}")
    if any(min(c.after, c.delay, *c.vitals.values()) < 0 for c in world.changes):
        raise PsnError(f"{source}: `after`, `delay` and the vitals of a change cannot be negative")
    tables = [world.inventory, world.nearby, world.distant, *(b.contents for b in world.blocks)]
    tables += (table for change in world.changes for table in (change.inventory, change.nearby))
    for name, count in (pair for table in tables for pair in table.items()):
        if not 0 <= count <= MOST_OF_ONE_THING:
            limits = f"from 0 to {MOST_OF_ONE_THING}"
            raise PsnError(f"{source}: the count of {name} must be {limits}, not {count}")
    return world


def _refuse_unknown_keys(value: dict[str, Any], kind: type, what: str) -> None:
    known = [field.name for field in fields(kind)]
    if unknown := [key for key in value if key not in known]:
        raise PsnError(f"{what} has no {unknown[0]!r}; it has {', '.join(known)}")


def brief_world(world: World) -> dict[str, Any]:
    """A world as JSON, without what is at its default."""
    default, full = world_to_json(World()), world_to_json(world)
    for key in LISTED:
        full[key] = [{k: v for k, v in part.items() if v not in (None, {})} for part in full[key]]
    return {key: value for key, value in full.items() if value != default[key]}
