"use strict";
// What natural terrain holds, and where. The ground is level but for its features. It is
// divided into regions of 32 by
// 32 columns, and each region, on the surface and in every 16 blocks of depth, into 16 plots of
// 8 by 8. A plot holds at most one feature: a tree, a pond, a vein.

const BOTTOM = -64;
const TOP = 319;
const WORLD_EDGE = 500000;
/** The y of the feet of a bot that stands on the grass, unless a world has its own `ground`. */
const SURFACE = 64;
/** Features of the surface reach no deeper than this, and those of the depths stay under it. */
const SOIL_DEPTH = 4;

/** The layers below a ground, from the top down. The substitute stands in when a world leaves the block out. */
function strataUnder(ground) {
  const soil = Math.max(ground - SOIL_DEPTH, BOTTOM + 1);
  return [
    { name: "air", from: ground, to: TOP, substitute: "air" },
    { name: "grass_block", from: ground - 1, to: ground - 1, substitute: "podzol" },
    { name: "dirt", from: soil, to: ground - 2, substitute: "coarse_dirt" },
    { name: "stone", from: 0, to: soil - 1, substitute: "tuff" },
    { name: "deepslate", from: BOTTOM + 1, to: Math.min(soil, 0) - 1, substitute: "tuff" },
    { name: "bedrock", from: BOTTOM, to: BOTTOM, substitute: "barrier" },
  ].filter(({ from, to }) => from <= to);
}

// A feature is a shape, the blocks it is made of, and the chance that its plot has it.
const feature = (shape, chance, ...blocks) => ({ shape, chance, blocks });
const tree = (wood, chance = 0.8) => feature("tree", chance, `${wood}_log`, `${wood}_leaves`);
const plants = (name, chance = 0.5) => feature("plants", chance, name);
const stalks = (name, chance) => feature("stalks", chance, name, "sand");
const patch = (name, chance) => feature("patch", chance, name);
const pond = (chance) => feature("pond", chance, "water", "sand", "clay", "sugar_cane");
const vein = (name, chance) => feature("vein", chance, name);
const lode = (name, chance) => feature("lode", chance, name);
const lavaPool = (chance) => feature("pool", chance, "lava", "obsidian", "air");
const times = (count, what) => new Array(count).fill(what);

const FARM_ANIMALS = ["cow", "pig", "sheep", "chicken"];
const MONSTERS = ["zombie", "skeleton", "spider", "creeper", "spider", "enderman"];

/** The first is where the bot starts. */
const BIOMES = [
  {
    name: "forest",
    features: [...times(4, tree("oak", 1)), tree("birch"), plants("grass"), plants("poppy")],
    animals: FARM_ANIMALS,
  },
  {
    name: "plains",
    features: [
      tree("oak", 0.5), plants("grass", 1), plants("dandelion"), plants("pumpkin", 0.2), pond(0.4),
    ],
    animals: [...FARM_ANIMALS, ...FARM_ANIMALS, "horse"],
  },
  {
    name: "river",
    features: [pond(1), pond(0.7), patch("sand", 0.7), patch("gravel", 0.7), tree("oak", 0.4)],
    animals: ["salmon", "squid", "cod", "cow", "chicken"],
  },
  {
    name: "birch_forest",
    features: [...times(4, tree("birch")), plants("grass"), plants("lily_of_the_valley")],
    animals: FARM_ANIMALS,
  },
  {
    name: "taiga",
    features: [...times(4, tree("spruce")), plants("fern"), plants("sweet_berry_bush")],
    animals: [...FARM_ANIMALS, "wolf", "rabbit"],
  },
  {
    name: "desert",
    features: [
      ...times(3, patch("sand", 1)), patch("sandstone", 0.6), ...times(2, stalks("cactus", 0.9)),
      plants("dead_bush"), lavaPool(0.3),
    ],
    animals: ["rabbit"],
  },
  {
    name: "jungle",
    features: [...times(4, tree("jungle")), stalks("bamboo", 0.9), plants("melon")],
    animals: ["chicken", "pig", "parrot"],
  },
  {
    name: "savanna",
    features: [...times(3, tree("acacia")), plants("grass", 1)],
    animals: [...FARM_ANIMALS, "horse"],
  },
  {
    name: "dark_forest",
    features: [...times(4, tree("dark_oak")), plants("red_mushroom"), plants("brown_mushroom")],
    animals: FARM_ANIMALS,
  },
  {
    name: "mangrove_swamp",
    features: [...times(2, tree("mangrove")), pond(0.9), patch("mud", 0.8), patch("clay", 0.5)],
    animals: ["frog", "slime", "sheep"],
  },
];

const ores = (prefix, chances) =>
  Object.entries(chances).map(([ore, chance]) => vein(`${prefix}${ore}_ore`, chance));
const ROCKS = ["granite", "diorite", "andesite", "gravel"].map((name) => lode(name, 0.4));
const deep = (chances, ...rest) => [...ores("deepslate_", chances), lode("tuff", 0.4), ...rest];

/** By `y >> 4`, from the bedrock up. */
const DEPTHS = [
  deep({ diamond: 0.7, redstone: 0.9, gold: 0.3, iron: 0.3, lapis: 0.2 }, lavaPool(0.7)),
  deep({ diamond: 0.6, redstone: 0.8, gold: 0.4, iron: 0.4, lapis: 0.3 }, lavaPool(0.3)),
  deep({ diamond: 0.4, redstone: 0.5, gold: 0.7, iron: 0.5, lapis: 0.5 }),
  deep({ diamond: 0.3, redstone: 0.5, gold: 0.7, iron: 0.6, lapis: 0.6, copper: 0.3, coal: 0.2 }),
  [
    ...ores("", { diamond: 0.6, redstone: 0.7, gold: 0.6, iron: 1, lapis: 0.7, coal: 0.4 }),
    lavaPool(0.4), ...ROCKS,
  ],
  [...ores("", { iron: 1, gold: 0.4, lapis: 0.4, copper: 0.6, coal: 0.7, emerald: 0.1 }), ...ROCKS],
  [...ores("", { iron: 0.6, copper: 0.7, coal: 0.9, emerald: 0.05 }), ...ROCKS],
  [...ores("", { iron: 0.1, copper: 0.3, coal: 0.6 }), ...ROCKS],
];

/** What `natural` terrain has and `calm` terrain lacks. The bot may start among the first. */
const ROUGH_SURFACE = [
  ...times(4, feature("bumps", 0.6, "grass_block", "dirt", "air", "grass")),
  ...times(2, feature("mound", 0.6, "grass_block", "dirt")),
];
const ROUGH_DEPTH = times(2, feature("cavern", 0.6, "air"));

module.exports = {
  BIOMES, BOTTOM, DEPTHS, MONSTERS, ROUGH_DEPTH, ROUGH_SURFACE, SOIL_DEPTH, SURFACE, TOP, WORLD_EDGE, strataUnder,
};
