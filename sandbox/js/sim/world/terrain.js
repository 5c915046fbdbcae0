"use strict";
// The blocks of one run: strata, the seed's features over them, and this run's edits over both.

const { BOTTOM, SOIL_DEPTH, TOP } = require("./geography");
const { MARGIN, SURFACE_LAYER, depthLayer, regionKey, regionOf } = require("./landscape");
const { shapeIndex } = require("./shapes");

const TALLEST_FEATURE = 7;

// Plain objects with small integer keys are the fastest tables that QuickJS has, so edits are
// kept by region and then by this index.
const cellIndex = (x, y, z) => ((y - BOTTOM) << 10) | ((x & 31) << 5) | (z & 31);

class Terrain {
  /** By region and cell: `{x, y, z, kind, initial}`. */
  #edits = {};
  /** By height, whether there is an edit. At most heights there is none, and a read ends early. */
  #isEdited = new Uint8Array(TOP - BOTTOM + 1);
  #strataByHeight;
  #regions;
  #land;

  /**
   * `style` is "natural", "calm" or "flat". `surveyed` is a sphere, `{x, y, z, radius}`, in which the
   * seed puts nothing. Its `mobs`, if given, is the radius for those.
   */
  constructor(catalog, atlases, { seed, style, ground, home, absent, surveyed }) {
    const atlas = style === "natural" ? atlases.rough : atlases.calm;
    this.style = style;
    this.rough = style === "natural";
    this.ground = ground;
    /** The lowest y of the surface's features. */
    this.soil = ground - SOIL_DEPTH;
    this.#land = { seed, ground, home };
    this.air = catalog.air;
    this.blocks = catalog.tables.blocks;
    this.atlas = atlas;
    this.seed = seed;
    this.natural = style !== "flat";
    this.absent = absent;
    this.surveyed = surveyed;
    this.#regions = atlas.regionsOf(this.#land);
    ({ strata: this.strata, byHeight: this.#strataByHeight } = atlas.groundOf(ground, absent));
    /** By type, the set of edits that now hold it. */
    this.editsOfType = {};
    /** Every edit, in the order of its making. */
    this.edits = [];
  }

  region(rx, rz) {
    const known = this.#regions[regionKey(rx, rz)];
    return known ?? this.atlas.addRegion(this.#regions, this.#land, rx, rz);
  }

  hasFeaturesOf(type) {
    if (!this.natural || !this.atlas.layersOfType[type]) return false;
    return !this.absent.has(this.blocks[type].name);
  }

  isSurveyed(x, y, z, forMobs = false) {
    const sphere = this.surveyed;
    if (sphere === null) return false;
    return Math.hypot(x - sphere.x, y - sphere.y, z - sphere.z) <= ((forMobs && sphere.mobs) || sphere.radius);
  }

  stratumAt(y) { return this.#strataByHeight[y - BOTTOM] ?? this.air; }

  #naturalAt(x, y, z) {
    const stratum = this.#strataByHeight[y - BOTTOM] ?? this.air;
    if (!this.natural || y > this.ground + TALLEST_FEATURE) return stratum;
    const plot = (((x + MARGIN) & 24) >> 1) | (((z + MARGIN) & 24) >> 3);
    const feature = this.region((x + MARGIN) >> 5, (z + MARGIN) >> 5)
      .feature(y >= this.soil ? SURFACE_LAYER : depthLayer(y), plot);
    if (feature === null || y < feature.y - 2) return stratum;
    const kind = feature.shape.kinds[shapeIndex(x - feature.x, y - feature.y, z - feature.z)];
    const present = kind !== undefined && !this.absent.has(kind.name) && !this.isSurveyed(x, y, z);
    return present ? kind : stratum;
  }

  editAt(x, y, z) {
    if (!this.#isEdited[y - BOTTOM]) return undefined;
    return this.#edits[regionKey(x >> 5, z >> 5)]?.[cellIndex(x, y, z)];
  }

  /** The kind of block in a cell. Coordinates are integers. */
  at(x, y, z) {
    if (y < BOTTOM || y > TOP) return this.air;
    const edit = this.#isEdited[y - BOTTOM] && this.#edits[regionKey(x >> 5, z >> 5)]?.[cellIndex(x, y, z)];
    return edit ? edit.kind : this.#naturalAt(x, y, z);
  }

  /** Whether a cell holds the plain ground of its depth, which a walking bot tunnels through. */
  isGround(x, y, z) {
    if (y <= BOTTOM || y >= this.ground || this.editAt(x, y, z)) return false;
    return this.#naturalAt(x, y, z) === this.stratumAt(y);
  }

  set(x, y, z, kind) {
    if (y < BOTTOM || y > TOP) return;
    const cells = (this.#edits[regionKey(x >> 5, z >> 5)] ??= {});
    const index = cellIndex(x, y, z);
    let edit = cells[index];
    if (edit === undefined) {
      edit = cells[index] = { x, y, z, kind, initial: this.#naturalAt(x, y, z) };
      this.edits.push(edit);
      this.#isEdited[y - BOTTOM] = 1;
    } else {
      this.editsOfType[edit.kind.type].delete(edit);
      edit.kind = kind;
    }
    (this.editsOfType[kind.type] ??= new Set()).add(edit);
  }

  /** Count the present blocks as the start of the run. */
  markStart() {
    for (const edit of this.edits) edit.initial = edit.kind;
  }

  biomeAt({ x, z }) {
    if (!this.natural) return "plains";
    return this.region(regionOf(Math.floor(x)), regionOf(Math.floor(z))).biome.name;
  }

  skyLight({ y }) { return y >= this.ground ? 15 : 0; }
}

module.exports = { Terrain };
