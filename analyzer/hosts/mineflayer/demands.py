"""What Mineflayer's functions ask of their caller, beyond the types of their arguments.

Read from the packages' sources and from the rules of a vanilla server. Each table is keyed by the
name under which the analyzer knows the function, and a number in it is the place of an argument.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from analyzer.hosts.types import Verb

REACH = 6
"""The bot's reach in blocks. The server ignores what is done to anything further off."""
SEARCH_RADIUS = {"bot.findBlock": 16, "bot.findBlocks": 16, "bot.nearestEntity": math.inf}
"""Unless the call limits it."""

_CONTAINERS = ("bot.openContainer", "bot.openChest", "bot.openDispenser")
OPENERS = (*_CONTAINERS, "bot.openFurnace", "bot.openVillager", "bot.openAnvil", "bot.openBlock")

NEAR = {
    **dict.fromkeys((*OPENERS, "bot.openEnchantmentTable", "bot.sleep", "bot.dig"), 0),
    **dict.fromkeys(("bot.placeBlock", "bot.placeEntity", "bot.activateBlock"), 0),
    **dict.fromkeys(("bot.attack", "bot.useOn", "bot.activateEntity", "bot.mount"), 0),
    "bot.craft": 2,
}
"""These do not walk: the argument must be within reach."""

FACES = {"bot.placeBlock": 1, "bot.placeEntity": 1, "bot.activateBlock": 1}
DESTINATIONS = {"bot.equip": 1, "bot.unequip": 0}
TABLES = {"bot.recipesFor": 3, "bot.recipesAll": 2, "bot.craft": 2}
"""The place of each call's table argument. Without one, only the inventory's own grid is used."""
STANDS_FOR_ARGUMENT = frozenset({"bot.blockAt", "bot.recipesFor", "bot.recipesAll"})
"""What these give is about the same block or item as their first argument."""

_WINDOWS = ("Chest", "Furnace", "bot.inventory")
OWN_FOR_CONTAINER = {
    "items": "containerItems",
    "count": "containerCount",
    "findInventoryItem": "findContainerItem",
}
"""A window's methods that read the bot's own slots, and their twins for the container's."""
OF_A_CONTAINER = frozenset(
    f"{window}.{method}" for window in _WINDOWS for method in OWN_FOR_CONTAINER.values()
)

SETTINGS = ("Movements", "Pathfinder", "PVP", "CollectBlock")
"""The shapes that are set up by assigning to their members."""
MIRRORED = {
    "Bot": ("health", "food", "foodSaturation", "heldItem", "quickBarSlot", "isSleeping"),
    "Time": ("timeOfDay", "isDay"),
}
"""Members that only copy what the server says."""
IN_PLACE = {
    "add": "plus",
    "subtract": "minus",
    "translate": "offset",
    "floor": "floored",
    "round": "rounded",
    "scale": "scaled",
    "normalize": "unit",
    "set": "",
    "update": "",
}
"""The methods that change a Vec3, and their twins that give a new one."""

MEMBER_RANGES = {
    ("Bot", "food"): (0, 20),
    ("Bot", "foodSaturation"): (0, 20),
    ("Time", "timeOfDay"): (0, 24000),
}

BROKEN = {
    "GoalBreakBlock": "It always throws. Write `new GoalLookAtBlock(position, bot.world)`.",
}
LEAVING = frozenset({"bot.quit", "bot.end"})
EXCLUSIVE: tuple[Verb, ...] = (
    "moves",
    "explores",
    "mines",
    "crafts",
    "smelts",
    "kills",
    "places",
    "fishes",
    "eats",
)
"""The roles that need the bot's legs or its hand to themselves."""


class Range(NamedTuple):
    low: float
    high: float
    advice: str
    is_strict: bool = True
    """False if a number outside it is legal, but hardly meant."""


_RADIANS = "It is in radians: multiply degrees by `Math.PI / 180`."
_SECONDS = Range(0, 4999, "It is in seconds, not milliseconds.", is_strict=False)
HOTBAR = Range(0, 8, "The hotbar's slots are 0 to 8. `bot.equip` takes an item from anywhere.")
RANGES = {
    "bot.look": {0: Range(-13, 13, _RADIANS), 1: Range(-3.2, 3.2, _RADIANS)},
    "bot.setQuickBarSlot": {0: HOTBAR},
    "bot.waitForTicks": {0: Range(0, 2999, "It is in ticks, 20 a second.", is_strict=False)},
    "GoalY": {0: Range(-64, 320, "The world's heights are -64 to 320.")},
    "exploreUntil": {2: _SECONDS},
    "killMob": {2: _SECONDS},
}


