"use strict";
// Natural terrain as a function of the seed. Nothing here changes, so runs share it, and a region
// works out only the plots that somebody asks about.

const { mix } = require("./chance");
const {
  BIOMES, BOTTOM, DEPTHS, MONSTERS, ROUGH_DEPTH, ROUGH_SURFACE, SOIL_DEPTH, SURFACE, strataUnder,
} = require("./geography");
const { VARIANTS, buildShape } = require("./shapes");

const PLOTS = 16;
/** Regions and plots begin 4 blocks before a multiple of their size: the origin is mid-plot. */
const MARGIN = 4;
const SURFACE_LAYER = DEPTHS.length;
const HIGHEST_LAYER = 20;
const MOST_REGIONS = 8192;
const NONE = Object.freeze([]);

const regionOf = (coordinate) => (coordinate + MARGIN) >> 5;
const regionKey = (rx, rz) => ((rx & 0x7fff) << 15) | (rz & 0x7fff);
/** The layers inside a mountain are numbered on from the surface's, and are like the topmost of the depths. */
const depthLayer = (y) => (y < SURFACE ? Math.max((y >> 4) + 4, 0) : Math.min((y >> 4) + 5, HIGHEST_LAYER));
const floorOf = (layer) => (layer - (layer > SURFACE_LAYER ? 5 : 4)) * 16;

/** The features that one layer of a region may have, with their blocks looked up. */
class Plan {
  constructor(catalog, features) {
    // Grass was renamed in 1.20.3.
    const kindOf = (name) => catalog.ripe(catalog.kind(name) ?? catalog.kind(`short_${name}`));
    this.entries = features.map(({ shape, chance, blocks }) =>
      ({ shape, chance, kinds: blocks.map(kindOf), variants: [] }));
    this.kinds = [...new Set(this.entries.flatMap((entry) => entry.kinds))];
    this.entriesOfType = {};
    this.entries.forEach(({ kinds }, index) => {
      for (const { type } of kinds) (this.entriesOfType[type] ??= []).push(index);
    });
  }
}

class Region {
  #features = {};
  #ofType = {};
  #herds = null;

  /** `land` is `{seed, ground, home}`. The regions around `home`, `{rx, rz, biome}`, have its biome. */
  constructor(atlas, { seed, ground, home }, rx, rz) {
    this.ground = ground;
    this.atlas = atlas;
    this.key = regionKey(rx, rz);
    this.hash = mix(seed, this.key);
    this.x = rx * 32;
    this.z = rz * 32;
    const isHome = home !== null && Math.max(Math.abs(rx - home.rx), Math.abs(rz - home.rz)) <= 1;
    const biome = isHome ? home.biome : this.key === 0 ? 0 : this.hash % BIOMES.length;
    this.biome = BIOMES[biome];
    this.surface = atlas.surfaces[biome];
  }

  #plan(layer) { return layer === SURFACE_LAYER ? this.surface : this.atlas.depths[Math.min(layer, SURFACE_LAYER - 1)]; }

  // Entries are dealt to plots in steps of 7, which 7 more steps undo: 7 × 7 = 1 (mod 16).
  #plotOf(layer, entry) { return (entry * 7 + (this.hash >> (8 + layer))) & (PLOTS - 1); }
  #entryOf(layer, plot) { return ((plot - (this.hash >> (8 + layer))) * 7) & (PLOTS - 1); }

