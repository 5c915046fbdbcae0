"""How items are used and worn, which the game's data does not say. Each is told by its name."""

from __future__ import annotations

from analyzer.game.data import GameData

SMELTING_TICKS = 200
SEEDS = {
    "wheat": "wheat_seeds",
    "beetroot": "beetroot_seeds",
    "melon_slice": "melon_seeds",
}
"""Harvests that cannot be planted, and what is planted for them."""

_PLACED_AS_OTHER_THINGS = (
    *("_bucket", "_seeds", "_boat", "_raft", "minecart", "item_frame", "_spawn_egg", "_berries"),
    *("armor_stand", "painting", "end_crystal", "redstone", "string", "carrot", "potato"),
    *("cocoa_beans", "flint_and_steel", "fire_charge", "bone_meal", "ender_eye", "lead", "_pod"),
)
_USED_ON_A_BLOCK = (
    *("_hoe", "_shovel", "_axe", "_pickaxe", "_seeds"),
    *("flint_and_steel", "bone_meal", "shears"),
)
_WORN = {
    "head": ("_helmet", "_head", "_skull", "carved_pumpkin"),
    "torso": ("_chestplate", "elytra"),
    "legs": ("_leggings",),
    "feet": ("_boots",),
}
ARMOUR_SLOTS = tuple(_WORN)


def is_placeable(game: GameData, item: str) -> bool:
    return item not in SEEDS and (item in game.blocks or item.endswith(_PLACED_AS_OTHER_THINGS))


def fills_its_cell(game: GameData, block: str) -> bool:
    """Neither a body nor another block fits in with it."""
    is_partial = block == "snow" or block.endswith(("carpet", "slab", "candle", "door"))
    return block in game.blocks and game.blocks[block].solid and not is_partial


def is_bucket(item: str) -> bool:
    """Whether an item is a bucket that is used in the air. Powder snow is placed like a block."""
    return item.endswith("bucket") and item != "powder_snow_bucket"


def needs_a_target(game: GameData, item: str) -> bool:
    """Using it in the air does nothing."""
    is_block = item in game.blocks and item not in ("lily_pad", "frogspawn") and not worn_on(item)
    return is_block or item.endswith(_USED_ON_A_BLOCK)


def is_consumable(game: GameData, item: str) -> bool:
    return item in game.foods or item in ("potion", "milk_bucket", "honey_bottle", "ominous_bottle")


def is_held_down(game: GameData, item: str) -> bool:
    """Whether using an item takes time, so that letting go at once wastes it."""
    return item in ("bow", "trident", "shield") or is_consumable(game, item)


def worn_on(item: str) -> str | None:
    return next((slot for slot, endings in _WORN.items() if item.endswith(endings)), None)
