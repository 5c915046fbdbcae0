"use strict";
// Fills in an observation. It names the blocks around the bot without their places, and the nearest
// mob of each kind with its distance. The seed decides all the rest.

const { Vec3 } = require("./api/vec3");
const { Luck, mix } = require("./world/chance");
const { BIOMES } = require("./world/geography");
const { footing } = require("./world/routes");
const { isMonster } = require("./world/threats");

/** How far off things are put: those that were seen, and those that lie beyond the bot's view. */
const IN_VIEW = [3, 7];
const OUT_OF_VIEW = [12, 24];
const ROUGH_RADIUS = 3;
/** Half are holes, over which nothing can be placed. On a vanilla server, 10 of 62 recorded tries failed. */
const ROUGH_SHARE = 0.3;
const PASSED_SHARE = 0.5;
/** Voyager hands back one table and one furnace after a step, and leaves any others standing. */
const FORGOTTEN_SHARE = 0.25;
const HERD = 3;
const SINGLE = /_(table|bed|nest|door)$|furnace$|chest$|^(spawner|smoker|barrel|bell|anvil)$/;
/** The biomes that the terrain lacks, by the one that is most like them. */
const LIKENESSES = [
  [/birch/, "birch_forest"], [/dark|pale/, "dark_forest"], [/taiga|grove|snowy|frozen|peaks|spruce/, "taiga"],
  [/jungle|bamboo/, "jungle"], [/savanna|acacia/, "savanna"], [/desert|badlands|cactus/, "desert"],
  [/swamp|mangrove/, "mangrove_swamp"], [/river|ocean|beach|shore/, "river"], [/plains|meadow/, "plains"],
];

/** Mineflayer often reports no biome, and then the trees tell. */
function biomeOf({ biome, blocks = [] }) {
  if (BIOMES.some(({ name }) => name === biome)) return biome;
  const clue = biome || (blocks.includes("oak_log") ? "" : blocks.filter((name) => /_log$|cactus/.test(name)).join());
  return LIKENESSES.find(([pattern]) => pattern.test(clue))?.[1] ?? "forest";
}

class Filling {
  constructor(sim) {
    this.sim = sim;
    this.terrain = sim.terrain;
    this.home = sim.body.cell;
    this.isBuried = this.home.y < sim.terrain.ground;
    this.luck = new Luck(mix(sim.terrain.seed, 2));
  }

  #between([least, most]) { return least + Math.floor(this.luck.roll() * (most - least + 1)); }

  #around(distance) {
    const angle = 2 * Math.PI * this.luck.roll();
    return this.home.offset(Math.round(distance * Math.cos(angle)), 0, Math.round(distance * Math.sin(angle)));
  }

  #put({ x, y, z }, kind) {
    if (!this.terrain.editAt(x, y, z)) this.terrain.set(x, y, z, kind);
  }

  /** The cells of a cluster, as offsets from where it begins. */
  #shapeOf({ name, solid, fluid }) {
    const lump = (size, width, y) =>
      Array.from({ length: size }, (_, n) => [n % width, y - Math.floor(n / width ** 2), Math.floor(n / width) % width]);
    if (/_(log|stem)$/.test(name)) return Array.from({ length: this.#between([4, 6]) }, (_, y) => [0, y, 0]);
    if (name.endsWith("_leaves")) return lump(9, 3, 2);
    if (SINGLE.test(name)) return [[0, 0, 0]];
    if (!solid && !fluid) return lump(this.#between([2, 4]), 2, 0);
    const y = this.isBuried && !fluid ? 1 : -1;
    return name.endsWith("_ore") ? lump(this.#between([4, 8]), 2, y) : lump(this.#between([9, 18]), 3, y);
  }

  /** Places one block. A few places are tried, so that a crowd of kinds leaves none of them out. */
  block(kind, distances) {
    const shape = this.#shapeOf(kind);
    const isFree = ({ x, y, z }) => !this.terrain.editAt(x, y, z);
    let cells;
    for (let tries = 0; tries < 8 && !cells?.every(isFree); tries++) {
      const start = this.#around(this.#between(distances));
      cells = shape.map((offset) => start.offset(...offset));
    }
    for (const cell of cells) this.#put(cell, kind);
  }

  /** Steps and holes beside the bot, or what is left of the rock around its tunnel. */
  roughen() {
    const { home, terrain } = this;
    for (let dx = -ROUGH_RADIUS; dx <= ROUGH_RADIUS; dx++) {
      for (let dz = -ROUGH_RADIUS; dz <= ROUGH_RADIUS; dz++) {
        const roll = this.luck.roll();
        const cell = home.offset(dx, roll < ROUGH_SHARE / 2 ? -1 : 0, dz);
        if (roll >= ROUGH_SHARE || (dx === 0 && dz === 0)) continue;
        if (cell.y < home.y) this.#put(cell, terrain.air);
        else this.#put(cell, terrain.stratumAt(this.isBuried ? home.y : home.y - 1));
      }
    }
  }

  /** A buried bot sees animals above it, and monsters in caves above and below. */
  mob(name, distance) {
    const { home, terrain } = this;
    const isInCave = this.isBuried && (isMonster(name) || name === "bat");
    const rise = isInCave ? Math.round((this.luck.roll() - 0.5) * distance) : Math.min(terrain.ground - home.y, Math.floor(distance));
    const { x, z } = this.#around(Math.sqrt(distance ** 2 - rise ** 2));
    const y = isInCave ? home.y + rise : footing(terrain, x, home.y + rise, z, true);
    this.sim.beings.add(name, new Vec3(x + 0.5, y, z + 0.5));
  }

  herd(name, distance) {
    this.mob(name, distance);
    if (this.sim.catalog.entity(name).category !== "Passive mobs") return;
    for (let more = this.#between([1, HERD]); more > 0; more--) this.mob(name, distance + this.#between([1, 8]));
  }

  perhaps(share) { return this.luck.roll() < share; }
}

/** `known` checks a name. Call this before the bot is given room to stand in. */
function fillIn(sim, { blocks = [], passed = [], mobs = {} }, known) {
  const { catalog, terrain } = sim;
  const filling = new Filling(sim);
  const kindOf = (name) => catalog.ripe(known(catalog.kind(name), "block", name));
  const isThere = (kind) => kind.name.endsWith("air") || terrain.editsOfType[kind.type]?.size > 0 ||
    [-2, -1, 0, 2].some((dy) => terrain.stratumAt(filling.home.y + dy) === kind);
  const kinds = blocks.map(kindOf).filter((kind) => !isThere(kind));
  for (const kind of kinds) filling.block(kind, IN_VIEW);
  if (terrain.rough) filling.roughen();
  // Trees, plants and ores seldom stand alone.
  for (const kind of [...kinds, ...kinds]) if (!SINGLE.test(kind.name)) filling.block(kind, OUT_OF_VIEW);
  for (const kind of passed.map(kindOf)) if (!isThere(kind) && filling.perhaps(PASSED_SHARE)) filling.block(kind, OUT_OF_VIEW);
  const hasCrafted = Object.keys(sim.pack.tally()).some((name) => /_(pickaxe|axe|sword|shovel)$/.test(name));
  if (hasCrafted && filling.perhaps(FORGOTTEN_SHARE)) filling.block(catalog.kind("crafting_table"), OUT_OF_VIEW);
  for (const [name, distance] of Object.entries(mobs)) filling.herd(known(catalog.entity(name), "mob", name).name, distance);
}

module.exports = { biomeOf, fillIn };
