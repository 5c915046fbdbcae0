// Which objects psn describes, and where the npm packages define each.
//   type      its TypeScript type
//   classes   [file or folder, class]: a class that implements it
//   assigned  [file or folder, pattern]: code that sets members on receivers that match
//   rows      its table in minecraft-data, whose rows have keys that the types lack
//   open      it may have members that no source names
"use strict";

const MINEFLAYER = "mineflayer/lib";
const PATHFINDER = "mineflayer-pathfinder";

const of = (module, name) => `import("${module}").${name}`;
const partOfBot = (member, more) => ({
  type: `${of("mineflayer", "Bot")}["${member}"]`,
  assigned: [[MINEFLAYER, new RegExp(`^bot\\.${member}$`)]],
  ...more,
});
const container = (name, receiver) => ({
  type: of("mineflayer", name),
  assigned: [[MINEFLAYER, receiver]],
  bases: ["Window"],
});
const row = (name, rows) => ({ type: of("minecraft-data", name), rows });
const goal = (name) => ({
  type: `${of(PATHFINDER, `goals.${name}`)}${name.startsWith("GoalComposite") ? "<any>" : ""}`,
  classes: [[`${PATHFINDER}/lib/goals.js`, name]],
  bases: name === "Goal" ? [] : ["Goal"],
  // A value that is only known to be some goal may have the members of any of them.
  open: name === "Goal",
});

const GOALS = Object.keys(require(PATHFINDER).goals).sort();

const SHAPES = {
  Point: { open: true },
  Vec3: { type: of("vec3", "Vec3"), classes: [["vec3/index.js", "Vec3"]], bases: ["Point"] },
  Bot: { type: of("mineflayer", "Bot"), assigned: [[MINEFLAYER, /^bot$/]] },
  Block: {
    type: of("prismarine-block", "Block"),
    classes: [["prismarine-block/index.js", "Block"]],
    assigned: [
      ["prismarine-block/blockEntity.js", /^this$/],
      [MINEFLAYER, /^block$/],
    ],
  },
  PaletteBlock: { bases: ["Block"] },
  Item: {
    type: of("prismarine-item", "Item"),
    classes: [["prismarine-item/index.js", "Item"]],
  },
  Entity: {
    type: of("prismarine-entity", "Entity"),
    classes: [["prismarine-entity/index.js", "Entity"]],
    assigned: [
      [MINEFLAYER, /^(bot\.)?entity$/],
      ["prismarine-physics/index.js", /^bot\.entity$/],
    ],
  },
  Window: {
    type: of("prismarine-windows", "Window"),
    classes: [["prismarine-windows/lib/Window.js", "Window"]],
    assigned: [[MINEFLAYER, /^window$/]],
  },
  Chest: container("Chest", /^chest$/),
  Furnace: container("Furnace", /^furnace$/),
  EnchantmentTable: container("EnchantmentTable", /^enchantmentTable$/),
  Anvil: container("Anvil", /^anvil$/),
  Villager: container("Villager", /^villager$/),
  Recipe: { type: of("prismarine-recipe", "Recipe") },
  RecipeItem: { type: of("prismarine-recipe", "RecipeItem") },
  Player: { type: of("mineflayer", "Player"), assigned: [[MINEFLAYER, /^player$/]] },
  GameState: partOfBot("game"),
  Time: partOfBot("time"),
  Experience: partOfBot("experience"),
  Creative: partOfBot("creative"),
  World: partOfBot("world", { classes: [["prismarine-world/src/worldsync.js", "WorldSync"]] }),
  McData: { type: of("minecraft-data", "IndexedData"), rows: "" },
  Registry: { bases: ["McData"], open: true },
  ItemData: row("Item", "itemsArray"),
  BlockData: row("IndexedBlock", "blocksArray"),
  EntityData: row("Entity", "entitiesArray"),
  FoodData: row("Food", "foodsArray"),
  BiomeData: row("Biome", "biomesArray"),
  Pathfinder: {
    type: of(PATHFINDER, "Pathfinder"),
    assigned: [[`${PATHFINDER}/index.js`, /^bot\.pathfinder$/]],
  },
  Movements: {
    type: of(PATHFINDER, "Movements"),
    classes: [[`${PATHFINDER}/lib/movements.js`, "Movements"]],
  },
  ...Object.fromEntries(GOALS.map((name) => [name, goal(name)])),
  Tool: {
    type: of("mineflayer-tool", "Tool"),
    classes: [["mineflayer-tool/lib/Tool.js", "Tool"]],
  },
  CollectBlock: {
    type: of("mineflayer-collectblock", "CollectBlock"),
    classes: [["mineflayer-collectblock/lib/CollectBlock.js", "CollectBlock"]],
  },
  PVP: partOfBot("pvp", { classes: [["mineflayer-pvp/lib/PVP.js", "PVP"]] }),
  HawkEye: partOfBot("hawkEye", {
    assigned: [["minecrafthawkeye/dist/index.js", /^bot\.hawkEye$/]],
  }),
};

const PLUGINS = [
  PATHFINDER,
  "mineflayer-tool",
  "mineflayer-collectblock",
  "mineflayer-pvp",
  "minecrafthawkeye",
];

const EMITTERS = [
  MINEFLAYER,
  `${PATHFINDER}/index.js`,
  "mineflayer-tool/lib",
  "mineflayer-collectblock/lib",
  "mineflayer-pvp/lib",
  "minecrafthawkeye/dist",
];

module.exports = { EMITTERS, GOALS, PLUGINS, SHAPES };
