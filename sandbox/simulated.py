"""The sandbox as a game in progress: each run starts in the world that the last one left."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from sandbox.games import Game
from sandbox.minecraft import MINECRAFT
from sandbox.runs import Run, State
from sandbox.sandbox import Aftermath, Sandbox
from sandbox.world import Case, World, world_from_json, world_to_json

_IDLE = Skill("idle", "function idle() {}")


class SimulatedEnvironment:
    """A simulated game in progress. A run that has to be killed leaves the world as it was."""

    def __init__(
        self, world: World, host: HostSettings | None = None, game: Game = MINECRAFT
    ) -> None:
        self._world = world
        self._runs = 0
        self._aftermath: Aftermath | None = None
        self._idle = Program(Library.of([_IDLE], replace(host or HostSettings(), helpers=())))
        self._sandbox = Sandbox(game)

    def observe(self) -> State:
        return self._look().observed

    def situation(self) -> World:
        return self._look().situation

    def run(self, program: Program, skill: str, args: Sequence[Any] = ()) -> Run:
        case = Case(self._world, tuple(args))
        run, aftermath = self._sandbox.run_and_keep(program, skill, case, chance=self._runs)
        self._runs += 1
        if aftermath is None:
            return replace(run, state=self.observe())
        self._world, self._aftermath = aftermath.saved, aftermath
        return run

    def save(self) -> dict[str, Any]:
        """JSON from which `restore` goes on exactly."""
        return {"world": world_to_json(self._world), "runs": self._runs}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self._world, self._runs = world_from_json(saved["world"]), saved["runs"]
        self._aftermath = None

    def close(self) -> None:
        self._sandbox.close()

    def _look(self) -> Aftermath:
        if self._aftermath is None:
            _, self._aftermath = self._sandbox.run_and_keep(self._idle, "idle", Case(self._world))
        assert self._aftermath is not None
        return self._aftermath
