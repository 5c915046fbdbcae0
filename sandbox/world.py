"""Where a run starts, as plain data that can be stored, shrunk and replayed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Position = tuple[float, float, float]
MOST_OF_ONE_THING = 2304
"""What 36 slots hold."""


@dataclass(frozen=True)
class PlacedBlock:
    """A block at an exact place. In Minecraft it may also be a mob."""

    name: str
    position: tuple[int, int, int]
    contents: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Fault:
    """A failure injected into a primitive, a skill, or a method of the bot such as `bot.equip`."""

    call: str
    kind: Literal["throw", "stall", "nothing", "missing"] = "throw"
    """`stall` throws only after 400 s. `nothing` makes the call do nothing and find nothing.
    `missing` makes a skill's own check for a part of the host fail, such as `if (bot.entity)` or
    `typeof mineBlock === "function"`."""
    nth: int | None = None
    """Which call fails, from 1. None stands for all of them."""
    message: str | None = None
    """The message of the error that is thrown."""


@dataclass(frozen=True)
class WorldChange:
    """Something that happens to the world while a skill runs. Each number is the new value."""

    after: int = 1
    """How many of the skill's actions that take time have ended by then."""
    delay: int = 0
    """How many milliseconds after that the change happens."""
    inventory: Mapping[str, int] = field(default_factory=dict)
    vitals: Mapping[str, float] = field(default_factory=dict)
    nearby: Mapping[str, int] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class World:
    seed: int = 0
    inventory: Mapping[str, int] = field(default_factory=dict)
    equipment: Mapping[str, str] = field(default_factory=dict)
    """Items by Mineflayer's destination: `hand`, `off-hand`, `head`, `torso`, `legs`, `feet`."""
    vitals: Mapping[str, float] = field(default_factory=dict)
    """Levels such as `health` and `food`. One that is left out is full."""
    position: Position | None = None
    """Where the bot stands. None is the surface at the origin."""
    terrain: Literal["natural", "calm", "flat"] = "natural"
    """`calm` is `natural` without bad luck: the ground is level, and no monster comes for the bot.
    `flat` is calm too, and has no trees, ores, water or mobs of its own."""
    nearby: Mapping[str, int] = field(default_factory=dict)
    """Blocks and mobs to put in sight of the start."""
    distant: Mapping[str, int] = field(default_factory=dict)
    """Blocks and mobs that are out of sight until the bot explores, in any direction."""
    absent: tuple[str, ...] = ()
    """Blocks and mobs that the terrain leaves out."""
    blocks: tuple[PlacedBlock, ...] = ()
    faults: tuple[Fault, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    """JSON that only one game understands."""
    changes: tuple[WorldChange, ...] = ()


LISTED = {"blocks": PlacedBlock, "faults": Fault, "changes": WorldChange}
"""The parts of a world that list records, with the class of each."""


@dataclass(frozen=True)
class Case:
    """One way to run a skill: a world, and the JSON arguments that follow `bot`."""

    world: World = field(default_factory=World)
    args: tuple[Any, ...] = ()


def world_to_json(world: World) -> dict[str, Any]:
    return vars(world) | {key: list(map(vars, getattr(world, key))) for key in LISTED}


def world_from_json(value: Mapping[str, Any]) -> World:
    """A world from trusted JSON, with defaults for what is left out. Check users' files first."""
    position = value.get("position")
    blocks = (
        PlacedBlock(block["name"], tuple(block["position"]), block.get("contents", {}))
        for block in value.get("blocks", ())
    )
    parts: dict[str, Any] = {
        "position": position and tuple(position),
        "absent": tuple(value.get("absent", ())),
        "blocks": tuple(blocks),
        "faults": tuple(Fault(**fault) for fault in value.get("faults", ())),
        "changes": tuple(WorldChange(**change) for change in value.get("changes", ())),
    }
    return World(**{**value, **parts})
