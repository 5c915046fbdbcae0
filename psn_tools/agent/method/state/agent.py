"""What each mechanism of the loop works with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
from psn_tools.agent.method.state.search import by_usefulness
from psn_tools.agent.store.records import Iteration
from sandbox.runs import Run, State


@dataclass
class Agent:
    options: LearnOptions
    domain: Domain
    network: Network
    model: Consultant
    memory: Memory
    tasks: TaskList | None = None
    """The tasks of the user's file. The run ends when they do."""
    log: Iteration = field(default_factory=lambda: Iteration(0))
    traces: list[Run] = field(default_factory=list)
    random: Random = field(default_factory=Random)

    def begin(self, iteration: int) -> None:
        """Seed chance from the iteration's number, so that a resumed run goes the same way."""
        self.log, self.traces = Iteration(iteration), []
        self.random = Random(f"{self.options.seed}:{iteration}")
        self.network.begin(iteration)
        self.model.begin(iteration)

    def facts(self, about: str, state: State, names: Sequence[str] = ()) -> tuple[str, ...]:
        return self._knowledge.about(about, state, names) if self.options.knowledge else ()

    def catalogue(
        self, about: str, facts: Sequence[str] = (), first: Sequence[str] = ()
    ) -> tuple[Known, ...]:
        """The skills that a model may call, ranked: `first`, those like `about`, and the rest."""
        network, options = self.network, self.options
        if not options.catalogue:
            return network.known(network.similar(about, options.related))
        skills = network.known(network.library.skills)
        likeliest = [*first, *network.similar(about, len(skills)), *by_usefulness(skills, facts)]
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys(likeliest))}
        return tuple(replace(skill, rank=ranks[skill.name]) for skill in skills)

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self.domain)
