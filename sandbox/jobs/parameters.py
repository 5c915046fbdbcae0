"""Finds the fault of a skill whose arguments are not known, by trying each way to read them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from analyzer.hosts.types import Verb
from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.code import STANDING_STILL, SkillCode, is_amount
from sandbox.jobs.meanings import VERBS, Meanings
from sandbox.jobs.nouns import stem
from sandbox.jobs.promises import Promise
from sandbox.jobs.sentences import clauses_in, word_set, words_of
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds
from sandbox.sandbox import Sandbox
from sandbox.search.arguments import POINTS
from sandbox.world import Case, World

_SITES = ({"x": 3, "y": 64, "z": 3}, {"x": 3, "y": 63, "z": 3}, {"x": -6, "y": 64, "z": -6})
"""Where to build: above the ground, in it, and on the bot's other side."""
_DESTINATIONS = ({"x": 20, "y": 64, "z": -12}, {"x": -15, "y": 64, "z": 18})
_FAR = 10
_MANY = 12
"""More than one batch of any common recipe, and than one coal smelts."""
_OF_A_NAME = word_set("name names type kind target of by named")
_MINED = {"log": "birch_log", "wood": "birch_log", "ore": "gold_ore", "block": "sand"}
_EXAMPLES: dict[str, tuple[Verb, dict[str, str]]] = {
    **dict.fromkeys(("mine", "dig", "gain"), ("mines", _MINED)),
    "kill": ("kills", {"mob": "sheep", "animal": "sheep"}),
    "craft": ("crafts", {"item": "stone_sword"}),
}
"""By the sense of a skill's verb: the step that it takes, and a name for each kind of object."""


def at_building_sites(code: SkillCode, promise: Promise) -> Iterator[SkillCode]:
    """The code with each reading of its one unknown argument, if that says where to build."""
    place = _only_unknown(code)
    is_building = all(goal.kind == "placed" for goal in promise.readings)
    if place is None or not is_building or code.args[place] not in POINTS:
        return
    for site in _SITES:
        yield code.given(_with(code.args, place, site))


def asked_for_many(code: SkillCode) -> SkillCode | None:
    """The code with a larger amount, if it takes one and its other arguments are known."""
    slots = code.space.arguments.slots
    place = next((place for place, slot in enumerate(slots) if is_amount(slot)), None)
    if place is None or place > len(code.args) or code.has_guessed_arguments:
        return None
    return code.given(_with(code.args, place, _MANY)) if 0 < code.amount() < _MANY else None


def misused_argument(sandbox: Sandbox, code: SkillCode, seed: int) -> Cause | None:
    """A cause, if a skill that is told what to get takes its steps and gets too little of that."""
    game, place = code.program.host.game, _only_unknown(code)
    if game is None or place is None or (reading := _example(code, place)) is None:
        return None
    sense, verb, name = reading
    claim = Meanings(game, ()).of(sense, (name,), code.amount())
    if (
        claim is None
        or len({each for call, each, _ in code.literal_steps() if call.verb == verb}) > 1
    ):
        return None
    causes = []
    for spelling in dict.fromkeys((name, name.partition("_")[0])):
        told = code.given(_with(code.args, place, spelling))
        trials = Trials(sandbox, told, Promise("name", (claim,)))
        worlds = GenerousWorlds(game, told, claim.readings, seed)
        world = worlds.settled(worlds.first(), trials)
        if not trials.falls_short(world):
            return None
        steps = [step for step in trials.steps(world) if step.verb == verb]
        is_smooth = trials.run(world).status == "ok" and not any(s.complaint for s in steps)
        if (
            steps
            and is_smooth
            and _is_aimed(told, verb, {n for s in steps for n in s.things}, name)
        ):
            causes.append(cause_of(trials, "wrong-step", f'given "{spelling}" it', world))
    return next(iter(causes), None)


def missed_destination(sandbox: Sandbox, code: SkillCode, seed: int) -> Cause | None:
    """A cause, if a skill that is told where to go has no step for it, or goes somewhere else."""
    verb, *rest = words_of(code.name) or ("",)
    is_a_journey = VERBS.get(verb) == "go" and rest[:1] in (["to"], ["home"], ["back"])
    if not is_a_journey or code.program.host.game is None:
        return None
    causes = []
    for point in _DESTINATIONS:
        if (args := _pointing_at(code, point)) is None:
            return None
        case = Case(World(seed, terrain="flat"), args)
        run = sandbox.run(code.program, code.skill, case, brief=True)
        if run.status != "ok" or run.trace is None or run.result is not None:
            return None
        x, _, z = run.trace.after.position
        has_set_out = run.deeds.movement()["away"] > _FAR or code.can_only(STANDING_STILL)
        if not has_set_out or math.dist((x, z), (point["x"], point["z"])) <= _FAR:
            return None
        told = f"given x = {point['x']} and z = {point['z']} it ends at x = {x:.0f} and z = {z:.0f}"
        causes.append(Cause("wrong-step", f"its name promises to go to a place, but {told}.", case))
    return causes[0]


def _pointing_at(code: SkillCode, point: dict[str, int]) -> tuple[Any, ...] | None:
    """The arguments that name this point, if the skill takes only a position or its coordinates."""
    names = ["".join(slot.names) for slot in code.space.arguments.slots[: len(code.args)]]
    if names in (["x", "y", "z"], ["x", "z"]):
        return tuple(point[name] for name in names)
    return (point,) if len(names) == 1 and code.args[0] in POINTS else None


def _is_aimed(code: SkillCode, verb: Verb, things: set[str], name: str) -> bool:
    """Whether the steps went for the argument, or could go for nothing else than they did.

    A skill that falls back on a default for a name that it does not know does neither.
    """
    calls = [call for call in code.all_calls if call.verb == verb]
    literal = [call for call, _, _ in code.literal_steps() if call.verb == verb]
    return things == {name} or len(literal) == len(calls)


def _example(code: SkillCode, place: int) -> tuple[str, Verb, str] | None:
    """The sense, the step and a name to pass, if the parameter names the object of the verb."""
    clauses = clauses_in(words_of(code.name), VERBS)
    if len(clauses) != 1 or (sense := VERBS[clauses[0].verb]) not in _EXAMPLES:
        return None
    verb, names = _EXAMPLES[sense]
    told = words_of(" ".join(code.space.arguments.slots[place].names))
    objects, kinds = (
        {stem(w) for w in ws if w not in _OF_A_NAME} for ws in (clauses[0].rest, told)
    )
    is_the_object = (
        len(objects) == 1 and kinds <= objects and isinstance(code.args[place], str | None)
    )
    fitting = (name for kind, name in names.items() if is_the_object and stem(kind) in objects)
    return next(((sense, verb, name) for name in fitting), None)


def _only_unknown(code: SkillCode) -> int | None:
    slots = code.space.arguments.slots[: len(code.args)]
    places = [place for place, slot in enumerate(slots) if not is_amount(slot)]
    return places[0] if len(places) == 1 and code.has_guessed_arguments else None


def _with(args: tuple[Any, ...], place: int, value: Any) -> tuple[Any, ...]:
    return (*args[:place], value, *args[place + 1 :])
