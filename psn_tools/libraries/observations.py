"""Turns what Voyager observed of a real game into a world that starts from there."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from analyzer.errors import PsnError
from sandbox.world import MOST_OF_ONE_THING, PlacedBlock, World

_EQUIPMENT = ("head", "torso", "legs", "feet", "hand", "off-hand")
_TICKS = {
    "sunrise": 0,
    "day": 1000,
    "noon": 6000,
    "sunset": 12000,
    "night": 13000,
    "midnight": 18000,
}
_CHEST_PLACE = re.compile(r"\((-?\d{1,9}), (-?\d{1,9}), (-?\d{1,9})\)")
_VIEW = 11.5
"""The radius that holds the box in which Voyager lists blocks."""
_MOB_VIEW = 32
_SEA_LEVEL = 63
_COVER = 6
"""The least depth at which a bot sees nothing of the surface."""
_OF_THE_SURFACE = re.compile(r"grass_block|podzol|mycelium|snow|cactus|dead_bush|.*_leaves")
_OVERWORLD = {"stone", "deepslate", "dirt", "grass_block", "sand", "water"}
_OTHER_DIMENSIONS = re.compile(r"netherrack|end_stone|(crimson|warped)_nylium")


Start = World | Mapping[str, Any] | Sequence[Any]
"""A world or its JSON, an observation of Voyager's, or its list of events."""


def is_observation(value: object) -> bool:
    """Whether JSON is Voyager's list of events, or one observation, rather than a world."""
    return isinstance(value, list | tuple) or (isinstance(value, Mapping) and "status" in value)


def observed_world(
    observation: Mapping[str, Any] | Sequence[Any], seed: int = 0, source: str = "the observation"
) -> World:
    """The world of one observation, or of the last in a list of Voyager's events.

    What the observation does not show is filled in from the seed when the world is run. Its
    terrain is calm, so that one run shows what the code does and not what luck does.
    """
    from psn_tools.libraries.observation_schema import checked_observation  # It loads pydantic.

    seen = checked_observation(_latest(observation, source), source)
    status = seen.status
    if any(count > MOST_OF_ONE_THING for count in seen.inventory.values()):
        raise PsnError(f"{source}: an inventory holds at most {MOST_OF_ONE_THING} of an item")
    # A bot that was observed dead respawns before its next step.
    vitals = status.model_dump(include={"health", "food", "saturation"}, exclude_none=True)
    if any(map(_OTHER_DIMENSIONS.fullmatch, seen.voxels)) and not _OVERWORLD & set(seen.voxels):
        raise PsnError(f"{source}: the bot is not in the overworld, and the sandbox has no other")
    sights = {"biome": status.biome, "blocks": seen.voxels, "passed": seen.passed}
    x, y, z = status.position.x, math.floor(status.position.y + 0.5), status.position.z
    return World(
        seed,
        seen.inventory,
        {place: item for place, item in zip(_EQUIPMENT, status.equipment, strict=False) if item},
        vitals if status.health != 0 else {},
        (x, y, z),
        terrain="calm",
        blocks=_chests(seen.chests, source),
        details={
            "timeOfDay": _ticks(status.time_of_day, source),
            "ground": _ground(y, seen.voxels),
            "surveyed": {"x": x, "y": y, "z": z, "radius": _VIEW, "mobs": _MOB_VIEW},
            "seen": {**sights, "mobs": status.entities},
        },
    )


def _latest(observation: object, source: str) -> object:
    """The last observation in Voyager's events, which are pairs of a name and an observation."""
    match observation:
        case Mapping():
            return observation
        case [str(), Mapping() as last] | [*_, [str(), Mapping() as last]]:
            return last
    raise PsnError(
        f"{source}: a world is a JSON object, and Voyager's events are a list that ends with"
        ' ["observe", {…}]'
    )


def _ground(y: int, blocks: Sequence[str]) -> int:
    """The height of the surface above, or under, a bot that sees these blocks."""
    is_in_the_open = y >= _SEA_LEVEL - 1 and "stone" not in blocks
    if is_in_the_open or any(map(_OF_THE_SURFACE.fullmatch, blocks)):
        return y
    return max(y + _COVER, _SEA_LEVEL + 1)


def _ticks(time: str | int, source: str) -> int:
    if isinstance(time, str) and time not in _TICKS:
        raise PsnError(f"{source}: status.timeOfDay is one of {', '.join(_TICKS)}, not {time!r}")
    return _TICKS[time] if isinstance(time, str) else time


def _chests(seen: Mapping[str, Mapping[str, int] | str], source: str) -> tuple[PlacedBlock, ...]:
    """The chests that Voyager saw. An unopened one is taken for empty; an `Invalid` one is gone."""
    chests = []
    for place, contents in seen.items():
        if not (match := _CHEST_PLACE.fullmatch(place)):
            raise PsnError(f"{source}: nearbyChests has the key {place!r}, not one like (1, 64, 2)")
        if contents != "Invalid":
            x, y, z = map(int, match.groups())
            held = {} if isinstance(contents, str) else contents
            chests.append(PlacedBlock("chest", (x, y, z), held))
    return tuple(chests)
