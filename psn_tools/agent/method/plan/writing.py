"""Turns what no skill brings about into a new skill. The model plans and writes at once."""

from __future__ import annotations

from dataclasses import replace

from psn_tools.agent.concepts.conditions import Condition, Effect, listed
from psn_tools.agent.concepts.operators import Write
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.drafting import obtain
from psn_tools.agent.method.plan.planner import what_it_makes
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State


def write_skill(
    agent: Agent, task: Task, lacking: tuple[Condition, ...], state: State, *, whole: bool = False
) -> str | None:
    """Has the model write a skill. Gives its name, if it passed the gate."""
    options, network = agent.options, agent.network
    about = f"{listed(lacking)} {task.text}"
    facts = agent.facts(about, state)
    request = Write(
        state=state,
        task=task.text,
        goal=lacking,
        whole=whole,
        tries=agent.memory.progress.failures.get(task.text, 0),
        catalogue=agent.catalogue(about, facts),
        facts=facts,
        failures=tuple(agent.memory.failures.get(task.text, ())),
        taken=() if options.overwrite else network.taken_names(),
    )
    draft = obtain(agent, request, "written", task.text)
    if draft is None or not draft.skills:
        return None
    skill = draft.skills[-1].name
    if not whole:
        _hold_to(agent, skill, lacking)
    return skill


def _hold_to(agent: Agent, skill: str, lacking: tuple[Condition, ...]) -> None:
    """Add to the contract what the skill was written for, if the model forgot to."""
    contract = agent.network.contract(skill)
    forgotten = [
        Effect(each.names, each.count, each.kind)
        for each in lacking
        if not any(what_it_makes(effect, each) for effect in contract.effects)
    ]
    if forgotten:
        fixed = replace(contract, amount=None, effects=(*contract.effects, *forgotten))
        agent.network.declare(skill, fixed)
