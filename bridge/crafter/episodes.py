"""The record of an episode, and the benchmark's figures over several."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from analyzer.hosts.crafter import ACHIEVEMENTS


@dataclass(frozen=True)
class Episode:
    """One episode. The seed, its number and its actions are enough to play it again."""

    number: int
    """The episode's number, from 1, as Crafter counts its resets."""
    actions: str = ""
    """A letter a step: `a` is the first of Crafter's actions."""
    reward: float = 0.0
    unlocked: tuple[str, ...] = ()
    is_over: bool = False

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> Episode:
        return cls(**{**value, "unlocked": tuple(value.get("unlocked", ()))})


def action_letter(action: int) -> str:
    return chr(ord("a") + action)


def action_numbers(letters: str) -> list[int]:
    return [ord(letter) - ord("a") for letter in letters]


def success_rates(episodes: Sequence[Episode]) -> dict[str, float]:
    """The percentage of the episodes in which each achievement was unlocked."""
    total = max(len(episodes), 1)
    return {name: 100 * sum(name in e.unlocked for e in episodes) / total for name in ACHIEVEMENTS}


def score(episodes: Sequence[Episode]) -> float:
    """Crafter's official score, in percent: a geometric mean that favours rare achievements."""
    return math.expm1(fmean(math.log1p(rate) for rate in success_rates(episodes).values()))
