"""What a real run leaves behind, whether it succeeded or not: V, contracts and tests."""

from __future__ import annotations

from psn_tools.agent.concepts.conditions import gains
from psn_tools.agent.concepts.memory import Sample, Success
from psn_tools.agent.method.acting.attempts import Attempt, Played
from psn_tools.agent.method.consolidate.calibration import SAMPLES_KEPT, calibrate
from psn_tools.agent.method.state.agent import Agent
from psn_tools.gate.gate import SITUATIONS_KEPT
from sandbox.runs import Call
from sandbox.world import Case


def learn_from(agent: Agent, attempt: Attempt) -> None:
    """Count one run for each skill that ran: a success if every call kept its contract."""
    network = agent.network
    outcomes: dict[str, bool] = {}
    for call, success in _calls(agent, attempt):
        # Its caller or the plan answers for a failure without the preconditions.
        if success or not network.contract(call.name).unmet_needs(call):
            outcomes[call.name] = outcomes.get(call.name, True) and success
        _calibrate(agent, call, success)
    network.count_runs(outcomes)
    for played in attempt.played:
        if outcomes.get(played.step.skill):
            _keep_as_test(agent, played)


def executed(agent: Agent, attempt: Attempt) -> tuple[str, ...]:
    return tuple(dict.fromkeys(call.name for call, _ in _calls(agent, attempt)))


def _calls(agent: Agent, attempt: Attempt) -> list[tuple[Call, bool]]:
    network, culprit = agent.network, None if attempt.success else attempt.culprit
    roots = [played.run.trace for played in attempt.played[:-1]] + [attempt.culprit]
    return [
        (call, call != culprit and network.contract(call.name).kept_by(call))
        for root in filter(None, roots)
        for call in root.walk()
        if call.kind == "skill" and call.name in network.library
    ]


def _calibrate(agent: Agent, call: Call, success: bool) -> None:
    contract = agent.network.contract(call.name)
    held, gained = dict(call.before.inventory), gains(call.before, call.after)
    sample = Sample(held, gained, contract.batches(call.args), success)
    samples = [*agent.memory.samples.get(call.name, []), sample][-SAMPLES_KEPT:]
    agent.memory.samples[call.name] = samples
    agent.network.contracts[call.name] = calibrate(contract, samples, agent.options)


def _keep_as_test(agent: Agent, played: Played) -> None:
    step, trace = played.step, played.run.trace
    if played.situation is None or trace is None:
        return
    gained = gains(trace.before, trace.after)
    promised = {
        name: min(gained[name], promise.count)
        for promise in agent.network.contract(step.skill).promises(step.args)
        for name in promise.names
        if promise.kind == "inventory" and name in gained
    }
    case = Case(played.situation, step.args)
    agent.network.gate.record(step.skill, case, promised)
    successes = agent.memory.successes.setdefault(step.skill, [])
    successes.append(Success(case, promised))
    del successes[1 : 1 - SITUATIONS_KEPT]
