"""Tries in the sandbox whether a new function gets as many of a thing as its name promises."""

from __future__ import annotations

from rewriter.proposals import Promise
from sandbox.sandbox import Sandbox
from sandbox.world import Case, World

_PLENTY = 64
_KIT = {"diamond_pickaxe": 1, "coal": _PLENTY}
_STATIONS = {"crafting_table": 1, "furnace": 1}


def falls_short(sandbox: Sandbox, promise: Promise) -> bool:
    """Whether a function that has all it needs gets some but too few, and does not tell its
    caller."""
    game = promise.program.host.game
    if game is None or promise.item not in game.items:
        return False
    inventory, nearby = dict(_KIT), dict(_STATIONS)
    for verb, name in promise.means:
        if verb == "crafts":
            for recipe in game.recipes.get(name, ())[:4]:
                inventory |= dict.fromkeys(recipe.ingredients, _PLENTY)
        elif verb == "smelts" and name in game.items:
            inventory[name] = _PLENTY
        elif verb in ("mines", "kills") and (name in game.blocks or name in game.mobs):
            nearby[name] = min(2 * promise.count, _PLENTY)
    inventory.pop(promise.item, None)
    world = World(inventory=inventory, nearby=nearby, terrain="flat")
    run = sandbox.run(promise.program, promise.function, Case(world, promise.arguments))
    held = run.state.inventory.get(promise.item, 0)
    return run.status == "ok" and run.result is not False and 0 < held < min(promise.count, _PLENTY)
