// What blocks and mobs yield without enchantments or shears. The counts and chances in
// minecraft-data's loot tables are not the game's, so only its plain `drops` are used.
"use strict";

const drop = (item, min = 1, max = min, chance = 1) => ({ item, min, max, chance });
const rare = (item, chance) => drop(item, 1, 1, chance);

const SEEDS = [rare("wheat_seeds", 0.125)];
const STICKS = drop("stick", 1, 2, 0.02);

// Crops are taken to be ripe. Deepslate ores yield what their stone twins do.
const BLOCKS = {
  copper_ore: [drop("raw_copper", 2, 5)],
  lapis_ore: [drop("lapis_lazuli", 4, 9)],
  redstone_ore: [drop("redstone", 4, 5)],
  nether_gold_ore: [drop("gold_nugget", 2, 6)],
  amethyst_cluster: [drop("amethyst_shard", 4)],
  gravel: [rare("gravel", 0.9), rare("flint", 0.1)],
  clay: [drop("clay_ball", 4)],
  snow: [drop("snowball")],
  snow_block: [drop("snowball", 4)],
  glowstone: [drop("glowstone_dust", 2, 4)],
  sea_lantern: [drop("prismarine_crystals", 2, 3)],
  bookshelf: [drop("book", 3)],
  ender_chest: [drop("obsidian", 8)],
  campfire: [drop("charcoal", 2)],
  melon: [drop("melon_slice", 3, 7)],
  wheat: [drop("wheat"), drop("wheat_seeds", 1, 4)],
  carrots: [drop("carrot", 2, 5)],
  potatoes: [drop("potato", 2, 5), rare("poisonous_potato", 0.02)],
  beetroots: [drop("beetroot"), drop("beetroot_seeds", 1, 4)],
  nether_wart: [drop("nether_wart", 2, 4)],
  cocoa: [drop("cocoa_beans", 3)],
  sweet_berry_bush: [drop("sweet_berries", 2, 3)],
  cave_vines: [rare("glow_berries", 0.11)],
  cave_vines_plant: [rare("glow_berries", 0.11)],
  pumpkin_stem: [drop("pumpkin_seeds", 0, 3)],
  melon_stem: [drop("melon_seeds", 0, 3)],
  chorus_plant: [drop("chorus_fruit", 0, 1)],
  chorus_flower: [drop("chorus_flower")],
  brown_mushroom_block: [drop("brown_mushroom", 1, 2, 0.22)],
  red_mushroom_block: [drop("red_mushroom", 1, 2, 0.22)],
  mangrove_propagule: [drop("mangrove_propagule")],
  weeping_vines: [rare("weeping_vines", 0.33)],
  weeping_vines_plant: [rare("weeping_vines", 0.33)],
  twisting_vines: [rare("twisting_vines", 0.33)],
  twisting_vines_plant: [rare("twisting_vines", 0.33)],
  dead_bush: [drop("stick", 0, 2)],
  grass: SEEDS,
  short_grass: SEEDS,
  tall_grass: SEEDS,
  fern: SEEDS,
  large_fern: SEEDS,
  oak_leaves: [rare("oak_sapling", 0.05), STICKS, rare("apple", 0.005)],
  dark_oak_leaves: [rare("dark_oak_sapling", 0.05), STICKS, rare("apple", 0.005)],
  jungle_leaves: [rare("jungle_sapling", 0.025), STICKS],
  azalea_leaves: [rare("azalea", 0.05), STICKS],
  flowering_azalea_leaves: [rare("flowering_azalea", 0.05), STICKS],
};

const FLESH = drop("rotten_flesh", 0, 2);
const ZOMBIE = [FLESH, ...["iron_ingot", "carrot", "potato"].map((item) => rare(item, 0.008))];
const SKELETON = [drop("bone", 0, 2), drop("arrow", 0, 2)];
const SPIDER = [drop("string", 0, 2), rare("spider_eye", 0.33)];
const LEATHER = [drop("leather", 0, 2)];
const COW = [drop("beef", 1, 3), ...LEATHER];
const GUARDIAN = [
  drop("prismarine_shard", 0, 2), rare("cod", 0.4), rare("prismarine_crystals", 0.4),
];
const WITCH = [
  "glass_bottle", "glowstone_dust", "gunpowder", "redstone", "spider_eye", "sugar", "stick",
].map((item) => drop(item, 1, 2, 0.17));
const fish = (name) => [drop(name), rare("bone_meal", 0.05)];

