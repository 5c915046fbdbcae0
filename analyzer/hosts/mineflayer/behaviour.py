"""The effects and roles of Mineflayer's API, which its type declarations do not give."""

from __future__ import annotations

_CONSTANT_SHAPES = frozenset(
    {"McData", "ItemData", "BlockData", "EntityData", "FoodData", "BiomeData"}
    | {"Recipe", "RecipeItem", "Vec3Module", "PathfinderModule", "Goals"}
)
"""The shapes whose values never change. Their functions are listed like any other."""

_PURE = {
    "Bot": "version majorVersion protocolVersion username registry inventory supportFeature"
    " pathfinder tool collectBlock pvp hawkEye creative",
    "Block": "name displayName type hardness diggable boundingBox material canHarvest",
    "Item": "name displayName type stackSize",
    "McData": "isNewerOrEqualTo isOlderThan supportFeature",
    "Vec3Module": "Vec3",
    "Goals": "Goal GoalBlock GoalCompositeAll GoalCompositeAny GoalGetToBlock GoalInvert GoalNear"
    " GoalNearXZ GoalXZ GoalY",
}

_READS = {
    # The game moves an entity by changing its position in place, so no `Vec3` is constant.
    "Vec3": "abs angleTo at clone cross distanceSquared distanceTo dot equals floored innerProduct"
    " isZero manhattanDistanceTo max min minus modulus norm offset plus rounded scaled toArray"
    " toString unit volume xy xyDistanceTo xz xzDistanceTo xzy yz yzDistanceTo",
    "Bot": "blockAt blockAtCursor blockAtEntityCursor blockInSight canDigBlock canSeeBlock digTime"
    " entityAtCursor findBlock findBlocks findPlayer findPlayers getControlState"
    " getEquipmentDestSlot getExplosionDamages hasPlugin isABed isAlive nearestEntity"
    " parseBedMetadata recipesAll recipesFor listenerCount",
    "Block": "biome digTime getProperties getSignText",
    "Entity": "effects getCustomName getDroppedItem isInLava isInWater isInWeb metadata",
    "Item": "nbt",
    "Window": "containerCount containerItems count countRange emptySlotCount findContainerItem"
    " findInventoryItem findItemRange findItemRangeName findItemsRange firstEmptyContainerSlot"
    " firstEmptyHotbarSlot firstEmptyInventorySlot firstEmptySlotRange items itemsRange sumRange",
    "Furnace": "fuelItem inputItem outputItem",
    "EnchantmentTable": "targetItem",
    "World": "getBiome getBlock getBlockData getBlockLight getBlockStateId getBlockType getColumn"
    " getColumnAt getColumns getSkyLight raycast",
    "Pathfinder": "bestHarvestTool isBuilding isMining isMoving",
    "PathfinderModule": "Movements",
    "Goals": "GoalBreakBlock GoalFollow GoalLookAtBlock GoalPlaceBlock",
    "CollectBlock": "findFromVein",
    "HawkEye": "getPlayer",
}

_LISTENING = {
    **dict.fromkeys(
        ("on", "once", "addListener", "prependListener", "prependOnceListener"), "@listens"
    ),
    **dict.fromkeys(("off", "removeListener", "removeAllListeners"), "@unlistens"),
}

_ROLES = {
    "Bot": {
        "chat": "@talks",
        "whisper": "@talks",
        "findBlock": "@finds(thing=options.matching)",
        "findBlocks": "@finds(thing=options.matching, count=options.count)",
        "nearestEntity": "@finds(thing=match)",
        "dig": "@mines(thing=block)",
        "craft": "@crafts(thing=recipe, count=count)",
        "placeBlock": "@places(where=referenceBlock)",
        "placeEntity": "@places(where=referenceBlock)",
        "attack": "@attacks(thing=entity)",
        "equip": "@equips(thing=item)",
        "consume": "@eats",
        "sleep": "@sleeps(where=bedBlock)",
        "toss": "@drops(thing=itemType, count=count)",
        "tossStack": "@drops(thing=item)",
        "fish": "@fishes",
        "activateItem": "@uses",
        "activateBlock": "@uses(thing=block)",
        "activateEntity": "@uses(thing=entity)",
        "useOn": "@uses(thing=targetEntity)",
        "openBlock": "@opens(thing=block)",
        "openChest": "@opens(thing=container)",
        "openContainer": "@opens(thing=container)",
        "openDispenser": "@opens(thing=container)",
        "openFurnace": "@opens(thing=furnace)",
        "openAnvil": "@opens(thing=anvil)",
        "openEnchantmentTable": "@opens(thing=enchantmentTable)",
        "openVillager": "@opens(thing=villager)",
        "closeWindow": "@closes(thing=window)",
        "setControlState": "@moves",
        "look": "@looks",
        "lookAt": "@looks(where=point)",
        "waitForTicks": "@waits(count=ticks)",
        "waitForChunksToLoad": "@waits",
        "awaitMessage": "@waits",
        "stopDigging": "@stops",
        "clearControlStates": "@stops",
        "deactivateItem": "@stops",
    },
    "Window": {
        "count": "@counts(thing=itemType)",
        "containerCount": "@counts(thing=itemType)",
        "items": "@lists",
        "containerItems": "@lists",
        "findInventoryItem": "@finds(thing=item)",
        "findContainerItem": "@finds(thing=item)",
        "deposit": "@stores(thing=itemType, count=count)",
        "withdraw": "@takes(thing=itemType, count=count)",
        "close": "@closes",
    },
    "Furnace": {
        "putInput": "@smelts(thing=itemType, count=count)",
        "putFuel": "@smelts(fuel=itemType, count=count)",
        **dict.fromkeys(("takeFuel", "takeInput", "takeOutput"), "@takes"),
    },
    "Pathfinder": {"goto": "@moves(where=goal)", "setGoal": "@moves(where=goal)", "stop": "@stops"},
    "Tool": {"equipForBlock": "@equips"},
    "CollectBlock": {"collect": "@mines(thing=target)", "cancelTask": "@stops"},
    "PVP": {"attack": "@kills(thing=target)", "stop": "@stops", "forceStop": "@stops"},
    "HawkEye": {
        "autoAttack": "@kills(thing=target)",
        "oneShot": "@attacks(thing=target)",
        "stop": "@stops",
    },
}


def tags(shape: str, member: str, written: str) -> str:
    """The effect and the role of a shape's own member, in the notation of declarations."""
    is_constant = shape in _CONSTANT_SHAPES and "=>" not in written
    if is_constant or f" {member} " in f" {_PURE.get(shape, '')} ":
        effect = "@pure"
    else:
        effect = "@reads" if f" {member} " in f" {_READS.get(shape, '')} " else ""
    role = _ROLES.get(shape, {}).get(member) or _LISTENING.get(member, "")
    return f"{effect} {role}".strip()