  #makeFeature(layer, plot) {
    const onSurface = layer === SURFACE_LAYER;
    const isStart = onSurface && plot === 0 && this.key === 0;
    // Nothing but bumps, which leave their middle free, lies where the bot starts.
    const entry = this.#plan(layer).entries[isStart ? this.biome.features.length : this.#entryOf(layer, plot)];
    const hash = mix(this.hash, layer * PLOTS + plot);
    if (entry === undefined || (hash & 1023) >= entry.chance * 1024) return null;
    const variant = (hash >> 10) % VARIANTS;
    const shape = (entry.variants[variant] ??= buildShape(entry.shape, entry.kinds, variant));
    const y = onSurface ? this.ground : floorOf(layer) + 3 + ((hash >> 14) & 7);
    if (!onSurface && y + shape.top >= this.ground - SOIL_DEPTH) return null;
    return { shape, x: this.x + (plot >> 2) * 8, y, z: this.z + (plot & 3) * 8 };
  }

  /** The feature of a plot, `{shape, x, y, z}`, or null. */
  feature(layer, plot) {
    const known = this.#features[layer * PLOTS + plot];
    if (known !== undefined) return known;
    return (this.#features[layer * PLOTS + plot] = this.#makeFeature(layer, plot));
  }

  /** The features at any depth that hold blocks of a type. */
  featuresOf(type) {
    return (this.#ofType[type] ??= this.#findFeatures(type));
  }

  #findFeatures(type) {
    const found = new Set(this.key === 0 ? [this.feature(SURFACE_LAYER, 0)] : NONE);
    const layers = [...this.atlas.layersOfType[type]];
    for (let layer = SURFACE_LAYER + 1; layer <= HIGHEST_LAYER && floorOf(layer) < this.ground; layer++) layers.push(layer);
    for (const layer of layers) {
      for (const entry of this.#plan(layer).entriesOfType[type] ?? NONE) {
        found.add(this.feature(layer, this.#plotOf(layer, entry)));
      }
    }
    return [...found].filter((feature) => feature?.shape.offsets[type]);
  }

  /** The mobs that live here, as `{id, name, x, z}`. They stand between plots, in the open. */
  get mobs() {
    return (this.#herds ??= [
      ...this.#herd(0, this.biome.animals, 0.7, 3),
      ...this.#herd(1, MONSTERS, 0.25, 1),
    ]);
  }

  #herd(index, names, chance, size) {
    const hash = mix(this.hash, -1 - index);
    if ((hash & 1023) >= chance * 1024) return NONE;
    const name = names[(hash >> 10) % names.length];
    const x = this.x + 12 + ((hash >> 20) & 1) * 8;
    const z = this.z + ((hash >> 21) & 15);
    const firstId = 1e6 + this.key * 8 + index * 4;
    return Array.from({ length: size }, (_, n) => ({ id: firstId + n, name, x, z: z + 2 * n }));
  }
}

/** The plans of all layers, and the regions made so far for each land. */
class Atlas {
  #byLand = {};
  #regions = 0;
  #grounds = {};
  #catalog;

  /** A `rough` atlas has the features of a calm one, and more in the plots that those leave free. */
  constructor(catalog, rough) {
    this.#catalog = catalog;
    this.depths = DEPTHS.map((features) => new Plan(catalog, [...features, ...(rough ? ROUGH_DEPTH : NONE)]));
    this.surfaces = BIOMES.map(({ features }) => new Plan(catalog, [...features, ...(rough ? ROUGH_SURFACE : NONE)]));
    /** By layer, every kind of block that a feature there may have. */
    this.kindsByLayer = [
      ...this.depths.map((plan) => plan.kinds),
      [...new Set(this.surfaces.flatMap((plan) => plan.kinds))],
    ];
    this.layersOfType = {};
    this.kindsByLayer.forEach((kinds, layer) => {
      for (const { type } of kinds) (this.layersOfType[type] ??= []).push(layer);
    });
  }

  /** The `strata` under a surface, from the top down, and their kinds `byHeight`, from the bottom up. */
  groundOf(ground, absent) {
    const layers = (this.#grounds[ground] ??= { plan: strataUnder(ground), byAbsence: {} });
    let absence = 0;
    if (absent.size > 0) for (const { name } of layers.plan) absence = 2 * absence + absent.has(name);
    return (layers.byAbsence[absence] ??= this.#lay(layers.plan, ground, absent));
  }

  #lay(plan, ground, absent) {
    const strata = plan.map(({ name, from, to, substitute }) =>
      ({ from, to, kind: this.#catalog.kind(absent.has(name) ? substitute : name) }));
    const kindAt = (_, height) => strata.find(({ from }) => from <= BOTTOM + height).kind;
    return { strata, byHeight: Array.from({ length: ground - BOTTOM }, kindAt) };
  }

  /** The regions of a land by `regionKey`, to be filled by `addRegion`. */
  regionsOf({ seed, ground, home }) {
    if (this.#regions > MOST_REGIONS) {
      this.#byLand = {};
      this.#regions = 0;
    }
    return (this.#byLand[`${seed} ${ground} ${home && Object.values(home)}`] ??= {});
  }

  addRegion(regions, land, rx, rz) {
    this.#regions++;
    return (regions[regionKey(rx, rz)] = new Region(this, land, rx, rz));
  }
}

module.exports = { Atlas, MARGIN, SURFACE_LAYER, depthLayer, regionKey, regionOf };
