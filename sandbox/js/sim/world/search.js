"use strict";
// Finding the nearest blocks of a type without scanning a volume: edits and features are indexed
// by type, and a stratum is searched outwards only until it has given enough.

const { Vec3 } = require("../api/vec3");
const { SURFACE_LAYER, depthLayer, regionOf } = require("./landscape");
const { SHAPE_RADIUS } = require("./shapes");

/** How far the chunks that a bot has loaded reach. */
const FURTHEST = 128;
const DISC_RADIUS = 20;

// A hit is one number, the squared distance followed by the offset, so hits sort natively and ties
// always fall the same way.
const OFFSETS = 1 << 27;
const pack = (squared, dx, dy, dz) =>
  squared * OFFSETS + (((dx + 256) << 18) | ((dy + 256) << 9) | (dz + 256));

function unpack(hit, { x, y, z }) {
  const offset = hit % OFFSETS;
  return new Vec3(x + (offset >> 18) - 256, y + ((offset >> 9) & 511) - 256, z + (offset & 511) - 256);
}

const sorted = (numbers) => (numbers.length > 1 ? Float64Array.from(numbers).sort() : numbers);

/**
 * Mineflayer searches the 16-block sections around a point in stages, an octahedron at a time. This
 * is the stage in which it gets to a cell. It takes the first section of each stage one early.
 */
function stageOf(centre, x, y, z) {
  const dx = (x >> 4) - (centre.x >> 4);
  const dy = (y >> 4) - (centre.y >> 4);
  const dz = (z >> 4) - (centre.z >> 4);
  const rest = (dy < 0 ? -dy : dy) + (dz < 0 ? -dz : dz);
  return (dx < 0 ? -dx : dx) + rest - (dx < -1 && rest === 0 ? 1 : 0);
}

let disc = null;

/** The columns around a point, nearest first, as `{squared, x, z}`. */
function columnsOutwards() {
  if (disc !== null) return disc;
  const hits = [];
  for (let x = -DISC_RADIUS; x <= DISC_RADIUS; x++) {
    for (let z = -DISC_RADIUS; z <= DISC_RADIUS; z++) {
      if (x * x + z * z <= DISC_RADIUS ** 2) hits.push(pack(x * x + z * z, x, 0, z));
    }
  }
  disc = Array.from(sorted(hits), (hit) => {
    const { x, z } = unpack(hit, { x: 0, y: 0, z: 0 });
    return { squared: x * x + z * z, x, z };
  });
  return disc;
}

class Search {
  hits = [];

  /** `centre` is a cell, and `stage` the last one to search. */
  constructor(terrain, centre, distance, count, stage) {
    this.stage = stage;
    this.terrain = terrain;
    this.centre = centre;
    this.distance = Math.min(distance, FURTHEST, 16 * (stage + 2));
    this.limit = this.distance ** 2;
    this.count = count;
  }

  add(type) {
    const { terrain } = this;
    if (terrain.editsOfType[type]) this.#addEdits(terrain.editsOfType[type]);
    if (terrain.hasFeaturesOf(type)) this.#addFeatures(type);
    for (let index = 0; index < terrain.strata.length; index++) {
      if (terrain.strata[index].kind.type === type) this.#addStratum(terrain.strata[index]);
    }
  }

  positions() {
    const hits = sorted(this.hits);
    const found = [];
    for (let index = 0; index < hits.length && index < this.count; index++) {
      found.push(unpack(hits[index], this.centre));
    }
    return found;
  }

  #covers(x, y, z) { return stageOf(this.centre, x, y, z) <= this.stage; }

