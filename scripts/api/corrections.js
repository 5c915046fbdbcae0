// What the packages' types do not say, read from their sources: which strings and numbers are
// names and ids, which arguments may be left out, which options are read, and what may be null.
"use strict";

const MATCHER = "(sync (block: PaletteBlock) => any)";
const SEARCH =
  `(options: {matching: BlockId | Array<BlockId> | ${MATCHER}, maxDistance?: number, ` +
  "count?: number, point?: Position, useExtraInfo?: boolean | (sync (block: Block) => any)})";
const SLOT = '"hand" | "head" | "torso" | "legs" | "feet" | "off-hand"';
const CONTROL = '"forward" | "back" | "left" | "right" | "jump" | "sprint" | "sneak"';
// Those of minecraft-data's rows, and the three that Mineflayer gives by itself.
const ENTITY_TYPES =
  '"ambient" | "animal" | "hostile" | "living" | "mob" | "other" | "passive" | "player" | ' +
  '"projectile" | "water_creature" | "global" | "object" | "orb"';
const TABLE = "craftingTable?: Block | boolean | null";
const STACK = "(itemType: ItemId, metadata?: number | null, count?: number | null";
const MOVE = `${STACK}, nbt?: any) => Promise<void>`;
const FIND = "(item: ItemId | ItemName, metadata?: number | null, notFull?: any) => Item | null";
const COUNT = "(itemType: ItemId, metadata?: number | null) => number";
const OPEN = "(container: Block | Entity, direction?: Point, cursorPos?: Point) => Promise<Chest>";
const CALLBACK = "callback?: any";
const XYZ = "x: number, y: number, z: number";
// These give a promise only in some versions, or are meant to run on, so need not be awaited.
const UNAWAITED = "any";

