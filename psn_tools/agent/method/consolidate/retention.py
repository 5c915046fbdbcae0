"""Measures forgetting. It asks no model and changes nothing, so it has no say in the learning."""

from __future__ import annotations

from random import Random

from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.attempts import simulate
from psn_tools.agent.method.plan.planning import recall_plan
from psn_tools.agent.method.state.agent import Agent


def retry_mastered(agent: Agent, newest: Task) -> None:
    """Each earlier task, in the sandbox, in a world that the agent has never been in."""
    random = Random(f"{agent.options.seed}:{agent.log.number}:retention")
    for task in agent.memory.progress.mastered.values() if agent.options.retention else ():
        start = agent.memory.first_starts[task.text]
        world = agent.domain.retry_world(start, random.randrange(2**31))
        if task == newest or not task.goal or world is None:
            continue
        steps = recall_plan(agent, task, start, random)
        attempt = None if steps is None else simulate(agent, task, steps, start, world)
        if not (attempt and attempt.fault):
            agent.log.retention[task.text] = bool(attempt and attempt.success)
