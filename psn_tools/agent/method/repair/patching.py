"""REFLECT, phase II: the blamed skills are patched, leaves first."""

from __future__ import annotations

import re
from typing import Literal

from psn_tools.agent.concepts.operators import Patch, Proposal
from psn_tools.agent.method.acting.attempts import Attempt
from psn_tools.agent.method.acting.drafting import NO_CHANGE, obtain
from psn_tools.agent.method.repair.maturity import patch_probability
from psn_tools.agent.method.repair.reflecting import Blamed, assign_blame
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.method.state.knowledge import names_in_code
from psn_tools.agent.store.records import Gradient, Repair

_Outcome = Literal["patched", "unchanged", "frozen", "refused"]


def repair(agent: Agent, attempt: Attempt, *, rehearsal: bool = False) -> Repair | None:
    """Run both phases of REFLECT after a failure."""
    root = attempt.culprit
    if not agent.options.optimizer or root is None or root.name not in agent.network.library:
        return None
    gradients: list[Gradient] = []
    _patch_tree(agent, assign_blame(agent, root, attempt.feedback), gradients)
    agent.log.repairs.append(Repair(rehearsal, tuple(gradients)))
    return agent.log.repairs[-1]


def _patch_tree(agent: Agent, blamed: Blamed, gradients: list[Gradient]) -> list[str]:
    """Patch the children and then the skill, and give a report on each that changed."""
    reports = [line for child in blamed.children for line in _patch_tree(agent, child, gradients)]
    name = blamed.call.name
    outcome, summary = _patch(agent, blamed, reports)
    gradients.append(
        Gradient(name, blamed.depth, blamed.weight, blamed.feedback, blamed.issues, outcome)
    )
    return [*reports, f"{name}: {summary}"] if outcome == "patched" else reports


def _patch(agent: Agent, blamed: Blamed, reports: list[str]) -> tuple[_Outcome, str]:
    name, options = blamed.call.name, agent.options
    if not blamed.issues:
        return "unchanged", ""
    if agent.random.random() >= patch_probability(agent.network.library[name].value, options):
        return "frozen", ""
    (skill,) = agent.network.known([name])
    program = agent.network.program
    about = " ".join([name, *(f"{issue.evidence} {issue.direction}" for issue in blamed.issues)])
    earlier = agent.memory.proposals.get(name, [])
    facts = agent.facts(about, blamed.call.before, list(names_in_code(program.entries[name])))
    fixes = " ".join(issue.fix for issue in blamed.issues)
    named = [word for word in re.findall(r"[\w$]+", fixes) if word in agent.network.library]
    request = Patch(
        state=blamed.call.before,
        skill=skill,
        issues=blamed.issues,
        reports=tuple(reports),
        earlier=tuple(earlier),
        catalogue=agent.catalogue(about, facts, first=[*named, *program.callees(name)]),
        facts=facts,
    )
    draft = obtain(agent, request, "patched", blamed.feedback)
    if draft is NO_CHANGE or (draft is None and agent.model.halted):
        return "unchanged", ""
    outcome: _Outcome = "patched" if draft else "refused"
    summary = draft.summary if draft else agent.log.refusals[-1].feedback
    proposals = [*earlier, Proposal(blamed.issues, summary, outcome)]
    agent.memory.proposals[name] = proposals[max(0, len(proposals) - options.buffer) :]
    return outcome, summary