const MEMBERS = {
  Vec3: { xz: "() => Array<number>", toArray: "() => Array<number>" },
  Bot: {
    chat: "(message: ChatText | number) => void // Reports progress. Never start it with a slash.",
    findBlock:
      `${SEARCH} => Block | null` +
      " // maxDistance is 16 unless given. A matcher's block has no position.",
    findBlocks:
      `${SEARCH} => Array<Vec3>` +
      " // Gives positions, not blocks, and only one unless count is given.",
    blockAt: "(point: Position, extraInfos?: boolean) => Block | null",
    blockInSight: "(maxSteps?: number, vectorLength?: number) => Block | null",
    nearestEntity: "(match?: sync (entity: Entity) => any) => Entity | null",
    lookAt: "(point: Position, force?: boolean) => Promise<void>",
    equip:
      `(item: Item | ItemId, destination?: ${SLOT} | null) => Promise<void>` +
      " // The item must be in the inventory.",
    unequip: `(destination?: ${SLOT} | null) => Promise<void>`,
    getEquipmentDestSlot: `(destination: ${SLOT}) => number`,
    setControlState: `(control: ${CONTROL}, state: boolean) => void`,
    getControlState: `(control: ${CONTROL}) => boolean`,
    toss: `${STACK}) => Promise<void>`,
    dig: "(block: Block, forceLook?: boolean | string, digFace?: string | Point) => Promise<void>",
    attack: "(entity: Entity, swing?: boolean) => void",
    swingArm: "(hand?: string, showHand?: boolean) => void",
    recipesFor:
      "(itemType: ItemId, metadata?: number | null, minResultCount?: number | null, " +
      `${TABLE}) => Array<Recipe>`,
    recipesAll: `(itemType: ItemId, metadata?: number | null, craftingTable?: any) => Array<Recipe>`,
    craft: "(recipe: Recipe, count?: number | null, craftingTable?: Block | null) => Promise<void>",
    consume: "() => Promise<void> // Eats or drinks what is in the hand.",
    activateItem: "(offHand?: boolean) => void // Uses what is in the hand.",
    openContainer: OPEN,
    openChest: OPEN,
    openDispenser: OPEN,
    closeWindow: `(window: Window) => ${UNAWAITED}`,
    waitForTicks: "(ticks: number) => Promise<void> // A second has 20 ticks.",
    targetDigBlock: "Block | null",
    vehicle: "Entity | null",
    registry: "Registry",
    hawkEye: "HawkEye",
  },
  Block: { name: "BlockName", type: "BlockId" },
  PaletteBlock: { position: "Vec3 | null" },
  Item: { name: "ItemName", type: "ItemId" },
  Entity: {
    name: "EntityName",
    type: ENTITY_TYPES,
    heldItem: "Item | null",
    equipment: "Array<Item | null>",
    vehicle: "Entity | null",
    effects: "any",
    metadata: "any",
  },
  GameState: {
    gameMode: '"survival" | "creative" | "adventure" | "spectator"',
    dimension: '"overworld" | "the_nether" | "the_end"',
  },
  Player: { entity: "Entity | null" },
  Window: {
    findInventoryItem: FIND,
    findContainerItem: FIND,
    count: `${COUNT} // Takes an id, such as mcData.itemsByName.stick.id, not a name.`,
    containerCount: COUNT,
    countRange:
      "(start: number, end: number, itemType: ItemId, metadata?: number | null) => number",
    close: `() => ${UNAWAITED}`,
    deposit: MOVE,
    withdraw: MOVE,
  },
  Furnace: {
    putInput: `${STACK}) => Promise<void>`,
    putFuel: `${STACK}) => Promise<void>`,
    inputItem: "() => Item | null",
    fuelItem: "() => Item | null",
    outputItem: "() => Item | null",
  },
  RecipeItem: { id: "ItemId" },
  McData: {
    items: "Table<ItemId, ItemData>",
    itemsByName: "Table<ItemName, ItemData> // .id is the item's id.",
    blocks: "Table<BlockId, BlockData>",
    blocksByName: "Table<BlockName, BlockData> // .id is the block's id, which is not its item's.",
    entitiesByName: "Table<EntityName, EntityData>",
    foodsByName: "Table<FoodName, FoodData>",
    biomesByName: "Table<BiomeName, BiomeData>",
    recipes: "Table<ItemId, Array<any>>",
  },
  ItemData: { id: "ItemId", name: "ItemName" },
  BlockData: { id: "BlockId", name: "BlockName" },
  EntityData: { name: "EntityName" },
  FoodData: { name: "FoodName" },
  BiomeData: { name: "BiomeName" },
  Pathfinder: { goto: `(goal: Goal, ${CALLBACK}) => Promise<void>` },
  Tool: {
    equipForBlock:
      "(block: Block, options?: {requireHarvest?: boolean, getFromChest?: boolean, " +
      `maxTools?: number}, ${CALLBACK}) => Promise<void>`,
  },
  CollectBlock: {
    // Voyager's fork of the plugin reads more options than the published one.
    collect:
      "(target: Block | Entity | Array<Block | Entity>, " +
      `options?: any, ${CALLBACK}) => Promise<void>`,
    cancelTask: `(${CALLBACK}) => ${UNAWAITED}`,
  },
  PVP: { attack: `(target: Entity) => ${UNAWAITED}`, stop: `() => ${UNAWAITED}` },
  HawkEye: {
    oneShot: `(target: any, weapon?: string) => ${UNAWAITED}`,
    autoAttack: `(target: any, weapon?: string) => ${UNAWAITED}`,
    simplyShot: `(yaw: number, pitch: number) => ${UNAWAITED}`,
  },
};

/** In the types, but never set on the real object. */
const ONLY_DECLARED = { Bot: ["chatPatterns", "connect"] };

const SIGHT = "options?: {reach?: number, entityHeight?: number}";

/** The parameters of each goal's constructor. The types have those of GoalBreakBlock wrong. */
const GOAL_PARAMETERS = {
  Goal: "",
  GoalBlock: XYZ,
  GoalNear: `${XYZ}, range: number`,
  GoalXZ: "x: number, z: number",
  GoalNearXZ: "x: number, z: number, range: number",
  GoalY: "y: number",
  GoalGetToBlock: XYZ,
  GoalLookAtBlock: `pos: Position, world: World, ${SIGHT}`,
  GoalBreakBlock: `${XYZ}, bot: any, ${SIGHT}`,
  GoalCompositeAny: "goals?: Array<Goal>",
  GoalCompositeAll: "goals?: Array<Goal>",
  GoalInvert: "goal: Goal",
  GoalFollow: "entity: Entity, range: number",
  GoalPlaceBlock:
    "pos: Position, world: World, options: {range?: number, LOS?: boolean, faces?: Array<Vec3>, " +
    "facing?: string, facing3D?: boolean, half?: string}",
};

const MODULE_SHAPES = {
  Vec3Module: { Vec3: `new (${XYZ}) => Vec3` },
  PathfinderModule: {
    pathfinder: "(bot: Bot) => void",
    // The second argument was needed before version 2.2, and does no harm since.
    Movements: "new (bot: Bot, mcData?: any) => Movements",
    goals: "Goals",
  },
};

module.exports = { GOAL_PARAMETERS, MEMBERS, MODULE_SHAPES, ONLY_DECLARED };
