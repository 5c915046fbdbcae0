"""Writes down how an iteration went, for the record and for the curriculum."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from analyzer.library import ChangeSet, Library
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.attempts import Attempt
from psn_tools.agent.method.consolidate.experience import executed
from psn_tools.agent.method.state.agent import Agent
from sandbox.runs import State


def note_run(agent: Agent, steps: Sequence[Step], attempt: Attempt) -> None:
    log, state = agent.log, attempt.state
    log.ran, log.steps = bool(steps), tuple(map(str, steps))
    log.success, log.feedback, log.fault = attempt.success, attempt.feedback, attempt.fault
    log.executed = executed(agent, attempt)
    # A table or a furnace may be made and placed within one call.
    states = [state, *(c.after for run in agent.traces if run.trace for c in run.trace.walk())]
    log.milestones = [
        name
        for name in agent.domain.milestones
        if name not in agent.memory.milestones
        and any(s.inventory.get(name) or s.achievements.get(name) for s in states)
    ]
    agent.memory.milestones += log.milestones


def discard_new_skills(agent: Agent, before: Library) -> None:
    """Take back the new skills, in the baselines that keep none or only those that worked."""
    keep, network = agent.options.keep, agent.network
    if keep == "all" or (keep == "successes" and agent.log.success):
        return
    back = network.library.changes_to(before)
    put = (
        s
        for s in back.put
        if s.name not in network.library or s.code != network.library[s.name].code
    )
    if changes := ChangeSet(tuple(put), back.remove):
        network.take_back(changes, "discarded", f"the setting keep is {keep!r}")


def close_task(agent: Agent, task: Task, start: State) -> Literal["newly mastered"] | None:
    log, memory = agent.log, agent.memory
    log.task = task.text
    log.reused = log.ran and "write" not in agent.model.usage()
    if not log.ran and not log.success:
        log.fault = agent.model.halted
        log.feedback = log.fault or log.feedback or _why_no_plan(agent)
    elif not log.success and not log.fault:
        log.fault = agent.model.halted  # The failure could not be repaired, so it costs no try.
    if log.fault:
        return None
    is_new = log.success and task.text not in memory.progress.mastered
    memory.progress.note(task, log.success)
    failures = [*memory.failures.pop(task.text, []), log.feedback]
    if not log.success and agent.options.memory:
        memory.failures[task.text] = failures[-agent.options.memory :]
    if is_new:
        memory.first_starts[task.text] = replace(start, nearby={})
    return "newly mastered" if is_new else None


def _why_no_plan(agent: Agent) -> str:
    if not agent.log.refusals:
        return "the model wrote no skill for it"
    last = agent.log.refusals[-1]
    return last.feedback if last.stage == "reply" else f"no code passed the gate. {last.feedback}"
