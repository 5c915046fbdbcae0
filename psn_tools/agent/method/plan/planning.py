"""From a task to the calls that should do it. Only what the network lacks costs a model call."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from psn_tools.agent.concepts.conditions import ACCUMULATING, Condition
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.plan.planner import Chain, Planner, step_towards
from psn_tools.agent.method.plan.writing import write_skill
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State

_MOST_SKILLS_WRITTEN = 8


def make_plan(agent: Agent, task: Task, state: State) -> list[Step] | None:
    """The calls that should do a task, or None if a skill is lacking and none could be written."""
    options, failures = agent.options, agent.memory.progress.failures.get(task.text, 0)
    starts_over = failures and options.rewrite_after and failures % options.rewrite_after == 0
    if not options.planner:
        return _write_for_task(agent, task, state)
    if starts_over and (steps := _write_for_task(agent, task, state)):
        return steps
    if not task.needs_own_skill:
        return _fill_gaps(agent, task, task.goal_from(state), state)
    if step := _solution(agent, task):
        return _prepared(agent, task, step, state)
    return None if starts_over else _write_for_task(agent, task, state)


def recall_plan(
    agent: Agent, task: Task, state: State, random: Random | None = None
) -> list[Step] | None:
    """The plan that the network gives without the model, if it gives one."""
    random = random or agent.random
    if agent.options.planner and not task.needs_own_skill:
        chain = _chain(agent, task.goal_from(state), state, random)
        return None if chain.missing else chain.steps
    if step := _solution(agent, task):
        return [*_chain(agent, _needs(agent, step), state, random).steps, step]
    return None


def _solution(agent: Agent, task: Task) -> Step | None:
    step = agent.memory.solutions.get(task.text)
    return step if step and step.skill in agent.network.library else None


def _needs(agent: Agent, step: Step) -> tuple[Condition, ...]:
    return tuple(agent.network.contract(step.skill).needs(step.args))


def _prepared(agent: Agent, task: Task, step: Step, state: State) -> list[Step] | None:
    """The step, after those that meet its preconditions."""
    before = _fill_gaps(agent, task, _needs(agent, step), state)
    return None if agent.model.halted and before is None else [*(before or ()), step]


def _fill_gaps(
    agent: Agent, task: Task, goal: tuple[Condition, ...], state: State
) -> list[Step] | None:
    for written in range(_MOST_SKILLS_WRITTEN + 1):
        chain = _chain(agent, goal, state, agent.random)
        if not chain.missing:
            return chain.steps
        if written == _MOST_SKILLS_WRITTEN or not write_skill(
            agent, task, (chain.missing[0],), state
        ):
            break
    # A precondition that nothing meets may be mistaken, which only a run can show.
    return None if agent.model.halted else chain.steps or None


def _write_for_task(agent: Agent, task: Task, state: State) -> list[Step] | None:
    """One new skill for the whole task. If the planner is on, it sees to the preconditions."""
    whole, goal = task.needs_own_skill, task.goal_from(state)
    lacking = tuple(_lack(each, state) for each in goal if not each.holds(state))
    if task.goal and not lacking:
        return []
    skill = write_skill(agent, task, lacking, state, whole=whole)
    if skill is None:
        return None
    contract = agent.network.contract(skill)
    (step,) = [Step(skill)] if whole else step_towards(skill, contract, lacking[0])
    agent.memory.solutions[task.text] = step
    if whole and agent.options.planner:
        return _prepared(agent, task, step, state)
    return [*_chain(agent, _needs(agent, step), state, agent.random).steps, step]


def _chain(agent: Agent, goal: tuple[Condition, ...], state: State, random: Random) -> Chain:
    network = agent.network
    contracts = network.contracts if agent.options.planner else {}
    return Planner(network.library, contracts, agent.options.beta, random).plan(goal, state)


def _lack(condition: Condition, state: State) -> Condition:
    held = int(condition.level(state)) if condition.kind in ACCUMULATING else 0
    return replace(condition, count=condition.count - held)
