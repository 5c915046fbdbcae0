"""The two Mineflayer hosts: Voyager's, and that of the PSN authors."""

from __future__ import annotations

from dataclasses import replace

from analyzer.game.data import game_data
from analyzer.hosts import primitives
from analyzer.hosts.builtins import BUILTINS, NODE_GLOBALS
from analyzer.hosts.linkers import OWN_SCOPES, SHARED_SCOPE
from analyzer.hosts.mineflayer import mineflayer_events, mineflayer_shapes, written_members
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host
from analyzer.hosts.shapes import with_members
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
_MODULES = {
    "minecraft-data": "(version: string | number) => McData @pure",
    "vec3": "((x?: any, y?: any, z?: any) => Vec3) | Vec3Module @pure",
    "mineflayer-pathfinder": "PathfinderModule @pure",
}
_HOST_EVENTS = frozenset({"chatEvent", "closeChest", "removeChest", "save"})
_VOYAGER_BOT = {
    "inventoryUsed": "() => number @reads // How many of the 36 inventory slots are in use.",
    "save": "(event: string) => void",
}
_PSN_BOT = {
    **_VOYAGER_BOT,
    "position": "Vec3",
    "checkRecipe": "(name: ItemName, count: number = 1, table: Block | boolean | null = null) =>"
    " {exists: boolean, available: boolean, message: string, recipe?: Recipe, reason?: string,"
    " missing?: Array<{name: string, need: number, have: number}>} @reads"
    " // Whether the item can be crafted now, and if not, what is missing.",
}
_TAUGHT = """
    Vec3 GoalNear GoalXZ GoalLookAtBlock mcData.itemsByName mcData.blocksByName bot.entity.position
    bot.chat bot.inventory.items bot.inventory.count bot.inventory.findInventoryItem
    bot.inventoryUsed bot.findBlock bot.findBlocks bot.blockAt bot.nearestEntity bot.equip
    bot.consume bot.dig bot.lookAt bot.activateItem bot.activateBlock bot.useOn bot.fish bot.sleep
    bot.waitForTicks bot.pathfinder.goto
"""


def voyager_host(settings: HostSettings) -> Host:
    return _host("voyager", settings.game_version or "1.19", primitives.VOYAGER, _VOYAGER_BOT)


def psn_host(settings: HostSettings) -> Host:
    host = _host("psn", settings.game_version or "1.19.4", primitives.PSN, _PSN_BOT)
    taught = (*host.taught, "bot.checkRecipe")
    return replace(host, linker=OWN_SCOPES, supplies_bot=True, taught=taught)


def _host(name: str, version: str, contracts: dict[str, str], bot: dict[str, str]) -> Host:
    return Host(
        name=name,
        game_version=version,
        linker=SHARED_SCOPE,
        supplies_bot=False,
        globals=Declarations(
            {**BUILTINS.written, **NODE_GLOBALS.written, **_globals(), **contracts}
        ),
        primitives=Declarations(contracts),
        modules=Declarations(_MODULES),
        types=with_members(mineflayer_shapes(), "Bot", Declarations(bot)),
        events=mineflayer_events() | _HOST_EVENTS,
        game=replace(game_data(version), item_aliases=_ITEM_ALIASES, block_aliases=_BLOCK_ALIASES),
        taught=tuple(_TAUGHT.split()),
    )


def _globals() -> dict[str, str]:
    return {
        "bot": "Bot @pure",
        "mcData": "McData @pure",
        "require": "(name: ModuleName) => any @loads(thing=name)",
        **written_members("Vec3Module"),
        **{name: written_members("PathfinderModule")[name] for name in ("Movements", "pathfinder")},
        **{name: written_members("Goals")[name] for name in _GOALS.split()},
    }
