"""Where a run starts, as plain data that can be stored, shrunk and replayed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Position = tuple[float, float, float]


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
    kind: Literal["throw", "nothing", "missing"] = "throw"
    """`nothing` makes the call do nothing and find nothing. `missing` makes a skill's own check
    for a part of the host fail, such as `if (bot.entity)` or `typeof mineBlock === "function"`."""
    nth: int | None = None
    """Which call fails, from 1. None stands for all of them."""
    message: str | None = None
    """Of the error that is thrown."""


@dataclass(frozen=True)
class World:
    seed: int = 0
    inventory: Mapping[str, int] = field(default_factory=dict)
    equipment: Mapping[str, str] = field(default_factory=dict)
    """Items by Mineflayer's destination: `hand`, `off-hand`, `head`, `torso`, `legs`, `feet`."""
    vitals: Mapping[str, float] = field(default_factory=dict)
    """Such as `health` and `food`. What is left out is full."""
    position: Position | None = None
    """None stands for the surface at the origin."""
    terrain: Literal["natural", "flat"] = "natural"
    """Flat ground has no trees, ores, water or mobs of its own."""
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


@dataclass(frozen=True)
class Case:
    """One way to run a skill: a world, and the JSON arguments that follow `bot`."""

    world: World = field(default_factory=World)
    args: tuple[Any, ...] = ()


def world_to_json(world: World) -> dict[str, Any]:
    parts = {"blocks": list(map(vars, world.blocks)), "faults": list(map(vars, world.faults))}
    return vars(world) | parts


def world_from_json(value: Mapping[str, Any]) -> World:
    """What is left out has its default. It trusts the value: users' files are checked first."""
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
    }
    return World(**{**value, **parts})
