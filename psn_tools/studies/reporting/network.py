"""What the page knows of each skill. `web/network.js` and `web/panel.js` show it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from psn_tools.agent.concepts.operators import Issue
from psn_tools.studies.reporting.highlighting import Piece


@dataclass(frozen=True)
class Version:
    """One step in the history of a skill."""

    label: str
    cause: str
    why: tuple[str, ...] = ()
    """The model's account of the change, or the refactor behind it."""
    diff: tuple[str, ...] = ()
    iteration: int = 0
    code: list[list[Piece]] | None = None
    """The highlighted code. None where it is not known, and for a removal."""
    issues: tuple[Issue, ...] = ()
    """The gradient behind a patch."""


@dataclass(frozen=True)
class Standing:
    """A skill's place in the network from one iteration on, until its next standing."""

    iteration: int
    calls: tuple[str, ...]
    successes: int
    runs: int
    value: float
    present: bool = True


@dataclass(frozen=True)
class Node:
    name: str
    description: str
    code: list[list[Piece]]
    """The highlighted code. Empty if the history holds it."""
    standings: tuple[Standing, ...]
    history: tuple[Version, ...]
    conditions: Mapping[str, tuple[str, ...]]
    """The contract, under the headings "Needs" and "Gives"."""


@dataclass(frozen=True)
class Exchange:
    """One request to the model, with its corrections."""

    operator: str
    tokens: int
    problem: str
    turns: tuple[tuple[str, str], ...]
    """The turns, each a heading and a text."""


@dataclass(frozen=True)
class Frame:
    """What the page says of one iteration."""

    iteration: int
    task: str
    outcome: Literal["success", "failure", "fault"]
    error: str
    ran: tuple[str, ...]
    changed: tuple[str, ...]
    notes: tuple[str, ...]
    exchanges: tuple[Exchange, ...]
