"""Opens a run, new or old, and iterates until it is long enough or has to stop."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from analyzer.errors import PsnError
from analyzer.library import HostSettings, Library
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.memory import Memory
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.concepts.task_file import TaskList
from psn_tools.agent.method.loop import iterate
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.method.state.consulting import Consultant
from psn_tools.agent.method.state.network import Network
from psn_tools.agent.models.chat import Service
from psn_tools.agent.models.language_model import LanguageModel
from psn_tools.agent.models.paid import PaidReplies
from psn_tools.agent.session.adopting import adopt, taken_as_they_are
from psn_tools.agent.session.domain_choice import host_for, open_domain
from psn_tools.agent.session.model_choice import open_model
from psn_tools.agent.session.servers import connection_for, endpoint_of, resumed_service
from psn_tools.agent.session.steering import current_tasks
from psn_tools.agent.store.checkpoint import Checkpoint
from psn_tools.agent.store.reading import read_stored_options
from psn_tools.agent.store.records import Iteration
from psn_tools.agent.store.writing import RunWriter
from psn_tools.games import Connection
from psn_tools.gate.gate import Gate, ParseOnlyGate
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings, find_settings
from psn_tools.text.terminal import progress_bar

Stop = Literal["done", "no more tasks", "budget", "outage", "faults", "interrupted"]
DEFAULT_ITERATIONS = 60
_MOST_FAULTS_IN_A_ROW = 5
_MOST_BARREN_IN_A_ROW = 3
_BARREN = (
    f"the gate refused all that the model wrote in {_MOST_BARREN_IN_A_ROW} iterations. "
    "Read its drafts with psn transcript, or use a stronger model"
)
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ending:
    stop: Stop
    iterations: int
    tokens: int
    detail: str = ""


def learn(
    folder: str | os.PathLike[str],
    options: LearnOptions | None = None,
    *,
    iterations: int | None = None,
    episodes: int | None = None,
    budget: int | None = None,
    connection: Connection | None = None,
    service: Service | None = None,
    watch: Callable[[Iteration, int], None] | None = None,
    notify: Callable[[str], None] = _LOG.warning,
    waiting: Callable[[str, int], None] | None = None,
) -> Ending:
    """Learn until the run holds so many iterations or episodes, or has used `budget` tokens.

    `watch` hears of each stored iteration, and of the tokens so far. `notify` gets messages
    for the user, such as that the task file was edited. `waiting` hears of each request to a
    language model before it is sent: its operator, and the tokens so far.
    """
    options = options or LearnOptions()
    stored = read_stored_options(Path(folder))
    if stored and options.refuse_unchecked and not stored.refuse_unchecked:
        notify("This run began with refuse-unchecked = false, and keeps that.")
        options = replace(options, refuse_unchecked=False)
    if iterations is None and episodes is None:
        iterations = DEFAULT_ITERATIONS
    with ExitStack() as stack:
        writer = stack.enter_context(closing(RunWriter(Path(folder), options)))
        start = _starting_library(options) if writer.checkpoint is None else None
        checkpoint = writer.checkpoint or _first_checkpoint(options, start)
        service = service or Service()
        if writer.checkpoint:
            service = resumed_service(options, checkpoint.endpoint, service)
        connection = connection_for(options, writer.checkpoint, connection)
        domain = open_domain(checkpoint.host, options, connection or Connection())
        stack.callback(domain.environment.close)
        paid = PaidReplies(writer.paid, writer.keep)
        model = open_model(options, domain, checkpoint.host, service, paid)
        endpoint = endpoint_of(model.url) if isinstance(model, LanguageModel) else None
        checkpoint = replace(checkpoint, endpoint=endpoint, connection=connection)
        if options.tasks:
            tasks = current_tasks(Path(options.tasks), checkpoint, domain, notify)
            checkpoint = replace(checkpoint, tasks=tasks)
        if writer.checkpoint and (checkpoint != writer.checkpoint or writer.is_adjusted):
            writer.amend(checkpoint)
        waiting = waiting if endpoint else None
        consultant = Consultant(model, options.seed, checkpoint.tokens, budget, waiting)
        agent = _open_agent(stack, options, checkpoint, domain, consultant)
        if episodes is not None and agent.domain.episodes is None:
            raise PsnError(f"--env {options.env} has no episodes; use --iterations")
        session = _Session(agent, writer, checkpoint, paid, watch)
        try:
            if writer.checkpoint is None:
                session.open(start)
            return session.run(iterations, episodes)
        except KeyboardInterrupt:
            return session.ending("interrupted")


@dataclass
class _Session:
    agent: Agent
    writer: RunWriter
    opened: Checkpoint
    paid: PaidReplies
    watch: Callable[[Iteration, int], None] | None

    def open(self, start: StoredLibrary | None) -> None:
        self.agent.begin(0)
        if start:
            self.writer.access = start.copy_access()
            with progress_bar("Importing") as progress:
                adopt(self.agent, start, progress)
        self._commit()

    def run(self, iterations: int | None, episodes: int | None) -> Ending:
        agent, faults, barren = self.agent, 0, 0
        while not (
            self._has(iterations, self.writer.iterations)
            or self._has(episodes, agent.domain.episodes)
        ):
            if agent.model.out_of_tokens:
                return self.ending("budget")
            agent.begin(self.writer.iterations + 1)
            iterate(agent)
            if not agent.log.task and not agent.log.fault:
                return self.ending("no more tasks")
            if not self._came_to_nothing():
                self._commit()
            if agent.model.outage:
                return self.ending("outage", agent.model.outage)
            if agent.log.fault and agent.model.out_of_tokens:
                return self.ending("budget")
            barren = barren + 1 if self._paid_for_nothing() else 0
            if barren >= _MOST_BARREN_IN_A_ROW:
                return self.ending("outage", _BARREN)
            faults = faults + 1 if agent.log.fault else 0
            if faults >= _MOST_FAULTS_IN_A_ROW:
                return self.ending("faults", agent.log.fault or "")
        return self.ending("done")

    def ending(self, stop: Stop, detail: str = "") -> Ending:
        return Ending(stop, self.writer.iterations, self.agent.model.spent, detail)

    def _came_to_nothing(self) -> bool:
        """Whether the service failed before it cost anything. That takes no iteration."""
        model = self.agent.model
        unanswered = bool(model.outage) and not any(c.usage.tokens or c.reply for c in model.calls)
        return unanswered and not self.agent.log.ran

    def _paid_for_nothing(self) -> bool:
        agent = self.agent
        paid = any(call.usage.tokens for call in agent.model.calls)
        return paid and bool(agent.log.refusals) and not (agent.log.ran or agent.network.versions)

    @staticmethod
    def _has(wanted: int | None, count: int | None) -> bool:
        return wanted is not None and count is not None and count >= wanted

    def _commit(self) -> None:
        agent, log, domain = self.agent, self.agent.log, self.agent.domain
        for call in self.paid.write_off():
            agent.model.charge(call)
        log.usage, log.skills = agent.model.usage(), agent.network.standings()
        checkpoint = replace(
            self.opened,
            skills=tuple(agent.network.library),
            memory=agent.memory,
            tokens=agent.model.spent,
            milestones=tuple(domain.milestones),
            figures=dict(domain.figures()),
            game=domain.save(),
        )
        self.writer.commit(log, agent.network.versions, agent.traces, agent.model.calls, checkpoint)
        if self.watch:
            self.watch(log, agent.model.spent)


def _starting_library(options: LearnOptions) -> StoredLibrary | None:
    if options.start is None:
        return None
    path = Path(options.start)
    settings: Settings = find_settings(path)
    return open_library(
        path, settings.overridden(host=options.host, game_version=options.game_version)
    )


def _first_checkpoint(options: LearnOptions, start: StoredLibrary | None) -> Checkpoint:
    host: HostSettings = host_for(options, start.library.host if start else None)
    skills = taken_as_they_are(replace(start.library, host=host), options) if start else ()
    return Checkpoint(host=host, skills=skills, memory=Memory())


def _open_agent(
    stack: ExitStack,
    options: LearnOptions,
    checkpoint: Checkpoint,
    domain: Domain,
    consultant: Consultant,
) -> Agent:
    if checkpoint.game is not None:
        domain.restore(checkpoint.game)
    library, memory = Library.of(checkpoint.skills, checkpoint.host), checkpoint.memory
    gate_type = Gate if options.checks else ParseOnlyGate
    gate = stack.enter_context(
        gate_type(library, seed=options.seed, refuse_unchecked=options.refuse_unchecked)
    )
    for skill, successes in memory.successes.items():
        for success in successes:
            gate.record(skill, success.case, success.gains)
    task_list = TaskList(checkpoint.tasks, options.task_attempts) if checkpoint.tasks else None
    return Agent(options, domain, Network(gate, memory.contracts), consultant, memory, task_list)
