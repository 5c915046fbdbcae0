"""The failures that rules can explain in any game. The game adds its own."""

from __future__ import annotations

from collections.abc import Iterator

from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.operators import Issue
from psn_tools.agent.method.state.network import Network
from psn_tools.text.wording import describe_failure
from sandbox.runs import Call


def called_skills(call: Call, network: Network) -> list[Call]:
    """The nearest calls of other skills below this one."""
    return [c for c in _own_calls(call, network) if c.kind == "skill"]


def own_actions(call: Call, network: Network) -> list[Call]:
    return [c for c in _own_calls(call, network) if c.kind != "skill"]


def diagnose(call: Call, network: Network) -> Iterator[Issue]:
    error = call.error
    if error and error.skill == call.name and error.crash:
        fix = "Test the value before using it, and use only the documented API."
        yield Issue("missing_check", 0.9, "guard the line", describe_failure(error), fix)
    if error and error.name == "Limit" and error.skill in (call.name, None):
        fix = "Give each loop a bound, and throw when it is reached."
        yield Issue("missing_check", 0.9, "bound the loop", error.message, fix)
    if not error and (broken := network.contract(call.name).broken_promises(call)):
        evidence = f"it returned without getting {listed(broken)}"
        fix = "Count what was gained before returning; go on, or throw, if it is too little."
        yield Issue("missing_check", 0.6, "check the result", evidence, fix)
    for child in called_skills(call, network):
        yield from _misused(child, network)


def _misused(child: Call, network: Network) -> Iterator[Issue]:
    contract, step = network.contract(child.name), Step(child.name, child.args)
    if not contract.kept_by(child) and (unmet := contract.unmet_needs(child)):
        evidence = f"{step} was called without {listed(unmet)}"
        fix = f"Get {listed(unmet)} first, or declare it as a precondition."
        yield Issue("missing_precondition", 0.8, "prepare the call", evidence, fix)
    elif not child.error and (broken := contract.broken_promises(child)):
        evidence = f"{step} did not get {listed(broken)}, and the skill went on"
        yield Issue("unchecked_child_effect", 0.4, "check the child", evidence, "Count after it.")


def _own_calls(call: Call, network: Network) -> Iterator[Call]:
    """The calls that a skill made, with those of its helper functions that are no entries."""
    pending = list(reversed(call.children))
    while pending:
        each = pending.pop()
        if each.kind == "skill" and (each.name not in network.library or each.name == call.name):
            pending += reversed(each.children)
        else:
            yield each
