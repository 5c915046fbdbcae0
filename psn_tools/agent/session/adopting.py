"""Starts a run from a user's library, with what is known or can be found out of each skill."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import networkx

from analyzer.graph import call_graph
from analyzer.library import ChangeSet, Library, Skill
from analyzer.lint import lint
from analyzer.program import Program
from analyzer.rules.registry import RULES
from psn_tools.agent.concepts.contracts import Contract, contract_of
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.concepts.stored_conditions import stored_contract
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.store.library import StoredRun
from psn_tools.agent.store.records import Refusal
from psn_tools.libraries.formats.stored import StoredLibrary
from sandbox.jobs.judging import examine


def taken_as_they_are(library: Library, options: LearnOptions) -> tuple[Skill, ...]:
    """The skills that enter a run without the gate.

    In the sandbox an old defect is left for REFLECT to repair. A real game gets only gated code.
    """
    if options.env != "sandbox":
        return ()
    findings = lint(Program(library))
    unfit = {
        f.skill for f in findings if f.rule == "syntax-error" or RULES[f.rule].family == "cheats"
    }
    return tuple(skill for skill in library if skill.name not in unfit)


def adopt(agent: Agent, stored: StoredLibrary, progress: Callable[[int, int], None] | None) -> None:
    """The skills that are not yet in the network face the gate, callees first."""
    network, library = agent.network, stored.library
    groups = networkx.condensation(call_graph(Program(library)).reverse())
    members = {n: sorted(groups.nodes[n]["members"]) for n in groups}
    for done, group in enumerate(networkx.lexicographical_topological_sort(groups, members.get)):
        if progress:
            progress(done, len(members))
        _admit(agent, [library[name] for name in members[group] if name not in network.library])
        for name in filter(network.library.skills.__contains__, members[group]):
            network.log(ChangeSet((library[name],)), "imported", f"from {stored.path.name}")
            network.declare(name, _contract(agent, stored, name))
    agent.memory.unproven = list(network.library.skills)


def _admit(agent: Agent, skills: Sequence[Skill]) -> None:
    verdict = agent.network.gate.judge(ChangeSet(tuple(skills)))
    if verdict.accepted:
        agent.network.gate.accept(verdict)
        return
    rules = tuple(dict.fromkeys(f.rule for f in verdict.findings if f.severity == "error"))
    agent.log.refusals += (
        Refusal("import", skill.name, verdict.stage, rules, verdict.feedback) for skill in skills
    )


def _contract(agent: Agent, stored: StoredLibrary, skill: str) -> Contract:
    if isinstance(stored, StoredRun):
        return stored.contracts.get(skill, Contract())
    contract = stored_contract(stored.record(skill))
    if contract.effects:
        return contract
    network = agent.network
    return contract_of(
        examine(network.gate.sandbox, network.program, skill, seed=agent.options.seed)
    )
