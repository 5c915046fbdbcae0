"""New code is tried and repaired in the sandbox, before a real iteration is spent on it."""

from __future__ import annotations

from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.attempts import simulate
from psn_tools.agent.method.plan.planning import recall_plan
from psn_tools.agent.method.repair.patching import repair
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State


def rehearse(agent: Agent, task: Task, steps: list[Step], state: State) -> list[Step] | None:
    """The plan to run for real, or None if its code is still being repaired."""
    if not agent.options.rehearsals or _needed(agent, steps).isdisjoint(agent.memory.unproven):
        return steps
    ready = _until_it_works(agent, task, steps, state)
    proven = _needed(agent, ready or [])
    agent.memory.unproven = [name for name in agent.memory.unproven if name not in proven]
    return ready


def _needed(agent: Agent, steps: list[Step]) -> set[str]:
    return set(agent.network.program.dependencies(step.skill for step in steps))


def _until_it_works(agent: Agent, task: Task, steps: list[Step], state: State) -> list[Step] | None:
    """Rehearse and repair until the plan works. The sandbox guesses at what the bot has not seen.

    So a failure that is held against no skill, or that the sandbox cannot judge, is left for the
    real run to decide.
    """
    world = agent.domain.environment.situation()
    for _ in range(agent.options.rehearsals):
        attempt = simulate(agent, task, steps, state, world)
        if attempt.fault:
            return steps
        agent.log.rehearsals.append(attempt.success)
        repaired = None if attempt.success else repair(agent, attempt, rehearsal=True)
        if agent.model.halted and not attempt.success:
            return None
        if repaired is None or all(g.outcome == "unchanged" for g in repaired.gradients):
            return steps
        agent.log.feedback = f"in rehearsal, {attempt.feedback}"
        # A patch may have changed what a skill needs.
        steps = recall_plan(agent, task, state) or steps
    return None
