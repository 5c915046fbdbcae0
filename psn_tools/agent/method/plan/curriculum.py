"""Chooses the next task: the user's, else the game's, else one that the model proposes."""

from __future__ import annotations

from psn_tools.agent.concepts.operators import Propose
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State

_FAILED_SHOWN = 20


def next_task(agent: Agent, state: State) -> Task | None:
    progress, options = agent.memory.progress, agent.options
    if agent.tasks:
        return agent.tasks.next_task(state, progress)
    if options.curriculum == "game" and (
        task := agent.domain.curriculum.next_task(state, progress)
    ):
        return task
    last = progress.last
    if last and progress.failures.get(last.text, 0) % options.task_attempts:
        return last
    request = Propose(
        state=state,
        mastered=tuple(progress.mastered.values()),
        failed=tuple(progress.failures)[-_FAILED_SHOWN:],
        catalogue=agent.catalogue(last.text if last else ""),
    )
    answer = agent.model.ask(request)
    agent.log.fault = None if answer.reply else f"the model proposed no task: {answer.problem}"
    return answer.reply
