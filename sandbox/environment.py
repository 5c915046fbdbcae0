"""The protocol that the sandbox and each real game meet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from analyzer.program import Program
from sandbox.runs import Run, State
from sandbox.world import World


class Environment(Protocol):
    """A game in progress: each run starts where the last one ended."""

    def observe(self) -> State:
        """The present state, with what is in sight."""

    def situation(self) -> World:
        """A world to rehearse in, built from what the bot has seen and nothing else."""

    def run(self, program: Program, skill: str, args: Sequence[Any] = ()) -> Run:
        """Run one skill. A failure of the skill or of the game is a result, not an exception."""

    def close(self) -> None: ...
