"""Chooses the next task: the user's, else the game's, else one that the model proposes."""

from __future__ import annotations

from dataclasses import replace

from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.operators import Propose
from psn_tools.agent.concepts.task_file import TaskList, unknown_name
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State

_FAILED_SHOWN = 20
_MOST_PROPOSALS = 4


def next_task(agent: Agent, state: State) -> Task | None:
    progress, options = agent.memory.progress, agent.options
    requested = TaskList(tuple(agent.memory.requested), options.task_attempts)
    if task := requested.next_task(state, progress):
        return task
    if agent.tasks:
        return agent.tasks.next_task(state, progress)
    if options.curriculum == "game" and (
        task := agent.domain.curriculum.next_task(state, progress)
    ):
        return task
    # In a game with episodes, hunger or an enemy may matter more by now than the last task.
    if agent.domain.episodes is None and _may_try_last_again(agent):
        return progress.last
    return _proposed(agent, state)


def _may_try_last_again(agent: Agent) -> bool:
    progress = agent.memory.progress
    failures = progress.failures.get(progress.last.text, 0) if progress.last else 0
    return failures % agent.options.task_attempts > 0


def _proposed(agent: Agent, state: State) -> Task | None:
    progress = agent.memory.progress
    last = progress.last
    failed = last is not None and last.text in progress.failures
    feedback = agent.memory.failures.get(last.text, []) if last else []
    request = Propose(
        state=state,
        mastered=tuple(progress.mastered.values()),
        failed=tuple(progress.failures)[-_FAILED_SHOWN:],
        last=last,
        outcome=["no more is known", *feedback][-1] if failed else "",
        catalogue=agent.catalogue(last.text if last else ""),
        facts=agent.facts("", state),
        clock=agent.domain.clock,
    )
    for _ in range(_MOST_PROPOSALS):
        answer = agent.model.ask(request)
        if answer.reply is None:
            agent.log.fault = f"the model proposed no task: {answer.problem}"
            return None
        if not (objection := _objection(agent, answer.reply, state)):
            return answer.reply
        request = replace(request, refused=(*request.refused, f"{answer.reply.text}: {objection}"))
    agent.log.fault = (
        f"{_MOST_PROPOSALS} proposed tasks in a row were refused ({request.refused[-1]}). "
        "Give tasks with --tasks or psn steer, or use a stronger model"
    )
    agent.model.outage = agent.log.fault
    return None


def _objection(agent: Agent, task: Task, state: State) -> str:
    last = agent.memory.progress.last
    if not task.text.strip() or not all(each.names and each.count > 0 for each in task.goal):
        return "a task needs a text, and a condition needs a name and a count of 1 or more"
    if unknown := next(filter(None, (unknown_name(c, agent.domain) for c in task.goal)), None):
        return unknown
    if task.goal and all(each.holds(state) for each in task.goal_from(state)):
        return f"its goal is already true ({listed(task.goal)})"
    repeats = last and (task.text == last.text or (task.goal and task.goal == last.goal))
    return "it repeats the last task" if repeats and not _may_try_last_again(agent) else ""
