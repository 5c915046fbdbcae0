"""Decides a task that has no goal, by what its run changed."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.hosts.profile import Host
from psn_tools.agent.concepts.operators import Answer, Judge, Judgement
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.state.agent import Agent
from sandbox.deeds import joined
from sandbox.runs import Call, Run, State


def idleness(run: Run, host: Host) -> str:
    """The complaint against a run that did nothing but talk and look, or else nothing."""
    if run.trace is None or any(_acted(call, host) for call in run.trace.walk()):
        return ""
    said = f'; it said "{run.chat[-1]}", and talk is not evidence' if run.chat else ""
    return f"it did nothing in the world{said}"


def ask_judge(
    agent: Agent, task: Task, runs: Sequence[Run], before: State, after: State
) -> Answer[Judgement]:
    host = agent.network.program.host
    calls = [call for run in runs if run.trace for call in run.trace.walk()]
    reports = {text for call in calls for text in call.chat}
    request = Judge(
        state=after,
        task=task.text,
        before=before,
        deeds=joined(run.deeds for run in runs),
        actions=tuple(call for call in calls if _is_action(call, host)),
        claims=tuple(text for run in runs for text in run.chat if text not in reports),
        remarks=tuple(agent.memory.remarks.get(task.text, ())),
    )
    return agent.model.ask(request)


def _is_action(call: Call, host: Host) -> bool:
    declaration = host.declaration(call.name)
    return call.kind != "skill" and (declaration is None or declaration.effect == "acts")


def _acted(call: Call, host: Host) -> bool:
    """Whether a call acted. A primitive that only says why it did nothing has not."""
    only_spoke = call.chat and not call.log and call.before == call.after
    return _is_action(call, host) and not (call.error or only_spoke)
