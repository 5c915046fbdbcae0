"use strict";
// Blocks in the form of prismarine-block.

const { deepFreeze } = require("./sharing");

const CUBE = deepFreeze([[0, 0, 0, 1, 1, 1]]);
const NO_SHAPE = Object.freeze([]);

function canHarvest({ harvestTools }, toolType) {
  return harvestTools ? toolType && harvestTools[toolType] : true;
}

/** Milliseconds to break a block (or a row of the block table) with a tool, or with none. */
function digTime(materials, block, toolType, slowdown = 1) {
  if (block.hardness === null || block.hardness < 0) return Infinity;
  const speed = (materials[block.material]?.[toolType] ?? 1) / slowdown;
  const perTick = speed / block.hardness / (canHarvest(block, toolType) ? 30 : 100);
  return perTick >= 1 ? 0 : Math.ceil(1 / perTick) * 50;
}

function blockClass(catalog) {
  return class Block {
    #kind;
    #terrain;

    /** A block of a palette has no position and lies in no terrain. */
    constructor(kind, position, terrain) {
      const { row } = kind;
      this.#kind = kind;
      this.#terrain = terrain;
      this.type = kind.type;
      this.name = kind.name;
      this.position = position;
      this.metadata = kind.stateId - row.minStateId;
      this.stateId = kind.stateId;
      this.displayName = row.displayName;
      this.boundingBox = row.boundingBox;
      this.diggable = row.diggable;
      this.hardness = row.hardness;
    }

    get transparent() { return this.#kind.row.transparent; }
    get material() { return this.#kind.row.material; }
    get harvestTools() { return this.#kind.row.harvestTools; }
    get drops() { return this.#kind.row.drops; }
    get shapes() { return this.#kind.solid ? CUBE : NO_SHAPE; }
    get light() { return this.#kind.row.emitLight; }
    get skyLight() { return this.#terrain?.skyLight(this.position) ?? 0; }
    get biome() { return catalog.biome(this.#terrain?.biomeAt(this.position) ?? "plains"); }
    get _properties() { return this.getProperties(); }
    get isWaterlogged() { return this.getProperties().waterlogged; }

    getProperties() { return catalog.properties(this.#kind); }
    canHarvest(toolType) { return canHarvest(this, toolType); }
    digTime(toolType, creative, inWater, notOnGround) {
      const slowdown = (inWater ? 5 : 1) * (notOnGround ? 5 : 1);
      return creative ? 0 : digTime(catalog.data.materials, this, toolType, slowdown);
    }
  };
}

module.exports = { blockClass, canHarvest, digTime };
