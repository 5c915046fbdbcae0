"""Adds a host's or a user's own members to the shapes of an API."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from analyzer.hosts.types import Declaration, Shape

V = TypeVar("V")


class Overlay(Mapping[str, V]):
    """Two mappings as one, the upper hiding the lower. No value is read before it is asked for."""

    def __init__(self, upper: Mapping[str, V], lower: Mapping[str, V]) -> None:
        self._upper, self._lower = upper, lower

    def __getitem__(self, name: str) -> V:
        return self._upper[name] if name in self._upper else self._lower[name]

    def __contains__(self, name: object) -> bool:
        return name in self._upper or name in self._lower

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._lower, *self._upper]))

    def __len__(self) -> int:
        return len({*self._lower, *self._upper})


def with_members(
    shapes: Mapping[str, Shape], name: str, members: Mapping[str, Declaration]
) -> Mapping[str, Shape]:
    shape = shapes[name]
    return {**shapes, name: replace(shape, members=Overlay(members, shape.members))}
