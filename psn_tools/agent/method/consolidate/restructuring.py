"""Refactors around the skills that have just worked, and takes back a refactor that hurts."""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

from psn_tools.agent.concepts.memory import Outcome, Probation
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.store.records import RefactorRecord
from psn_tools.tools.refactoring.loop import refactor_through
from psn_tools.tools.refactoring.results import Refactor

_OUTCOMES_KEPT = 100


def refactor_around(agent: Agent, skill: str) -> None:
    options, memory = agent.options, agent.memory
    memory.since_refactoring.append(skill)
    if not options.refactor or len(memory.since_refactoring) < options.refactor_every:
        return
    recent = [name for name in memory.since_refactoring if name in agent.network.library]
    memory.since_refactoring = []
    around = {neighbour for name in recent for neighbour in _neighbours(agent, name)}
    for refactor in refactor_through(
        agent.network.gate,
        around=around,
        most=options.refactors_at_once,
        refused=memory.refused_refactors,
    ):
        _note(agent, refactor)


def watch_refactors(agent: Agent, executed: tuple[str, ...], success: bool) -> None:
    """Records a real run. A refactor is judged by the next tasks that run a skill it affects."""
    memory = agent.memory
    memory.outcomes = [*memory.outcomes, Outcome(executed, success)][-_OUTCOMES_KEPT:]
    # The latest comes first, as it may stand on an earlier one.
    for probation in memory.probations[::-1]:
        if set(probation.affected) & set(executed):
            probation.after.append(success)
        if len(probation.after) >= agent.options.rollback_window:
            memory.probations.remove(probation)
            _rule_on(agent, probation)


def _neighbours(agent: Agent, skill: str) -> list[str]:
    network = agent.network
    text = f"{skill} {network.library[skill].description}"
    similar = [name for name in network.similar(text, agent.options.related + 1) if name != skill]
    family = (*network.program.callers(skill), *network.program.callees(skill))
    near = [skill, *family, *similar[: agent.options.related]]
    # Without what earlier refactors drew out of them, the same code would be drawn out again.
    helpers = (n for n in network.program.dependencies(near) if not network.contract(n).effects)
    return [*near, *helpers]


def _note(agent: Agent, refactor: Refactor) -> None:
    memory, r = agent.memory, refactor
    record = (r.key, r.kind, tuple(r.skills), r.status, r.reason, r.summary, r.diff, r.inverse)
    agent.log.refactors.append(RefactorRecord(*record))
    if r.status != "verified":
        memory.refused_refactors.append(r.key)
        return
    agent.network.log(r.changes, "refactored", r.summary)
    earlier = [o.success for o in memory.outcomes if set(o.skills) & set(r.changes.names)]
    before = earlier[-agent.options.rollback_window :]
    memory.probations.append(
        Probation(r.key, r.summary, r.changes, r.inverse, r.changes.names, before)
    )


def _rule_on(agent: Agent, probation: Probation) -> None:
    if not probation.before:
        return
    before, after = fmean(probation.before), fmean(probation.after)
    if after >= before * (1 - agent.options.rollback_drop):
        return
    reason = f"{probation.summary}: success fell from {before:.0%} to {after:.0%}"
    network, inverse = agent.network, probation.inverse
    # A skill that has been patched since then keeps its patch, and so what it calls stays too.
    intact = {s.name for s in probation.changes.put if _still_is(agent, s.name, s.code)}
    put = tuple(s for s in inverse.put if s.name in intact or s.name not in network.library)
    restored = {skill.name for skill in put}
    unused = (
        name
        for name in inverse.remove
        if name in network.library and set(network.program.callers(name)) <= restored
    )
    changes = replace(inverse, put=put, remove=tuple(unused))
    if changes and network.take_back(changes, "rolled back", reason):
        agent.log.rollbacks.append(probation.key)
        agent.memory.refused_refactors.append(probation.key)


def _still_is(agent: Agent, skill: str, code: str) -> bool:
    library = agent.network.library
    return skill in library and library[skill].code == code
