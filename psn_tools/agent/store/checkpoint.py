"""Where a run stands after its last iteration: all that is needed to go on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from analyzer.library import HostSettings, Skill
from psn_tools.agent.concepts.memory import Memory
from psn_tools.agent.concepts.tasks import Task


@dataclass(frozen=True)
class Checkpoint:
    host: HostSettings
    skills: tuple[Skill, ...]
    memory: Memory
    tasks: tuple[Task, ...] = ()
    """Those of the user's file, as it was when the run began."""
    tokens: int = 0
    milestones: tuple[str, ...] = ()
    figures: dict[str, Any] = field(default_factory=dict)
    game: Any = None
