"""The step that a refused reply lacks, written as code for its host.

A weak model mends only what an error names. Told that its fuel does not burn, it changes the fuel,
even where the task was to mine. So a refusal also says what to call, where the game's data tell.
"""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from analyzer.findings import Finding
from analyzer.game.data import GameData, Recipe
from analyzer.hosts.profile import Host
from analyzer.hosts.types import Declaration, Verb
from analyzer.nodes import FUNCTIONS, LOOPS
from analyzer.program import Program
from analyzer.values.calls import Call
from psn_tools.gate.verdict import Verdict
from sandbox.games import Game
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import ANY, Goal, GoalKind
from sandbox.jobs.meanings import PLACED_AS
from sandbox.jobs.promises import read_promise
from sandbox.jobs.steps import Step, steps_in
from sandbox.jobs.supplies import supplies
from sandbox.runs import Run

_VERB_OF_A_DEED: dict[GoalKind, Verb] = {"dug": "mines", "killed": "kills", "placed": "places"}
_OTHER_WAYS: tuple[Verb, ...] = ("takes", "opens", "fishes", "uses", "attacks")
"""Code that does one of these may come by an item in a way that the game's data do not show."""
_COMMON = ("stone", "deepslate", "dirt", "clay", "cow", "pig", "sheep", "chicken")
"""With the ores, the sources to advise for an item that is not simply its own block."""
_BESIDE_THE_BOT = "bot.entity.position.offset(1, 0, 0)"


@dataclass(frozen=True)
class _Way:
    verb: Verb
    thing: str
    count: int = 1
    is_sure: bool = True
    """Whether it can be relied on, and so be advised."""


def advice_on(verdict: Verdict, program: Program, game: Game) -> list[str]:
    """Lines to end the feedback with. `program` has the refused change."""
    skill = program.skills.get(verdict.changes.put[0].name) if verdict.changes.put else None
    if verdict.stage == "parse" or skill is None or skill.main is None:
        return []
    if verdict.rehearsal and (failure := verdict.rehearsal.first_failure):
        return list(_missing_preparations(program.host, failure.run))
    errors = [each for each in verdict.findings if each.severity == "error"]
    return list(_missing_calls(SkillCode(game, program, skill.name), errors))


def _missing_calls(code: SkillCode, errors: Sequence[Finding]) -> Iterator[str]:
    """For each thing that the skill's task or name promises, and that none of its calls can do."""
    host, promise = code.program.host, read_promise(code)
    if host.game is None or promise is None or promise.source not in ("task", "name"):
        return
    lines = {each.line for each in errors if each.skill == code.entry.name}
    calls = [call for call in code.all_calls if not _is_misused(call, code, lines)]
    for goal in (claim.goals[0] for claim in promise.claims if claim.goals):
        if ANY not in goal.names and (lack := _lack(code, goal, calls)):
            yield f"To {goal}, write: {lack}"


def _missing_preparations(host: Host, run: Run) -> Iterator[str]:
    """What the first step that failed in a run needed, and could have had."""
    step = next((each for each in steps_in(run, host) if each.complaint), None)
    if host.game is None or step is None or not step.things:
        return
    ways = [*_ingredient_ways(host.game, step), *_station_ways(step)]
    if ways and all(written := [_written(host, way) for way in ways]):
        yield f"Before {step.call.name}, add: {' '.join(written)}"


def _is_misused(call: Call, code: SkillCode, lines: Collection[int]) -> bool:
    """A faulty call of Mineflayer itself is better replaced by a primitive than mended."""
    is_faulty = call in code.own_calls and call.node.line in lines
    return is_faulty and call.name not in code.program.host.primitives


def _lack(code: SkillCode, goal: Goal, calls: Sequence[Call]) -> str:
    host, verbs = code.program.host, Counter(call.verb for call in calls)
    if goal.kind == "eaten":
        return "" if verbs["equips"] else _meal(host, goal.names[0])
    assert host.game is not None
    ways = _ways_to(host.game, goal)
    if not ways or any(verbs[verb] for verb in _OTHER_WAYS):
        return ""
    needed = goal.count if goal.kind == "killed" and _is_unrolled(code) else 1
    return "" if sum(verbs[way.verb] for way in ways) >= needed else _written(host, ways[0])


