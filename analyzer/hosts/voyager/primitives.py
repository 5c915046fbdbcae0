"""The contracts of Voyager's primitives. Those with no doc are internals."""

CONTRACTS = {
    "mineBlock": "(bot: Bot, name: BlockName, count: number = 1) => Promise<void>"
    " @mines(thing=name, count=count)"
    " // Mines and collects blocks within 32. If none is near, it only chats: explore first.",
    "craftItem": "(bot: Bot, name: CraftableName, count: number = 1) => Promise<void>"
    " @crafts(thing=name, count=count)"
    " // count is runs of the recipe, not items. Throws if the recipe needs a crafting table and"
    " none is placed within 32. If ingredients are missing, it only chats.",
    "smeltItem": "(bot: Bot, itemName: SmeltableName, fuelName: FuelName, count: number = 1)"
    " => Promise<void> @smelts(thing=itemName, fuel=fuelName, count=count)"
    " // itemName is the input, not the result. Throws if no furnace is placed"
    " within 32. If the input or the fuel is not held, it only chats.",
    "placeItem": "(bot: Bot, name: ItemName, position: Position) => Promise<void>"
    " @places(thing=name, where=position)"
    " // Places a held item. The position must be a Vec3 beside a solid block, or it only chats.",
    "killMob": "(bot: Bot, mobName: MobName, timeout: number = 300) => Promise<void>"
    " @kills(thing=mobName)"
    " // Kills the nearest such mob within 48 and collects its drops. If none is near, it chats.",
    "exploreUntil": "(bot: Bot, direction: Direction, maxTime: number = 60,"
    " callback?: sync () => any) => Promise<any> @explores(where=direction, until=callback)"
    " // Walks until the callback, which must not be"
    " async, gives a truthy value, and returns that, or null after maxTime seconds. Each component"
    " of the direction is -1, 0 or 1, and not all are 0.",
    "getItemFromChest": "(bot: Bot, chestPosition: Position, itemsToGet: Table<ItemName, number>)"
    " => Promise<void> @takes(thing=itemsToGet, where=chestPosition)"
    " // Takes {name: count} out of the chest. If an item fails, it only chats.",
    "depositItemIntoChest": "(bot: Bot, chestPosition: Position,"
    " itemsToDeposit: Table<ItemName, number>) => Promise<void>"
    " @stores(thing=itemsToDeposit, where=chestPosition)"
    " // Puts {name: count} into the chest. If an item fails, it only chats.",
    "checkItemInsideChest": "(bot: Bot, chestPosition: Position) => Promise<void>"
    " @opens(where=chestPosition)"
    " // Opens the chest, so that its contents are observed. It returns nothing.",
    "shoot": '(bot: Bot, weapon: "bow" | "crossbow" | "snowball" | "ender_pearl" | "egg"'
    ' | "splash_potion" | "trident", target: MobName) => Promise<void>'
    " @kills(thing=target)"
    " // Shoots the nearest such mob. With a bad weapon or no target, it only chats.",
    "moveToChest": "(bot: Bot, chestPosition: Position) => Promise<Block>"
    " @moves(where=chestPosition)",
    "listItemsInChest": "(bot: Bot, chestBlock: Block) => Promise<Chest> @opens(thing=chestBlock)",
    "closeChest": "(bot: Bot, chestBlock: Block) => Promise<void> @closes(thing=chestBlock)",
    "itemByName": "(items: Array<Item | null>, name: ItemName) => Item | null"
    " @reads @finds(thing=name)",
    "failedCraftFeedback": "(bot: Bot, name: ItemName, item: ItemData,"
    " craftingTable?: Block | null) => void @talks",
    "waitForMobRemoved": "(bot: Bot, entity: Entity, timeout: number = 300) => Promise<any> @waits",
    "waitForMobShot": "(bot: Bot, entity: Entity, timeout: number = 300) => Promise<any> @waits",
    "givePlacedItemBack": "(bot: Bot, name: ItemName, position: Position) => Promise<void>",
}
