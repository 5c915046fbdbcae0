"""Finds the skill that does nothing at all, and so fails whatever it was meant for."""

from __future__ import annotations

from analyzer.bots import is_given_bot
from sandbox.jobs.causes import Cause
from sandbox.jobs.code import SkillCode
from sandbox.jobs.steps import steps_in
from sandbox.sandbox import Sandbox
from sandbox.world import Case, World


def idleness(sandbox: Sandbox, code: SkillCode, seed: int) -> Cause | None:
    """Only code that never looks at the world is judged so, as then one run speaks for all."""
    if not _is_blind(code):
        return None
    case = Case(World(seed, terrain="flat"))
    (outcome,) = sandbox.probe(code.program, code.skill, [case])
    run = sandbox.run(code.program, code.skill, case, brief=True)
    has_done_something = outcome.result or outcome.questions or steps_in(run, code.program.host)
    if has_done_something or run.status not in ("ok", "error"):
        return None
    if run.error:
        message = f"it does nothing but throw, in any world: {run.error.message}"
        return Cause("delivers-nowhere", message, case, run.error.line)
    skipped = next((call for call in code.own_calls if call.verb), None)
    if skipped:
        message = f"it never gets to {skipped.name}, and takes no action in any world"
        return Cause("delivers-nowhere", message, case, skipped.node.line)
    talks = any(call.effect == "talks" for call in code.own_calls)
    return None if talks else Cause("delivers-nowhere", "it does nothing", case)


def _is_blind(code: SkillCode) -> bool:
    """It takes the bot alone, keeps no state, and uses the bot only to call the host."""
    entry = code.entry
    if entry.is_module or len(entry.parameters) != 1 or code.program.callees(entry.name):
        return False
    if any(binding.function is None for binding in entry.scopes.top.bindings.values()):
        return False
    bot = entry.scopes.binding(entry.parameters[0].target)
    calls = [call for call in code.own_calls if call.effect in ("acts", "talks")]
    uses = {node for call in calls for node in (*call.arguments, *call.node.children[0].walk())}
    if bot is None or not is_given_bot(code.program, entry):
        return False
    return all(use.node in uses for use in bot.references)