def _is_unrolled(code: SkillCode) -> bool:
    """Each of its calls runs once at most: it has no loop, and no other function to call."""
    program, entry = code.program, code.entry
    has_helpers = program.callees(entry.name) or len(entry.source.of_type(*FUNCTIONS)) > 1
    return not (has_helpers or entry.source.of_type(*LOOPS))


def _ways_to(game: GameData, goal: Goal) -> list[_Way]:
    if verb := _VERB_OF_A_DEED.get(goal.kind):
        is_placed_as_another = verb == "places" and goal.names[0] in PLACED_AS.values()
        return [_Way(verb, goal.names[0], goal.count, not is_placed_as_another)]
    items = goal.names if goal.kind in ("gained", "obtained") else ()
    return [way for item in items for way in _ways_to_get(game, item, goal.count)]


def _ways_to_get(game: GameData, item: str, count: int) -> list[_Way]:
    """Those that can be advised first, and of them, gathering before making."""
    stock = supplies(game)
    parts, recipes, sources = stock.parts(item), game.recipes.get(item, ()), stock.sources(item)
    usual = [each for each in sources if each in _COMMON or each.endswith("_ore")]
    sure = set(usual or ([item] if sources == [item] else ())) - set(stock.chancy_sources(item))
    ways = [_Way("mines" if s in game.drops else "kills", s, count, s in sure) for s in sources]
    if parts and game.smelting.get(parts[0]) == item:
        ways.append(_Way("smelts", parts[0], count))
    if parts and recipes:
        ways.append(_Way("crafts", item, math.ceil(count / recipes[0].count)))
    return sorted(ways, key=lambda way: not way.is_sure)


def _ingredient_ways(game: GameData, step: Step) -> Iterator[_Way]:
    """By the recipe that lacks least, and of those, one whose parts can be made of what is held."""
    held, stock = Counter(step.call.before.inventory), supplies(game)

    def distance(recipe: Recipe) -> tuple[int, int]:
        lacking = Counter(recipe.ingredients) - held
        makeable = (held.keys() >= set(stock.parts(each, held) or [each]) for each in lacking)
        return lacking.total(), -sum(makeable)

    recipes = game.recipes.get(step.things[0], ()) if step.verb == "crafts" else ()
    if recipe := min(recipes, key=distance, default=None):
        for item, count in (Counter(recipe.ingredients) - held).items():
            yield from _ways_to_get(game, item, count)[:1]


def _station_ways(step: Step) -> Iterator[_Way]:
    """To place the table or the furnace that the step asks for, if the bot holds one."""
    station = {"crafts": "crafting_table", "smelts": "furnace"}.get(step.verb or "", "")
    is_asked_for = step.call.error and station.replace("_", " ") in step.complaint
    if is_asked_for and step.call.before.inventory.get(station):
        yield _Way("places", station)


def _meal(host: Host, food: str) -> str:
    if not (host.declaration("mcData") and host.declaration("bot.consume")):
        return ""
    return f'await bot.equip(mcData.itemsByName["{food}"].id, "hand"); await bot.consume();'


def _written(host: Host, way: _Way) -> str:
    """By the host's first primitive for it, or empty if it has none. Kills are made one by one."""
    primitive = next((p for p in host.primitives.values() if p.verb == way.verb and p.doc), None)
    if not (way.is_sure and primitive and primitive.role and (given := _arguments(primitive, way))):
        return ""
    call = f"await {primitive.name}({', '.join(given)});"
    is_repeated = way.verb == "kills" and way.count > 1 and not primitive.role.count
    return f"for (let i = 0; i < {way.count}; i++) {call}" if is_repeated else call


def _arguments(primitive: Declaration, way: _Way) -> list[str]:
    """Empty if the primitive wants one whose meaning its role does not tell."""
    role, parameters = primitive.role, primitive.signatures[0].parameters
    assert role is not None
    slots = (role.thing, role.count, role.fuel, role.where)
    values = (json.dumps(way.thing), str(way.count), '"coal"', _BESIDE_THE_BOT)
    known = {0: "bot"} | {s.index: v for s, v in zip(slots, values, strict=True) if s and not s.key}
    wanted = [index for index, each in enumerate(parameters) if index in known or not each.optional]
    is_complete = all(index in known for index in range(wanted[-1] + 1))
    return [known[index] for index in wanted] if is_complete else []
