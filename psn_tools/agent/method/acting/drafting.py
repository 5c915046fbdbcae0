"""Takes a model's code through the gate, and sends refusals back a bounded number of times."""

from __future__ import annotations

from dataclasses import replace

from analyzer.library import ChangeSet
from psn_tools.agent.concepts.operators import Draft, Patch, Refused, Write
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.store.records import Cause, Refusal
from psn_tools.gate.verdict import Verdict

NO_CHANGE = Draft("", (), "no change")


def obtain(agent: Agent, request: Write | Patch, cause: Cause, reason: str) -> Draft | None:
    """The draft that is now part of the network, `NO_CHANGE`, or None if none passed."""
    for number in range(1, 2 + agent.options.gate_retries):
        answer = agent.model.ask(request)
        if agent.model.halted and answer.reply is None:
            return None
        draft = answer.reply
        if draft is None:
            _refuse(agent, request, "", "reply", answer.problem)
            continue
        if not draft.code.strip():
            return NO_CHANGE
        verdict = _check(agent, request, draft)
        if not verdict.accepted:
            rules = (f.rule for f in verdict.findings if f.severity == "error")
            feedback, stage = verdict.feedback, str(verdict.stage)
            _refuse(agent, request, verdict.changes.names[-1], stage, feedback, *rules)
        elif feedback := _overreach(agent, request, draft, verdict.changes):
            _refuse(agent, request, verdict.changes.names[-1], "reply", feedback, "overreach")
        else:
            return _adopt(agent, request, draft, verdict, cause, reason)
        request = replace(request, refused=Refused(draft.code, feedback, number))
    return None


def _check(agent: Agent, request: Write | Patch, draft: Draft) -> Verdict:
    names = [skill.name for skill in draft.skills]
    if isinstance(request, Patch):
        names = [*(name for name in names if name != request.skill.name), request.skill.name]
    return agent.network.gate.check(draft.code, skills=names)


def _overreach(agent: Agent, request: Write | Patch, draft: Draft, changes: ChangeSet) -> str:
    """The feedback for a draft that redefines another skill or declares none, or else nothing."""
    if isinstance(request, Write):
        taken = [name for name in changes.names if name in request.taken]
    else:
        others = (name for name in changes.names if name != request.skill.name)
        taken = [name for name in others if name in agent.network.library]
    if taken:
        return f"{', '.join(taken)} is taken and may not be defined here. Pick a new name."
    if isinstance(request, Write) and not draft.skills:
        return "`skills` is empty. Declare each function that is a skill, the main one last."
    return ""


def _adopt(
    agent: Agent, request: Write | Patch, draft: Draft, verdict: Verdict, cause: Cause, reason: str
) -> Draft:
    network, before = agent.network, agent.network.library
    issues = request.issues if isinstance(request, Patch) else ()
    network.gate.accept(verdict)
    declared = [skill for skill in draft.skills if skill.name in verdict.changes.names]
    network.annotate(replace(network.library[s.name], description=s.description) for s in declared)
    changes = before.changes_to(network.library)
    network.log(changes, cause, draft.summary or reason, issues)
    for skill in declared:
        network.declare(skill.name, skill.contract)
    agent.memory.unproven += (name for name in changes.names if name not in agent.memory.unproven)
    contracts_differ = isinstance(request, Patch) and (
        request.skill.contract != network.contract(request.skill.name)
    )
    if isinstance(request, Patch) and not changes and not contracts_differ:
        return NO_CHANGE
    return replace(draft, skills=tuple(declared))


def _refuse(
    agent: Agent, request: Write | Patch, skill: str, stage: str, feedback: str, *rules: str
) -> None:
    refusal = Refusal(request.operator, skill, stage, tuple(dict.fromkeys(rules)), feedback)
    agent.log.refusals.append(refusal)
