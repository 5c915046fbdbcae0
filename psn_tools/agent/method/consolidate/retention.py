"""Measures forgetting. It asks no model and changes nothing, so it has no say in the learning."""

from __future__ import annotations

from random import Random

from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.attempts import simulate
from psn_tools.agent.method.plan.planning import recall_plan
from psn_tools.agent.method.state.agent import Agent


def retry_mastered(agent: Agent, newest: Task) -> None:
    """Try each earlier task that has a goal again, in a new world of the sandbox."""
    random = Random(f"{agent.options.seed}:{agent.log.number}:retention")
    for task in agent.memory.progress.mastered.values() if agent.options.retention else ():
        seed = random.randrange(2**31)
        if task == newest or not task.goal:
            continue
        start = agent.memory.first_starts[task.text]
        if (world := agent.domain.retry_world(start, seed)) is None:
            continue
        steps = recall_plan(agent, task, start, random)
        attempt = None if steps is None else simulate(agent, task, steps, start, world)
        if not (attempt and attempt.fault):
            agent.log.retention[task.text] = bool(attempt and attempt.success)
