"""Where a run stands after its last iteration: all that is needed to go on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from analyzer.library import HostSettings, Skill
from psn_tools.agent.concepts.memory import Memory
from psn_tools.agent.concepts.tasks import Task
from psn_tools.games import Connection


@dataclass(frozen=True)
class Endpoint:
    """The server of a run's model."""

    url: str
    needs_credential: bool = False
    """The URL had a user, a password or a query, which are never stored."""


@dataclass(frozen=True)
class Checkpoint:
    host: HostSettings
    skills: tuple[Skill, ...]
    memory: Memory
    tasks: tuple[Task, ...] = ()
    """The tasks of the user's file, as it was last read."""
    tokens: int = 0
    milestones: tuple[str, ...] = ()
    figures: dict[str, Any] = field(default_factory=dict)
    game: Any = None
    endpoint: Endpoint | None = None
    connection: Connection | None = None
