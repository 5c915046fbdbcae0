"use strict";
// The shapes of features. Each calls `put(x, y, z, block)` within 3 columns of its centre and
// between 2 below its origin and 7 above, where `block` counts into the feature's blocks.
// On the surface, y = 0 is the first block of air.

const { mix } = require("./chance");

const VARIANTS = 4;
/** Each variant of the bumps has a hole on one side of its middle. */
const HOLES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

function disc(radiusSquared, visit) {
  for (let x = -3; x <= 3; x++) {
    for (let z = -3; z <= 3; z++) {
      if (x * x + z * z <= radiusSquared) visit(x, z);
    }
  }
}

const SHAPES = {
  tree(put, variant) {
    const height = 4 + (variant % 3);
    disc(4, (x, z) => put(x, height - 1, z, 1));
    disc(1, (x, z) => put(x, height, z, 1));
    for (let y = 0; y < height; y++) put(0, y, 0, 0);
  },
  plants(put, variant) {
    disc(9, (x, z) => mix(variant, x * 8 + z) % 4 === 0 && put(x, 0, z, 0));
  },
  stalks(put, variant) {
    for (const [x, z] of [[-2, variant - 2], [0, 2], [2, 1 - variant]]) {
      put(x, -1, z, 1);
      for (let y = 0; y < 3; y++) put(x, y, z, 0);
    }
  },
  patch(put, variant) {
    disc(5 + variant, (x, z) => put(x, -1, z, 0));
  },
  pond(put, variant) {
    disc(10, (x, z) => put(x, -1, z, 1));
    disc(5, (x, z) => put(x, -1, z, 0));
    disc(2, (x, z) => put(x, -2, z, 2));
    for (let y = 0; y < variant; y++) put(3, y, 0, 3);
  },
  pool(put) {
    disc(5, (x, z) => put(x, -1, z, 1));
    disc(2, (x, z) => put(x, -1, z, 0));
    disc(5, (x, z) => [0, 1].forEach((y) => put(x, y, z, 2)));
  },
  bumps(put, variant) {
    disc(9, (x, z) => {
      const [holeX, holeZ] = HOLES[variant];
      const roll = x === holeX && z === holeZ ? 1 : x || z ? mix(variant, x * 8 + z) % 6 : 5;
      if (roll === 0) [0, 1].forEach((block) => put(x, -block, z, block));
      else if (roll === 1) put(x, -1, z, 2);
      else if (roll === 2) put(x, 0, z, 3);
    });
  },
  mound(put, variant) {
    disc(6 + variant, (x, z) => {
      const top = x * x + z * z <= variant ? 1 : 0;
      for (let y = -1; y <= top; y++) put(x, y, z, y === top ? 0 : 1);
    });
  },
  cavern(put, variant) {
    for (let y = -2; y <= 2 + variant; y++) disc(9, (x, z) => put(x, y, z, 0));
  },
  vein(put, variant) {
    for (let n = 0; n < 5 + variant; n++) put(n & 1, n >> 2, (n >> 1) & 1, 0);
  },
  lode(put) {
    disc(2, (x, z) => [0, 1].forEach((y) => put(x, y, z, 0)));
  },
};

/** No block of a shape is further than this from its origin. */
const SHAPE_RADIUS = 7;

const shapeIndex = (x, y, z) => ((y + 2) << 6) | ((x + 4) << 3) | (z + 4);

/** One variant of a feature: its kinds by `shapeIndex`, and the offsets of each type's blocks. */
function buildShape(name, kinds, variant) {
  const cells = new Map();
  SHAPES[name]((x, y, z, block) => cells.set(shapeIndex(x, y, z), [x, y, z, block]), variant);
  const shape = { kinds: {}, offsets: {}, top: 0 };
  for (const [index, [x, y, z, block]] of cells) {
    const kind = kinds[block];
    shape.kinds[index] = kind;
    shape.top = Math.max(shape.top, y);
    (shape.offsets[kind.type] ??= []).push(x, y, z);
  }
  return shape;
}

module.exports = { SHAPE_RADIUS, VARIANTS, buildShape, shapeIndex };
