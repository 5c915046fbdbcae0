"""What each mechanism of the loop works with."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.memory import Memory
from psn_tools.agent.concepts.operators import Known
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.concepts.task_file import TaskList
from psn_tools.agent.method.state.consulting import Consultant
from psn_tools.agent.method.state.knowledge import Knowledge
from psn_tools.agent.method.state.network import Network
from psn_tools.agent.store.records import Iteration
from sandbox.runs import Run, State

_MOST_IN_CATALOGUE = 200


@dataclass
class Agent:
    options: LearnOptions
    domain: Domain
    network: Network
    model: Consultant
    memory: Memory
    tasks: TaskList | None = None
    """A user's own, with whose end the run ends."""
    log: Iteration = field(default_factory=lambda: Iteration(0))
    traces: list[Run] = field(default_factory=list)
    random: Random = field(default_factory=Random)

    def begin(self, iteration: int) -> None:
        """Chance starts anew from the number, so that a resumed run goes the same way."""
        self.log, self.traces = Iteration(iteration), []
        self.random = Random(f"{self.options.seed}:{iteration}")
        self.network.begin(iteration)
        self.model.begin(iteration)

    def facts(self, about: str, state: State) -> tuple[str, ...]:
        return self._knowledge.about(about, state) if self.options.knowledge else ()

    def related(self, about: str) -> tuple[Known, ...]:
        return self.network.known(self.network.similar(about, self.options.related))

    def catalogue(self, about: str) -> tuple[Known, ...]:
        """The skills that a model is told it may call."""
        network = self.network
        if not self.options.catalogue:
            return self.related(about)
        if len(network.library) > _MOST_IN_CATALOGUE:
            return network.known(network.similar(about, _MOST_IN_CATALOGUE))
        return network.known(network.library.skills)

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self.domain)
