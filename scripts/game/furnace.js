// What a furnace smelts and what it burns, which minecraft-data does not record.
// The tables name more than any one version has; the caller drops what its version lacks.
"use strict";

const OVERWORLD_WOODS = [
  "oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry", "pale_oak",
];
const COLOURS = [
  "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "light_gray",
  "cyan", "purple", "blue", "brown", "green", "red", "black",
];
const TOOLS = ["pickaxe", "shovel", "axe", "hoe", "sword"];
const ARMOUR = ["helmet", "chestplate", "leggings", "boots"];

const joined = (prefixes, suffixes) => prefixes.flatMap((a) => suffixes.map((b) => `${a}_${b}`));
const ores = (name) => [`${name}_ore`, `deepslate_${name}_ore`];
const LOGS = joined(OVERWORLD_WOODS, ["log", "wood"]).flatMap((log) => [log, `stripped_${log}`]);
const MEATS = ["beef", "chicken", "cod", "mutton", "porkchop", "rabbit", "salmon"];
const CRACKING = [
  "stone_bricks", "nether_bricks", "deepslate_bricks", "deepslate_tiles",
  "polished_blackstone_bricks",
];

const INPUTS_BY_OUTPUT = {
  iron_ingot: ["raw_iron", ...ores("iron")],
  gold_ingot: ["raw_gold", "nether_gold_ore", ...ores("gold")],
  copper_ingot: ["raw_copper", ...ores("copper")],
  coal: ores("coal"),
  diamond: ores("diamond"),
  emerald: ores("emerald"),
  lapis_lazuli: ores("lapis"),
  redstone: ores("redstone"),
  quartz: ["nether_quartz_ore"],
  netherite_scrap: ["ancient_debris"],
  iron_nugget: [
    ...joined(["iron"], [...TOOLS, ...ARMOUR, "horse_armor"]),
    ...joined(["chainmail"], ARMOUR),
  ],
  gold_nugget: joined(["golden"], [...TOOLS, ...ARMOUR, "horse_armor"]),
  charcoal: LOGS,
  baked_potato: ["potato"],
  dried_kelp: ["kelp"],
  glass: ["sand", "red_sand"],
  stone: ["cobblestone"],
  smooth_stone: ["stone"],
  deepslate: ["cobbled_deepslate"],
  smooth_sandstone: ["sandstone"],
  smooth_red_sandstone: ["red_sandstone"],
  smooth_quartz: ["quartz_block"],
  smooth_basalt: ["basalt"],
  brick: ["clay_ball"],
  terracotta: ["clay"],
  nether_brick: ["netherrack"],
  resin_brick: ["resin_clump"],
  green_dye: ["cactus"],
  lime_dye: ["sea_pickle"],
  sponge: ["wet_sponge"],
  popped_chorus_fruit: ["chorus_fruit"],
  ...Object.fromEntries([
    ...MEATS.map((meat) => [`cooked_${meat}`, [meat]]),
    ...CRACKING.map((block) => [`cracked_${block}`, [block]]),
    ...COLOURS.map((colour) => [`${colour}_glazed_terracotta`, [`${colour}_terracotta`]]),
  ]),
};

const WOODS = [...OVERWORLD_WOODS, "bamboo"];
const WOODEN_PARTS = ["planks", "stairs", "fence", "fence_gate", "pressure_plate", "trapdoor"];

const FUELS_BY_TICKS = {
  20000: ["lava_bucket"],
  16000: ["coal_block"],
  4001: ["dried_kelp_block"],
  2400: ["blaze_rod"],
  1600: ["coal", "charcoal"],
  1200: [...joined(OVERWORLD_WOODS, ["boat", "chest_boat"]), "bamboo_raft", "bamboo_chest_raft"],
  800: joined(WOODS, ["hanging_sign"]),
  300: [
    ...LOGS, ...joined(WOODS, WOODEN_PARTS), ...joined(COLOURS, ["banner"]),
    "bamboo_block", "stripped_bamboo_block", "bamboo_mosaic", "bamboo_mosaic_stairs",
    "mangrove_roots", "note_block", "bookshelf", "chiseled_bookshelf", "lectern", "jukebox",
    "chest", "trapped_chest", "crafting_table", "daylight_detector", "bow", "crossbow",
    "fishing_rod", "ladder", "loom", "barrel", "cartography_table", "fletching_table",
    "smithing_table", "composter",
  ],
  200: [...joined(WOODS, ["sign", "door"]), ...joined(["wooden"], TOOLS)],
  150: [...joined(WOODS, ["slab"]), "bamboo_mosaic_slab"],
  100: [
    ...joined(WOODS, ["button", "sapling"]), ...joined(COLOURS, ["wool"]),
    "stick", "bowl", "dead_bush", "azalea", "flowering_azalea", "mangrove_propagule",
  ],
  67: joined(COLOURS, ["carpet"]),
  50: ["bamboo", "scaffolding"],
};

/** Turns `{value: [names]}` into `{name: value}`, for the names that exist. */
function byName(groups, data, convert) {
  const pairs = Object.entries(groups).flatMap(([value, names]) =>
    names.filter((name) => name in data.itemsByName).map((name) => [name, convert(value)]),
  );
  return Object.fromEntries(pairs);
}

module.exports = {
  smelting: (data) => byName(INPUTS_BY_OUTPUT, data, String),
  fuels: (data) => byName(FUELS_BY_TICKS, data, Number),
};
