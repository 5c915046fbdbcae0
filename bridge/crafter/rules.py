"""Crafter's own rule tables, typed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from bridge.crafter.package import constants

Counts = Mapping[str, int]


class Collect(TypedDict):
    require: Counts
    receive: Counts
    leaves: str
    probability: NotRequired[float]


class Place(TypedDict):
    uses: Counts
    where: list[str]
    type: str


class Make(TypedDict):
    uses: Counts
    nearby: list[str]
    gives: int


ACTIONS: list[str] = constants.actions
MATERIALS: list[str] = constants.materials
WALKABLE: list[str] = constants.walkable
ITEMS: Mapping[str, Counts] = constants.items
"""The `initial` and `max` count of each item. Crafter counts the vital signs among them."""
COLLECT: Mapping[str, Collect] = constants.collect
PLACE: Mapping[str, Place] = constants.place
MAKE: Mapping[str, Make] = constants.make

MOST: int = max(item["max"] for item in ITEMS.values())
# The package has no table of these: they are in `Env._update_time`.
DAY, MIDNIGHT = 300, 210
