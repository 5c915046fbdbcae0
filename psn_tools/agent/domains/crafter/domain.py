"""Crafter, as the learning loop sees it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from analyzer.errors import PsnError
from analyzer.hosts.crafter import ACHIEVEMENTS, BLOCKS, CREATURES, RESOURCES, TOOLS, VITALS
from analyzer.library import HostSettings
from bridge.crafter.environment import CrafterEnvironment
from bridge.crafter.episodes import Episode, score, success_rates
from bridge.crafter.rules import DAY
from psn_tools.agent.concepts.operators import Issue
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.domains.crafter import knowledge
from psn_tools.agent.domains.crafter.curriculum import TASKS, CrafterCurriculum
from psn_tools.agent.domains.crafter.symbolic import SymbolicModel
from psn_tools.agent.method.state.search import Index
from sandbox.jobs.goals import Kind
from sandbox.runs import Call, State
from sandbox.world import World

_IDLE_STEPS = 10
_NAMES: Mapping[Kind, Collection[str]] = {
    "inventory": (*RESOURCES, *TOOLS),
    "achievement": ACHIEVEMENTS,
    "vital": VITALS,
    "nearby": (*BLOCKS, *CREATURES),
}


def saved_episodes(saved: Any) -> list[Episode]:
    """The episodes in what `CrafterDomain.save` gave, with the one that was being played."""
    present = saved["game"]["world"]["details"]["episode"]
    return [Episode.from_json(episode) for episode in (*saved["earlier"], present)]


class CrafterDomain:
    def __init__(self, host: HostSettings, options: LearnOptions) -> None:
        if goal := next((each for each in options.goals if each not in ACHIEVEMENTS), None):
            raise PsnError(f"Crafter has no achievement {goal!r}; it has {', '.join(TASKS)}")
        self.environment = CrafterEnvironment(options.seed, host)
        self.curriculum = CrafterCurriculum(self.environment.situation, options.goals or (*TASKS,))
        self.symbolic = SymbolicModel()
        self.briefing = knowledge.briefing()
        self.goal_kinds = knowledge.goal_kinds(_NAMES)
        self.milestones = tuple(TASKS)
        self._earlier: list[Episode] = []
        self._steps_before: int | None = None

    @property
    def episodes(self) -> int:
        return len(self._ended())

    @property
    def clock(self) -> str:
        day, step = divmod(len(self.environment.episode.actions), DAY)
        return f"step {step} of day {day + 1}"

    def begin_iteration(self) -> None:
        """After an iteration that played no step, time passes, so that every episode ends."""
        environment = self.environment
        if len(environment.episode.actions) == self._steps_before:
            environment.pass_time(_IDLE_STEPS)
        if environment.episode.is_over:
            self._earlier.append(environment.episode)
            environment.next_episode()
        self._steps_before = len(environment.episode.actions)

    def names(self, kind: Kind) -> Collection[str]:
        return _NAMES.get(kind, ())

    def facts_on(self, names: Sequence[str], state: State) -> Iterable[str]:
        """Crafter has so few facts that all are offered, those on the names first."""
        facts = list(knowledge.facts())
        first = Index({fact: fact for fact in facts}).best(" ".join(names), len(facts))
        return dict.fromkeys([*first, *facts])

    def diagnose(self, call: Call) -> Iterable[Issue]:
        return knowledge.diagnose(call)

    def retry_world(self, start: State, seed: int) -> World:
        return World(seed, inventory=start.inventory, details={"achievements": start.achievements})

    def figures(self) -> Mapping[str, Any]:
        ended = self._ended()
        rewards = [episode.reward for episode in ended]
        rates = success_rates(ended)
        return {"crafter": {"rewards": rewards, "score": score(ended), "success_rates": rates}}

    def save(self) -> Any:
        earlier = list(map(asdict, self._earlier))
        return {"game": self.environment.save(), "earlier": earlier, "steps": self._steps_before}

    def restore(self, saved: Any) -> None:
        self.environment.restore(saved["game"])
        self._earlier = saved_episodes(saved)[:-1]
        self._steps_before = saved["steps"]

    def _ended(self) -> list[Episode]:
        present = self.environment.episode
        return [*self._earlier, present] if present.is_over else self._earlier