class Target(NamedTuple):
    noun: str
    endings: tuple[str, ...]
    """The endings of the names that will do."""


_STORAGE = ("chest", "barrel", "shulker_box", "hopper", "dispenser", "dropper", "minecart", "boat")
TARGETS = {
    **dict.fromkeys(_CONTAINERS, Target("a chest or the like", _STORAGE)),
    "bot.openFurnace": Target("a furnace", ("furnace", "smoker")),
    "bot.openAnvil": Target("an anvil", ("anvil",)),
    "bot.openEnchantmentTable": Target("an enchanting table", ("enchanting_table",)),
    "bot.openVillager": Target("a villager", ("villager",)),
    "bot.sleep": Target("a bed", ("_bed",)),
    "bot.craft": Target("a crafting table", ("crafting_table",)),
}
"""What the argument in `NEAR` must be."""


class Gap(NamedTuple):
    """One call only starts something, so that others must not follow it in the same tick."""

    followers: tuple[str, ...]
    message: str
    is_long: bool = False
    """A look or a change of hands in between is not enough."""


_CLICKS = ("bot.clickWindow", "bot.moveSlotItem", "bot.closeWindow")
_NOT_OPEN = (
    "does not wait for a window to open, so none is open yet."
    " Write `await bot.openContainer(block)`, or await the `windowOpen` event."
)
GAPS = {
    "bot.pathfinder.setGoal": Gap(
        (*NEAR, "bot.pathfinder.setGoal", "bot.pathfinder.stop"),
        "only starts the walk, so the bot has not moved yet."
        " Write `await bot.pathfinder.goto(goal)`.",
        is_long=True,
    ),
    "bot.activateItem": Gap(
        ("bot.deactivateItem",),
        "is undone in the same tick, so nothing is drawn or eaten. Wait in between.",
    ),
    "bot.pvp.attack": Gap(
        ("bot.pvp.stop", "bot.pvp.forceStop"),
        "only starts the fight, even if it is awaited. Wait for the `stoppedAttacking` event.",
    ),
    "bot.activateBlock": Gap(_CLICKS, _NOT_OPEN),
    "bot.activateEntity": Gap(_CLICKS, _NOT_OPEN),
    "bot.setControlState": Gap(
        ("bot.setControlState", "bot.clearControlStates"),
        "is undone before a tick has passed, so the bot does not move."
        " Await `bot.waitForTicks(ticks)` in between.",
    ),
    **dict.fromkeys(
        ("Furnace.putInput", "Furnace.putFuel"),
        Gap(
            ("Furnace.takeOutput",),
            "does not wait for the furnace, which takes 200 ticks an item. Await them first.",
            is_long=True,
        ),
    ),
}

HELD = {
    "bot.placeBlock": "place",
    "bot.activateItem": "air",
    "bot.activateBlock": "block",
    "bot.consume": "eat",
    "bot.fish": "fish",
}
"""How these use the item in the hand."""

OCCUPYING = frozenset({"GoalBlock"})
"""The goals that are met only with the bot's feet in the cell."""

CHAT_GAP, CHAT_BURST = 20, 10
"""The ticks that the server wants between two messages, and how many more it lets pass."""
EACH_TICK = frozenset({"physicsTick", "physicTick", "move", "entityMoved"})

KEYED_BY = {"bot.entities": "numbers", "bot.players": "usernames"}

CALLED_OFF_BY = {
    "bot.dig": ("bot.stopDigging", "bot.dig"),
    "bot.pathfinder.goto": ("bot.pathfinder.stop", "bot.pathfinder.setGoal", "bot.pathfinder.goto"),
    "bot.fish": ("bot.activateItem", "bot.fish"),
}
"""After one of these, the promise of the pending action rejects."""

ARRIVALS = {"GoalBlock": "xyz", "GoalNear": "xyz", "GoalXZ": "xz", "GoalNearXZ": "xz", "GoalY": "y"}
"""The coordinates that each goal takes. A range may follow them."""


class Trap(NamedTuple):
    shape: str
    message: str
    unless: str = ""
    """A word that shows the code to mean it. Without one, only a test against a number is wrong."""


MISLEADING = {
    "selectedItem": Trap("Window", "is what the cursor drags. Write `bot.heldItem`.", "click"),
    "health": Trap("Entity", "is never set. Read `bot.health`, or whether a mob `isValid`."),
    "food": Trap("Entity", "is never set. Read `bot.food`."),
    "metadata": Trap("Item", "is always 0 since 1.13. Read `name`, or `durabilityUsed` for wear."),
    "time": Trap("Time", "runs on past the first day. Write `timeOfDay`."),
}
