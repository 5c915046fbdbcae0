"""Why it may say nothing of a skill that it delivered in none of our worlds."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.hosts.types import Verb
from sandbox.jobs.code import FETCHING, STANDING_STILL
from sandbox.jobs.luck import was_hindered
from sandbox.jobs.sentences import word_set
from sandbox.jobs.steps import Step
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds, fixed_points
from sandbox.search.explore import Exploration
from sandbox.world import World

_NEVER_THERE = {
    **dict.fromkeys(("players", "player", "username"), "another player"),
    **dict.fromkeys(
        ("getDroppedItem", "objectType", "Item", "item_stack", "item"), "dropped items"
    ),
    **dict.fromkeys(("dimension", "biome"), "a certain region"),
    **dict.fromkeys(("enchants", "nbt"), "enchantments"),
}
_SELDOM_THERE = word_set(
    """light skyLight metadata getProperties durabilityUsed experience oxygenLevel isInWater
    vehicle on once emptySlotCount blockAt blockAtCursor onGround"""
)
"""A branch that no world reached may wait for one of these."""
_OF_RIPENESS = word_set("metadata getProperties blockAt")
_DOING = (
    *FETCHING,
    "sleeps",
    "drops",
    "places",
    "stores",
    "equips",
    "eats",
    "uses",
    "moves",
    "attacks",
)


_NO_HELP: tuple[Verb, ...] = (*STANDING_STILL, "moves", "explores", "mines", "crafts", "smelts")
_TAKES_ANOTHER_STEP = ("placed", "eaten", "killed", "stored", "fed", "slept")
"""The goals that none of those steps is for."""


def lacks_a_step(trials: Trials, found: Exploration) -> bool:
    """Whether the code has no step for a part of its promise, so that no world would help."""
    claims = trials.promise.claims
    calls_for_one = any(all(g.kind in _TAKES_ANOTHER_STEP for g in c.readings) for c in claims)
    return calls_for_one and not found.statuses["unsupported"] and trials.code.can_only(_NO_HELP)


def doubt(
    trials: Trials, worlds: GenerousWorlds, tried: Sequence[World], found: Exploration
) -> str | None:
    code, runs = trials.code, [trials.run(world) for world in tried]
    if api := next((api for run in runs for api in run.unsupported), None):
        return f"{api} is not modelled by the sandbox"
    if code.has_guessed_arguments:
        return "it did not deliver, but its arguments were guessed"
    words = code.space.clues.words
    if missing := next((_NEVER_THERE[word] for word in words if word in _NEVER_THERE), None):
        return f"it did not deliver, but it may need {missing}, which no generated world has"
    if (fixed_points(code) or code.space.occasion.place) and not worlds.uses_a_chest:
        return "it did not deliver, but what it expects at its fixed coordinates is not known"
    if was_hindered(trials, tried[0], only_by_digging=True):
        return "it found no room to build where it had dug, which may be the fault of the world"
    if step := next(
        filter(lambda each: _is_open_ended(each, worlds), trials.steps(tried[0])), None
    ):
        return f"{step} neither failed nor had an effect before the skill ended"
    if step := _unseen_deed(trials, tried[0]):
        return f"what {step} does is not traced, and leaves no mark on the world"
    if any(run.interruption for run in runs[:1]):
        return "the bot died in the world that was made for it"
    is_ripe = worlds.has_a_ripe_field and any(call.verb == "finds" for call in code.own_calls)
    seldom = _SELDOM_THERE - _OF_RIPENESS if is_ripe else _SELDOM_THERE
    may_wait = code.reads_a_height or not seldom.isdisjoint(words)
    if may_wait and (line := _unreached_action(trials, found)):
        return f"it did not deliver, but line {line} may wait for something that no world had"
    return None


def _unseen_deed(trials: Trials, world: World) -> Step | None:
    """A primitive that may have kept a promise which only the bot's own actions can show."""
    if all(goal.kind not in ("slept", "fed", "used") for goal in trials.promise.readings):
        return None
    primitives = (step for step in trials.steps(world) if step.call.kind == "primitive")
    return next((step for step in primitives if step.verb in ("sleeps", "uses", None)), None)


def _is_open_ended(step: Step, worlds: GenerousWorlds) -> bool:
    """A primitive may return while its fight goes on. Whether a plugin gets to a plant, which no
    ray hits, depends on its fork."""
    if step.call.log:
        return False
    if step.verb == "kills":
        return step.call.kind == "primitive" and not step.complaint
    blocks = filter(None, map(worlds.game.blocks.get, step.things))
    return step.verb == "mines" and step.call.kind == "action" and any(not b.solid for b in blocks)


def _unreached_action(trials: Trials, found: Exploration) -> int | None:
    """The line of a call that acts, in a branch that no run took."""
    missed = [s.node for s in found.sites if s.is_branch and s.hit not in found.fair_hits]
    unaided = (outcome for outcome in found.kept if not outcome.case.world.faults)
    made = {name.rpartition(".")[2] for outcome in unaided for name in outcome.called}
    for call in trials.code.own_calls:
        is_made = call.name.rpartition(".")[2] in made
        if call.verb in _DOING and (not is_made or any(b.contains(call.node) for b in missed)):
            return call.node.line
    return None
