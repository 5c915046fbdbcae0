"""The parts of Voyager's observation that a world is made from. Other keys are passed over."""

from __future__ import annotations

from pydantic import BaseModel, Field, NonNegativeFloat, NonNegativeInt, ValidationError

from analyzer.errors import PsnError
from psn_tools.text.validation import describe_invalid

_MOST_NAMES = 2000


class _Point(BaseModel, allow_inf_nan=False):
    x: float
    y: float
    z: float


class _Status(BaseModel, allow_inf_nan=False):
    position: _Point
    health: NonNegativeFloat | None = None
    food: NonNegativeFloat | None = None
    saturation: NonNegativeFloat | None = None
    equipment: list[str | None] = []
    biome: str | None = None
    entities: dict[str, NonNegativeFloat] = Field({}, max_length=_MOST_NAMES)
    time_of_day: str | NonNegativeInt = Field("day", alias="timeOfDay")


class Observation(BaseModel):
    status: _Status
    inventory: dict[str, NonNegativeInt]
    voxels: list[str] = Field([], max_length=_MOST_NAMES)
    passed: list[str] = Field([], alias="blockRecords", max_length=_MOST_NAMES)
    chests: dict[str, dict[str, NonNegativeInt] | str] = Field(
        {}, alias="nearbyChests", max_length=_MOST_NAMES
    )


def checked_observation(value: object, source: str) -> Observation:
    try:
        return Observation.model_validate(value)
    except ValidationError as error:
        raise PsnError(f"{source}: {describe_invalid(error)}") from None
