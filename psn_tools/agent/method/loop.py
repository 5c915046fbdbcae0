"""One iteration of the method. Each name that it calls is a mechanism with a module of its own."""

from __future__ import annotations

from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.attempts import perform
from psn_tools.agent.method.consolidate.bookkeeping import close_task, discard_new_skills, note_run
from psn_tools.agent.method.consolidate.experience import learn_from
from psn_tools.agent.method.consolidate.restructuring import refactor_around, watch_refactors
from psn_tools.agent.method.consolidate.retention import retry_mastered
from psn_tools.agent.method.plan.curriculum import next_task
from psn_tools.agent.method.plan.planning import make_plan
from psn_tools.agent.method.repair.patching import repair
from psn_tools.agent.method.repair.rehearsal import rehearse
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State


def iterate(agent: Agent) -> None:
    agent.domain.begin_iteration()
    agent.log.episode = None if agent.domain.episodes is None else agent.domain.episodes + 1
    state, library = agent.domain.environment.observe(), agent.network.library
    if task := next_task(agent, state):
        _try(agent, task, state)
        discard_new_skills(agent, library)
        if close_task(agent, task, state) == "newly mastered":
            retry_mastered(agent, task)


def _try(agent: Agent, task: Task, state: State) -> None:
    steps = make_plan(agent, task, state)
    if steps:
        steps = rehearse(agent, task, steps, state)
    if steps is None:
        return
    attempt = perform(agent, task, steps, state)
    note_run(agent, steps, attempt)
    if attempt.fault:
        return
    learn_from(agent, attempt)
    watch_refactors(agent, agent.log.executed, attempt.success)
    if not attempt.success:
        repair(agent, attempt)
    elif steps:
        refactor_around(agent, steps[-1].skill)
