"""The profile of Voyager."""

from __future__ import annotations

from dataclasses import replace

from analyzer.game.data import game_data
from analyzer.hosts.builtins import BUILTINS, NODE_GLOBALS
from analyzer.hosts.linkers import SHARED_SCOPE
from analyzer.hosts.mineflayer import api
from analyzer.hosts.mineflayer.api import written_members
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host, Policy
from analyzer.hosts.shapes import with_members
from analyzer.hosts.voyager import primitives
from analyzer.library import HostSettings

_GOALS = """
    Goal GoalBlock GoalNear GoalXZ GoalNearXZ GoalY GoalGetToBlock GoalLookAtBlock GoalBreakBlock
    GoalCompositeAny GoalCompositeAll GoalInvert GoalFollow GoalPlaceBlock
"""
_BLOCK_ALIASES = {"lapis_lazuli_ore": "lapis_ore"}
_ITEM_ALIASES = {
    "leather_cap": "leather_helmet",
    "leather_tunic": "leather_chestplate",
    "leather_pants": "leather_leggings",
    **_BLOCK_ALIASES,
}
_HOST_EVENTS = frozenset({"chatEvent", "closeChest", "removeChest", "save"})
_BOT = {
    "inventoryUsed": "() => number @reads // How many of the 36 inventory slots are in use.",
    "save": "(event: string) => void",
}
_ONLY_FOR_SKILLS = frozenset({"cheats", "chat-only", "key-mismatch", "borrowed-helper"})
_TAUGHT = """
    Vec3 GoalNear GoalXZ GoalLookAtBlock mcData.itemsByName mcData.blocksByName bot.entity.position
    bot.chat bot.inventory.items bot.inventory.count bot.inventory.findInventoryItem
    bot.inventoryUsed bot.findBlock bot.findBlocks bot.blockAt bot.nearestEntity bot.equip
    bot.consume bot.dig bot.lookAt bot.activateItem bot.activateBlock bot.useOn bot.fish bot.sleep
    bot.waitForTicks bot.pathfinder.goto bot.health bot.food
"""


def build(settings: HostSettings) -> Host:
    version, own = settings.game_version or "1.19", settings.own_primitives
    contracts = {name: each for name, each in primitives.CONTRACTS.items() if name not in own}
    host = like_voyager("voyager", version, contracts, {})
    return replace(host, policy=Policy(_ONLY_FOR_SKILLS)) if own else host


def like_voyager(name: str, version: str, contracts: dict[str, str], bot: dict[str, str]) -> Host:
    """Voyager's profile, with these primitives and these further members of the bot."""
    return Host(
        name=name,
        game_version=version,
        linker=SHARED_SCOPE,
        globals=Declarations(
            {**BUILTINS.written, **NODE_GLOBALS.written, **_globals(), **contracts}
        ),
        primitives=Declarations(contracts),
        modules=Declarations(api.PACKAGES),
        types=with_members(api.shapes(), "Bot", Declarations({**_BOT, **bot})),
        events=api.events() | _HOST_EVENTS,
        game=replace(game_data(version), item_aliases=_ITEM_ALIASES, block_aliases=_BLOCK_ALIASES),
        taught=tuple(_TAUGHT.split()),
    )


def _globals() -> dict[str, str]:
    return {
        "bot": "Bot @pure",
        "mcData": "McData @pure",
        **written_members("Vec3Module"),
        **{name: written_members("PathfinderModule")[name] for name in ("Movements", "pathfinder")},
        **{name: written_members("Goals")[name] for name in _GOALS.split()},
    }
