"""The contracts of the primitives, where they differ from Voyager's or are new."""

from analyzer.hosts.voyager import primitives as voyager

CONTRACTS = {
    **{name: each for name, each in voyager.CONTRACTS.items() if name != "givePlacedItemBack"},
    "mineBlock": "(bot: Bot, name: BlockName, count: number = 1) => Promise<any>"
    " @mines(thing=name, count=count)"
    " // Mines and collects blocks within 32, and returns how many drops were gained. Throws if"
    " the tool is too weak. If none is near, it only chats: explore first.",
    "craftItem": "(bot: Bot, name: CraftableName, count: number = 1) => Promise<void>"
    " @crafts(thing=name, count=count)"
    " // count is runs of the recipe, not items. Uses a crafting table placed within 32. Throws if"
    " nothing was crafted.",
    "smeltItem": "(bot: Bot, itemName: SmeltableName, fuelName: FuelName, count: number = 1)"
    " => Promise<void> @smelts(thing=itemName, fuel=fuelName, count=count)"
    " // itemName is the input, not the result. Uses a furnace placed within 32."
    " Throws if nothing was smelted.",
    "placeItem": "(bot: Bot, name: ItemName, position: Point) => Promise<void>"
    " @places(thing=name, where=position)"
    " // Places a held item at {x, y, z}, beside a solid block. Throws if it cannot.",
    "withTimeout": "(promise: any, ms: number, message?: string) => Promise<any>"
    " // Gives what the promise gives, or throws after ms milliseconds.",
    "gotoWithTimeout": "(bot: Bot, goal: Goal, ms: number = 30000, what?: string) => Promise<any>"
    " @moves(where=goal)"
    " // Walks to a pathfinder goal, or throws after ms milliseconds.",
    "collectWithTimeout": "(bot: Bot, targets: Block | Entity | Array<Block | Entity>,"
    " options?: any, count: number = 1, what?: string) => Promise<any>"
    " @mines(thing=targets, count=count)"
    " // Collects blocks or dropped items, or throws when that takes too long.",
    "findNearbyOpenArea": "(bot: Bot, center?: Point, radius: number = 8) => Promise<any> @finds"
    " // Gives the position of a spot with room to stand and to place a block, or null.",
    "moveNear": "(bot: Bot, position: Point, range: number = 2) => Promise<any>"
    " @moves(where=position)"
    " // Walks to within range of a position.",
    "exploreUntilFound": "(bot: Bot, direction: Point, timeout?: number, condition?: () => any)"
    " => Promise<any> @explores(where=direction, until=condition)"
    " // Explores until the condition gives a truthy value, and returns that, or"
    " null after timeout seconds.",
    "safeDig": "(bot: Bot, block: Block, retries: number = 3) => Promise<any> @mines(thing=block)"
    " // Digs one block, and tries again if that fails. Gives whether it did.",
    "pillarUp": "(bot: Bot, item?: any) => Promise<any> @places(thing=item)"
    " // Jumps and places a held block under the bot. Gives whether it did.",
    "findValidReferenceBlock": "(bot: Bot, position: Point) => any @reads @finds(where=position)"
    " // Gives {referenceBlock, faceVector} for placing a block at the position, or null.",
    "findDiggableBlock": "(bot: Bot, center?: Point) => any @reads @finds"
    " // Gives a nearby block that can be dug to make room, or null.",
    "findBlockExpanded": "(bot: Bot, block: BlockName | BlockId, start: number = 32,"
    " max: number = 64) => Block | null @reads @finds(thing=block)"
    " // Finds the nearest such block, widening the search.",
    "canPlaceAt": "(bot: Bot, position: Point) => any @reads"
    " // Whether a block can be placed at the position.",
    "getBotPosStr": "(bot: Bot) => string @reads // The bot's position, for a message.",
}