// Sheep are taken to be white, as most are.
const MOBS = {
  blaze: [drop("blaze_rod", 0, 1)],
  bogged: SKELETON,
  breeze: [drop("breeze_rod", 1, 2)],
  cat: [drop("string", 0, 2)],
  cave_spider: SPIDER,
  chicken: [drop("chicken"), drop("feather", 0, 2)],
  cod: fish("cod"),
  cow: COW,
  creeper: [drop("gunpowder", 0, 2)],
  dolphin: [drop("cod", 0, 1)],
  donkey: LEATHER,
  drowned: [FLESH, rare("copper_ingot", 0.11)],
  elder_guardian: [...GUARDIAN, drop("wet_sponge")],
  enderman: [drop("ender_pearl", 0, 1)],
  evoker: [drop("totem_of_undying"), drop("emerald", 0, 1)],
  ghast: [drop("ghast_tear", 0, 1), drop("gunpowder", 0, 2)],
  glow_squid: [drop("glow_ink_sac", 1, 3)],
  guardian: GUARDIAN,
  hoglin: [drop("porkchop", 2, 4), drop("leather", 0, 1)],
  horse: LEATHER,
  husk: ZOMBIE,
  iron_golem: [drop("iron_ingot", 3, 5), drop("poppy", 0, 2)],
  llama: LEATHER,
  magma_cube: [rare("magma_cream", 0.25)],
  mooshroom: COW,
  mule: LEATHER,
  panda: [drop("bamboo")],
  parrot: [drop("feather", 1, 2)],
  phantom: [drop("phantom_membrane", 0, 1)],
  pig: [drop("porkchop", 1, 3)],
  polar_bear: [drop("cod", 0, 2, 0.75), drop("salmon", 0, 2, 0.25)],
  pufferfish: fish("pufferfish"),
  rabbit: [drop("rabbit"), drop("rabbit_hide", 0, 1), rare("rabbit_foot", 0.1)],
  ravager: [drop("saddle")],
  salmon: fish("salmon"),
  sheep: [drop("mutton", 1, 2), drop("white_wool")],
  shulker: [rare("shulker_shell", 0.5)],
  skeleton: SKELETON,
  skeleton_horse: [drop("bone", 0, 2)],
  slime: [drop("slime_ball", 0, 2)],
  snow_golem: [drop("snowball", 0, 15)],
  spider: SPIDER,
  squid: [drop("ink_sac", 1, 3)],
  stray: SKELETON,
  strider: [drop("string", 2, 5)],
  trader_llama: LEATHER,
  tropical_fish: fish("tropical_fish"),
  turtle: [drop("seagrass", 0, 2)],
  vindicator: [drop("emerald", 0, 1)],
  warden: [drop("sculk_catalyst")],
  witch: WITCH,
  wither: [drop("nether_star")],
  wither_skeleton: [drop("bone", 0, 2), rare("coal", 0.33), rare("wither_skeleton_skull", 0.025)],
  zoglin: [drop("rotten_flesh", 1, 3)],
  zombie: ZOMBIE,
  zombie_horse: [FLESH],
  zombie_villager: ZOMBIE,
  zombified_piglin: [
    drop("rotten_flesh", 0, 1), drop("gold_nugget", 0, 1), rare("gold_ingot", 0.025),
  ],
};

function dropsOf({ name, drops = [] }, data) {
  const listed = BLOCKS[name.replace(/^deepslate_(?=.*_ore$)/, "")];
  if (listed) return listed;
  if (name.endsWith("_leaves")) return [rare(name.replace(/leaves$/, "sapling"), 0.05), STICKS];
  if (name.endsWith("_bed")) return [drop(name)];
  return drops.map((id) => drop(data.items[id].name));
}

const existing = (drops, data) =>
  drops.filter(({ item }) => item !== "air" && item in data.itemsByName);

module.exports = {
  blockDrops: (data) =>
    Object.fromEntries(
      data.blocksArray.map((block) => [block.name, existing(dropsOf(block, data), data)]),
    ),
  mobLoot: (data) =>
    Object.fromEntries(
      Object.entries(MOBS)
        .filter(([mob]) => mob in data.entitiesByName)
        .map(([mob, drops]) => [mob, existing(drops, data)]),
    ),
};
