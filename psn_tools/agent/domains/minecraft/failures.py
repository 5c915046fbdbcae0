"""Minecraft's frequent failures, diagnosed from what a skill's primitives did to the state."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from psn_tools.agent.concepts.conditions import gains
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.operators import Issue
from psn_tools.text.wording import describe_counts
from sandbox.runs import Call


def diagnose(call: Call, game: GameData) -> Iterator[Issue]:
    """The issues in a call's primitives. Only the last call of each primitive is judged."""
    last = {child.name: child for child in call.children if child.kind == "primitive"}
    for name, child in last.items():
        if child.error and child.error.message.startswith(f"{name}:"):
            fix = "Pass the arguments that its contract names, in their order."
            yield Issue("api_contract", 0.9, "correct the call", child.error.message, fix)
        elif child.args and (rule := _RULES.get(name)):
            yield from rule(child, game)


def _crafting(call: Call, game: GameData) -> Iterator[Issue]:
    recipes, held = game.recipes.get(str(call.args[0]), ()), call.before.inventory
    runs = _count(call, 1)
    shortfalls = [
        {n: lack for n, c in recipe.ingredients.items() if (lack := c * runs - held.get(n, 0)) > 0}
        for recipe in recipes
    ]
    if shortfalls and all(shortfalls):
        lacking = describe_counts(min(shortfalls, key=lambda each: sum(each.values())))
        fix = "Work out the ingredients for all runs, and get each after whatever uses it up."
        yield Issue("miscounted_resources", 0.8, "get more", f"{_step(call)} lacked {lacking}", fix)
    elif call.error:
        yield _no_station(call, "crafting table")


def _smelting(call: Call, game: GameData) -> Iterator[Issue]:
    made = gains(call.before, call.after).get(game.smelting.get(str(call.args[0]), ""), 0)
    if call.error and "furnace" in call.error.message:
        yield _no_station(call, "furnace")
    elif made < _count(call, 2):
        evidence = f"{_step(call)} made {made}, holding {describe_counts(call.before.inventory)}"
        fix = "Hold all of the input, and fuel for all of it, before smelting."
        yield Issue("miscounted_resources", 0.8, "get more", evidence, fix)


def _mining(call: Call, game: GameData) -> Iterator[Issue]:
    block = game.blocks.get(str(call.args[0]))
    if block and block.tools and not any(tool in call.before.inventory for tool in block.tools):
        evidence = f"{_step(call)} needs a {block.tools[0]} or better"
        yield Issue("missing_precondition", 0.9, "get the tool", evidence, "Require the tool.")
    elif not gains(call.before, call.after):
        fix = "Explore until one is in sight, and then mine."
        yield Issue("placement_or_movement", 0.6, "explore", f"{_step(call)} got nothing", fix)


def _placing(call: Call, game: GameData) -> Iterator[Issue]:
    item = str(call.args[0])
    held = call.before.inventory.get(item, 0)
    if not held:
        evidence = f"there was no {item} to place"
        yield Issue("missing_precondition", 0.8, "get it first", evidence, f"Make a {item} first.")
    elif call.after.inventory.get(item, 0) >= held:
        evidence = call.error.message if call.error else f"{item} was not placed"
        fix = "Choose an air block that has a solid one under it, and dig one free if need be."
        yield Issue("placement_or_movement", 0.8, "choose another spot", evidence, fix)


def _exploring(call: Call, game: GameData) -> Iterator[Issue]:
    if not call.result and not call.error:
        evidence = f"exploring found nothing, and ended at height {call.after.position[1]:.0f}"
        fix = "Explore for longer, and at the height where the thing occurs."
        yield Issue("placement_or_movement", 0.6, "search further", evidence, fix)


def _no_station(call: Call, station: str) -> Issue:
    evidence = f"{_step(call)} threw: {call.error.message if call.error else ''}"
    fix = f"Place a {station} first, unless one is within 32 blocks."
    return Issue("missing_precondition", 0.8, f"place a {station}", evidence, fix)


def _count(call: Call, index: int) -> int:
    given = call.args[index] if index < len(call.args) else 1
    return int(given) if isinstance(given, int | float) else 1


def _step(call: Call) -> Step:
    return Step(call.name, call.args)


_RULES = {
    "craftItem": _crafting,
    "smeltItem": _smelting,
    "mineBlock": _mining,
    "placeItem": _placing,
    "exploreUntil": _exploring,
}
