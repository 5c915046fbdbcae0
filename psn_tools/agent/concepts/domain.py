"""All that a game gives the learning loop."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol

from psn_tools.agent.concepts.operators import Issue, Model
from psn_tools.agent.concepts.tasks import Curriculum
from sandbox.environment import Environment
from sandbox.jobs.goals import Kind
from sandbox.runs import Call, State
from sandbox.world import World


class Domain(Protocol):
    @property
    def environment(self) -> Environment:
        """Where skills run. A `Run.interruption` is its fault, and counts against no skill."""

    @property
    def curriculum(self) -> Curriculum:
        """The game's own tasks. When they run out, the model proposes more."""

    @property
    def symbolic(self) -> Model:
        """The model that needs no key."""

    @property
    def briefing(self) -> str:
        """For a language model: the game, and how skills are written for it."""

    @property
    def goal_kinds(self) -> str:
        """For a language model that proposes tasks: what a goal can ask for in this game."""

    @property
    def clock(self) -> str:
        """For a language model that proposes tasks: the time of day, if the game turns on it."""

    @property
    def milestones(self) -> Sequence[str]:
        """The items or achievements to track. Each is reached when the state first has it."""

    @property
    def episodes(self) -> int | None:
        """How many have ended. None for a game without episodes."""

    def begin_iteration(self) -> None:
        """Called before each iteration, to start a new episode if the last one is over."""

    def names(self, kind: Kind) -> Collection[str]:
        """What a condition of this kind can be about."""

    def facts_on(self, names: Sequence[str], state: State) -> Iterable[str]:
        """Verified facts on what is named, a sentence each, the most relevant first."""

    def diagnose(self, call: Call) -> Iterable[Issue]:
        """The game's frequent failures, judged by the primitives that this call used itself."""

    def retry_world(self, start: State, seed: int) -> World | None:
        """A new world in which to retry a task from `start`, or None if retention is not
        measured."""

    def figures(self) -> Mapping[str, Any]:
        """The game's own part of the report, as JSON."""

    def save(self) -> Any:
        """JSON from which `restore` goes on. It is asked for after each iteration."""

    def restore(self, saved: Any) -> None: ...
