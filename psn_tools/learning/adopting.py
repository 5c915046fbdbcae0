"""Starts a run from a user's library, whose skills pass the gate like any others."""

from __future__ import annotations

from collections.abc import Callable

import networkx

from analyzer.graph import call_graph
from analyzer.library import ChangeSet
from analyzer.program import Program
from psn_tools.formats.runs import StoredRun
from psn_tools.formats.stored import StoredLibrary
from psn_tools.learning.agent import Agent
from psn_tools.learning.contracts import Contract
from psn_tools.learning.inference import infer_contract
from psn_tools.learning.stored_conditions import stored_contract
from psn_tools.store.records import Refusal


def adopt(agent: Agent, stored: StoredLibrary, progress: Callable[[int, int], None] | None) -> None:
    """Callees go first. A skill that is refused is left out, and takes its callers with it."""
    network, library = agent.network, stored.library
    groups = networkx.condensation(call_graph(Program(library)).reverse())
    members = {n: sorted(groups.nodes[n]["members"]) for n in groups}
    for done, group in enumerate(networkx.lexicographical_topological_sort(groups, members.get)):
        if progress:
            progress(done, len(members))
        verdict = network.gate.judge(ChangeSet(tuple(library[name] for name in members[group])))
        if not verdict.accepted:
            rules = tuple(dict.fromkeys(f.rule for f in verdict.findings if f.severity == "error"))
            agent.log.refusals += (
                Refusal("import", name, verdict.stage, rules, verdict.feedback)
                for name in members[group]
            )
            continue
        network.accept(verdict, "imported", f"from {stored.path.name}")
        for name in members[group]:
            network.declare(name, _contract(agent, stored, name))


def _contract(agent: Agent, stored: StoredLibrary, skill: str) -> Contract:
    if isinstance(stored, StoredRun):
        return stored.contracts.get(skill, Contract())
    contract = stored_contract(stored.record(skill))
    return (
        contract if contract.effects else infer_contract(agent.network, skill, agent.options.seed)
    )
