"""The profile of Crafter: what a skill can see and do in it."""

from __future__ import annotations

from analyzer.errors import PsnError
from analyzer.hosts.builtins import BUILTINS
from analyzer.hosts.crafter import BLOCKS, CREATURES, PLACEABLE, RESOURCES, TOOLS, VERSION, VITALS
from analyzer.hosts.linkers import SHARED_SCOPE
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host
from analyzer.hosts.types import Shape
from analyzer.library import HostSettings


def _choice(*names: str) -> str:
    return " | ".join(f'"{name}"' for name in names)


_BLOCK, _CREATURE, _ITEM = _choice(*BLOCKS), _choice(*CREATURES), _choice(*RESOURCES, *TOOLS)
_UNTIL = "until?: (sync () => any)"
_WALK = f"maxSteps: number = 100, dig: boolean = false, {_UNTIL}"

_PRIMITIVES = {
    "look": "(bot: Bot) => Array<Array<string | null>> @reads"
    " // The view: 7 rows of 9 names of blocks and creatures, with the player in the middle and"
    " null beyond the world.",
    "moveToward": f"(bot: Bot, target: {_choice(*BLOCKS, *CREATURES)} | Vec2,"
    f" options?: {{{_WALK}}}) => Promise<boolean> @moves(thing=target, until=options.until)"
    " // Walks over known ground until it faces the position, or the nearest thing of that name."
    " False if no way is known, `until` comes true (asked before each step) or the steps run out."
    " With `dig` it cuts through whatever its tools allow. It never steps into lava.",
    "moveTo": f"(bot: Bot, position: Vec2, options?: {{{_WALK}}}) => Promise<boolean>"
    " @moves(where=position, until=options.until)"
    " // Like moveToward, but ends standing on the position.",
    "explore": f"(bot: Bot, options?: {{{_WALK}, along?: {_BLOCK}}}) => Promise<boolean>"
    " @explores(until=options.until)"
    " // Walks to what is still unseen, where it can next to `along`. True once `until` is.",
    "collect": "(bot: Bot) => Promise<string | null> @mines"
    " // Works once on the block in front, and gives the item that it yielded, if any."
    " Throws if a tool is missing or there is nothing to collect.",
    "place": f"(bot: Bot, name: {_choice(*PLACEABLE)}) => Promise<void> @places(thing=name)"
    " // Puts it on the tile in front. Throws if the tile is unfit or an item is missing.",
    "make": f"(bot: Bot, name: {_choice(*TOOLS)}) => Promise<void> @crafts(thing=name)"
    " // Throws if an item is missing, or a station is not among the 8 tiles around the player.",
    "attack": "(bot: Bot) => Promise<boolean> @attacks"
    " // Strikes the creature in front once. True if it is gone. Throws if there is none.",
    "drink": "(bot: Bot) => Promise<void> @drinks"
    " // One sip. Throws unless there is water in front.",
    "eat": "(bot: Bot) => Promise<boolean> @eats"
    " // Bites the cow or ripe plant in front once. True if it is eaten. Throws if there is none.",
    "sleep": "(bot: Bot) => Promise<boolean> @sleeps"
    " // Sleeps until rested (true) or hurt (false). Throws if energy is full.",
    "wait": f"(bot: Bot, options?: {{maxSteps: number = 1, {_UNTIL}}}) => Promise<boolean>"
    " @waits(until=options.until)"
    " // Stands still. True once `until` is.",
}

_SEARCH = f"{{matching: {_BLOCK} | Array<{_BLOCK}>, maxDistance?: number"
_BOT = {
    **dict.fromkeys(VITALS, "number // From 0 to 9."),
    "daylight": "number // From 0 to 1. A day has 300 steps; below 0.5 from step 148 to 272.",
    "time": "number // Steps since the episode began.",
    "position": "Vec2 // Any {x, y} is a Vec2. x grows to the right and y downward, from 0 to 63.",
    "facing": "Vec2 // One tile's offset, such as {x: 0, y: 1}.",
    "inventory": "Inventory",
    "entities": "Array<Entity> // The creatures in view, nearest first, as {name, position}.",
    "distanceTo": "(position: Vec2) => number @reads // In steps, ignoring obstacles.",
    "blockAt": "(position: Vec2) => Block | null @reads"
    " // {name, position, walkable}, as last seen; null if never seen.",
    "findBlock": f"(options: {_SEARCH}}}) => Block | null @reads @finds(thing=options.matching)"
    " // The nearest that was seen.",
    "findBlocks": f"(options: {_SEARCH}, count: number = 1}}) => Array<Vec2>"
    " @reads @finds(thing=options.matching, count=options.count)"
    " // Nearest first.",
    "nearestEntity": f"(name: {_CREATURE} | Array<{_CREATURE}>, maxDistance?: number)"
    " => Entity | null @reads @finds(thing=name)"
    " // Only those in view.",
    "chat": "(message: string) => void @talks // Adds a line to the run's log.",
}
_SHAPES = {
    "Bot": _BOT,
    "Inventory": {
        "count": f"(name: {_ITEM}) => number @reads @counts(thing=name) // At most 9.",
        "items": "() => Array<{name: string, count: number}> @reads @lists",
    },
    "Vec2": {"x": "number", "y": "number"},
    "Block": {"name": "string", "position": "Vec2", "walkable": "boolean"},
    "Entity": {"name": "string", "position": "Vec2"},
}


def build(settings: HostSettings) -> Host:
    if settings.game_version not in (None, VERSION):
        raise PsnError(f"the host 'crafter' has only version {VERSION}: {settings.game_version!r}")
    members = [f"bot.{name}" for name in _BOT if name != "inventory"]
    return Host(
        name="crafter",
        game_version=VERSION,
        linker=SHARED_SCOPE,
        plays="crafter",
        globals=Declarations({**BUILTINS.written, "bot": "Bot @pure", **_PRIMITIVES}),
        primitives=Declarations(_PRIMITIVES),
        types={name: Shape(name, Declarations(written)) for name, written in _SHAPES.items()},
        taught=(*members, "bot.inventory.count", "bot.inventory.items"),
    )