  #addEdits(edits) {
    const { x, y, z } = this.centre;
    for (const edit of edits) {
      const dx = edit.x - x, dy = edit.y - y, dz = edit.z - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared <= this.limit && this.#covers(edit.x, edit.y, edit.z)) this.hits.push(pack(squared, dx, dy, dz));
    }
  }

  /** With enough hits in hand, nothing beyond the last of them matters. */
  #tighten() {
    if (this.hits.length < this.count) return;
    const last = sorted(this.hits)[Math.ceil(this.count) - 1];
    this.limit = Math.min(this.limit, Math.floor(last / OFFSETS));
  }

  #addFeatures(type) {
    const { terrain, centre: { x, y, z } } = this;
    const reach = Math.ceil(this.distance);
    const outer = (reach + SHAPE_RADIUS) ** 2;
    const near = [];
    const order = [];
    for (let rx = regionOf(x - reach), lastX = regionOf(x + reach); rx <= lastX; rx++) {
      for (let rz = regionOf(z - reach), lastZ = regionOf(z + reach); rz <= lastZ; rz++) {
        const features = terrain.region(rx, rz).featuresOf(type);
        for (let index = 0; index < features.length; index++) {
          const feature = features[index];
          const dx = feature.x - x, dy = feature.y - y, dz = feature.z - z;
          const squared = dx * dx + dy * dy + dz * dz;
          if (squared <= outer) order.push(squared * 4096 + near.push(feature) - 1);
        }
      }
    }
    for (const entry of sorted(order)) {
      if (Math.sqrt(entry >> 12) - SHAPE_RADIUS > Math.sqrt(this.limit)) break;
      this.#addFeature(near[entry & 4095], type);
    }
  }

  #addFeature(feature, type) {
    const { terrain, centre, hits, limit } = this;
    const offsets = feature.shape.offsets[type];
    const before = hits.length;
    for (let index = 0; index < offsets.length; index += 3) {
      const x = feature.x + offsets[index];
      const y = feature.y + offsets[index + 1];
      const z = feature.z + offsets[index + 2];
      const dx = x - centre.x, dy = y - centre.y, dz = z - centre.z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > limit || terrain.editAt(x, y, z) || terrain.isSurveyed(x, y, z) || !this.#covers(x, y, z)) continue;
      // A block like the stratum around it is found with that stratum.
      if (terrain.stratumAt(y).type !== type) hits.push(pack(squared, dx, dy, dz));
    }
    if (hits.length > before && before < this.count) this.#tighten();
  }

  #addStratum({ kind, from, to }) {
    const { y } = this.centre;
    const floor = y - (y & 15);
    const stratum = { kind, from: Math.max(from, floor - 16 * this.stage), to: Math.min(to, floor + 16 * this.stage + 15) };
    if (stratum.from > stratum.to) return;
    const gap = Math.max(stratum.from - y, y - stratum.to, 0);
    const wanted = this.hits.length + this.count;
    let inner = -1;
    for (let spread = 1; inner < this.limit && this.hits.length < wanted; spread *= 2) {
      if (spread > 2 * DISC_RADIUS ** 2) return;
      const outer = Math.min(gap * gap + spread - 1, this.limit);
      this.#addShell(stratum, inner, outer);
      inner = outer;
    }
  }

  /** The stratum's blocks whose squared distance is over `inner` and at most `outer`. */
  #addShell({ from, to, kind }, inner, outer) {
    const { terrain, centre } = this;
    const columns = columnsOutwards();
    const height = Math.floor(Math.sqrt(outer));
    for (let y = Math.max(from, centre.y - height); y <= Math.min(to, centre.y + height); y++) {
      const dy = y - centre.y;
      for (let index = 0; index < columns.length; index++) {
        const column = columns[index];
        const squared = column.squared + dy * dy;
        if (squared > outer) break;
        const x = centre.x + column.x, z = centre.z + column.z;
        if (squared <= inner || !this.#covers(x, y, z) || terrain.editAt(x, y, z) || terrain.at(x, y, z) !== kind) continue;
        this.hits.push(pack(squared, column.x, dy, column.z));
      }
    }
  }
}

/** The positions of up to `count` blocks of these types around a cell, nearest first. */
function nearestBlocks(terrain, types, centre, distance, count, stage = Infinity) {
  const search = new Search(terrain, centre, distance, count, stage);
  for (let index = 0; index < types.length; index++) search.add(types[index]);
  return search.positions();
}

/** What Mineflayer finds: it ends with the first stage that gives enough. `nearestBy` takes the last stage. */
function inStages(centre, distance, count, nearestBy) {
  let found = nearestBy(Math.ceil((distance + 8) / 16));
  while (found.length >= count) {
    const latest = found.reduce((most, { x, y, z }) => Math.max(most, stageOf(centre, x, y, z)), 0);
    const earlier = latest > 0 ? nearestBy(latest - 1) : [];
    if (earlier.length < count) break;
    found = earlier;
  }
  return found;
}

/** Each kind of block that may lie within a distance of a height: what the palettes there hold. */
function kindsAround(terrain, y, distance) {
  const kinds = new Set();
  for (const { from, to, kind } of terrain.strata) {
    if (from <= y + distance && to >= y - distance) kinds.add(kind);
  }
  for (const type in terrain.editsOfType) {
    for (const { kind } of terrain.editsOfType[type]) {
      kinds.add(kind);
      if (kind.row.states.length === 0) break;
    }
  }
  if (!terrain.natural) return kinds;
  const layerOf = (height) => (height >= terrain.soil ? SURFACE_LAYER : Math.min(depthLayer(height), SURFACE_LAYER - 1));
  for (let layer = layerOf(y - distance); layer <= layerOf(y + distance); layer++) {
    for (const kind of terrain.atlas.kindsByLayer[layer]) {
      if (!terrain.absent.has(kind.name)) kinds.add(kind);
    }
  }
  return kinds;
}

module.exports = { FURTHEST, columnsOutwards, inStages, kindsAround, nearestBlocks, stageOf };
