"""REFLECT, phase I: blame flows down the calls that ran. No code changes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from psn_tools.agent.concepts.operators import Issue, Reflect, Reflection
from psn_tools.agent.method.repair.diagnoses import called_skills, diagnose, own_actions
from psn_tools.agent.method.state.agent import Agent
from psn_tools.agent.method.state.knowledge import names_in_code
from sandbox.runs import Call


@dataclass
class Blamed:
    call: Call
    depth: int
    weight: float
    feedback: str
    issues: tuple[Issue, ...]
    children: list[Blamed] = field(default_factory=list)


def assign_blame(agent: Agent, root: Call, feedback: str) -> Blamed:
    seen = {root.name}

    def visit(call: Call, depth: int, weight: float, feedback: str) -> Blamed:
        ran = _telling_calls(agent, call)
        reflection = _reflect(agent, call, feedback, ran)
        blamed = Blamed(call, depth, weight, feedback, reflection.issues)
        for blame in sorted(reflection.children, key=lambda each: -each.weight):
            share = min(blame.weight, 1.0)
            if (
                blame.skill in ran
                and blame.skill not in seen
                and share >= agent.options.blame_floor
            ):
                seen.add(blame.skill)
                blamed.children.append(visit(ran[blame.skill], depth + 1, share, blame.feedback))
        return blamed

    return visit(root, 0, 1.0, feedback)


def _telling_calls(agent: Agent, call: Call) -> dict[str, Call]:
    """For each child, its last call that went wrong, or else its last."""
    contract = agent.network.contract
    children = called_skills(call, agent.network)
    return {c.name: c for c in sorted(children, key=lambda c: not contract(c.name).kept_by(c))}


def _reflect(agent: Agent, call: Call, feedback: str, ran: dict[str, Call]) -> Reflection:
    network = agent.network
    own_part = replace(call, children=tuple(own_actions(call, network)))
    diagnoses = (*diagnose(call, network), *agent.domain.diagnose(own_part))
    (skill,) = network.known([call.name])
    # The prompt has no API text, so it gets the contracts of the primitives that ran.
    named = [each.name for each in own_part.children]
    named += names_in_code(network.program.entries[call.name])
    request = Reflect(
        state=call.after,
        skill=skill,
        call=call,
        feedback=feedback,
        children=network.known(ran),
        diagnoses=diagnoses,
        facts=agent.facts(feedback, call.before, named),
    )
    reflection = agent.model.ask(request).reply or Reflection(diagnoses, ())
    issues = (
        replace(i, magnitude=min(i.magnitude, 1)) for i in reflection.issues if i.magnitude > 0
    )
    return replace(reflection, issues=tuple(issues))
