"""Runs a plan, in the environment or in the sandbox, and says how it went."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.method.acting.judging import ask_judge, idleness
from psn_tools.agent.method.state.agent import Agent
from psn_tools.text.wording import describe_failure
from sandbox.deeds import joined
from sandbox.runs import Call, Run, State
from sandbox.world import Case, World


@dataclass(frozen=True)
class Played:
    step: Step
    run: Run
    situation: World | None
    """The world in which the step began, if that was asked for."""


@dataclass(frozen=True)
class Attempt:
    played: tuple[Played, ...]
    """The steps that ran, up to the first that failed."""
    state: State
    success: bool
    feedback: str = ""
    fault: str | None = None
    """What the environment did wrong, or could not do."""

    @property
    def culprit(self) -> Call | None:
        """The call at which REFLECT starts. A run that had to be killed left no trace."""
        if not self.played:
            return None
        step, run = self.played[-1].step, self.played[-1].run
        return run.trace or Call(
            step.skill, "skill", step.args, run.state, run.state, None, run.error
        )


_Player = Callable[[Step], tuple[Played, State]]


def perform(agent: Agent, task: Task, steps: Sequence[Step], start: State) -> Attempt:
    """Run the plan in the environment. The model judges a task that has no goal."""
    environment = agent.domain.environment

    def play(step: Step) -> tuple[Played, State]:
        situation = environment.situation() if agent.options.replay else None
        run = environment.run(agent.network.program, step.skill, step.args)
        agent.traces.append(run)
        state = run.state if run.interruption else environment.observe()
        return Played(step, run, situation), state

    attempt = _attempt(agent, task, steps, start, play)
    return _judged(agent, task, start, attempt) if attempt.success and not task.goal else attempt


def simulate(
    agent: Agent, task: Task, steps: Sequence[Step], start: State, world: World
) -> Attempt:
    """Run the plan in the sandbox. A task with no goal passes if its skill acts and ends well."""
    network = agent.network

    def play(step: Step) -> tuple[Played, State]:
        nonlocal world
        case = Case(world, step.args)
        run, aftermath = network.gate.sandbox.run_and_keep(network.program, step.skill, case)
        world = aftermath.saved if aftermath else world
        return Played(step, run, None), aftermath.observed if aftermath else run.state

    return _attempt(agent, task, steps, start, play)


def _attempt(
    agent: Agent, task: Task, steps: Sequence[Step], start: State, play: _Player
) -> Attempt:
    played: list[Played] = []
    state, trouble = start, ""
    for step in steps:
        result, state = play(step)
        played.append(result)
        if fault := _fault(result.run):
            return Attempt(tuple(played), state, False, fault, fault)
        if trouble := _trouble(agent, result):
            break
    if played and not (task.goal or trouble):
        trouble = idleness(played[-1].run, agent.network.program.host)
    deeds = joined(each.run.deeds for each in played)
    unmet = [each for each in task.goal_from(start) if not each.holds(state, deeds)]
    if not unmet and (task.goal or not trouble):
        return Attempt(tuple(played), state, True)
    shortfall = "; ".join(
        f"the goal needs {each}, and there is {each.level(state, deeds):g}" for each in unmet
    )
    return Attempt(tuple(played), state, False, trouble or shortfall)


def _fault(run: Run) -> str | None:
    if run.interruption:
        return f"{run.interruption}: {run.error.message}" if run.error else run.interruption
    if run.status == "unsupported":
        return f"the sandbox does not model {', '.join(run.unsupported)}"
    return None


def _trouble(agent: Agent, played: Played) -> str:
    step, run = played.step, played.run
    if run.error:
        return f"{step} failed: {describe_failure(run.error)}"
    broken = agent.network.contract(step.skill).broken_promises(run.trace) if run.trace else []
    said = f'; it last said "{run.chat[-1]}"' if run.chat else ""
    return f"{step} returned without getting {listed(broken)}{said}" if broken else ""


def _judged(agent: Agent, task: Task, start: State, attempt: Attempt) -> Attempt:
    """The attempt with the model's judgment.

    If the judge gives no answer, the task is neither done nor failed.
    """
    answer = ask_judge(agent, task, [each.run for each in attempt.played], start, attempt.state)
    if answer.reply is None:
        return replace(attempt, success=False, feedback=answer.problem, fault=answer.problem)
    return replace(attempt, success=answer.reply.success, feedback=answer.reply.reason)
