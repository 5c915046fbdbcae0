"use strict";
// Seeded chance. Terrain is a function of the seed and the place, so it can be made in any order.

const { imul } = Math;

/** Mix two 32-bit integers into 30 well-spread bits, few enough to stay a small integer. */
function mix(a, b) {
  let bits = imul(a ^ 0x3c6ef372, 0x2c1b3c6d) ^ imul(b, 0x297a2d39);
  bits = imul(bits ^ (bits >>> 15), 0x7feb352d);
  bits = imul(bits ^ (bits >>> 13), 0x5bd1e995);
  return (bits ^ (bits >>> 16)) & 0x3fffffff;
}

/** The rolls for drops and catches. They are apart from `Math.random`, which skills draw on. */
class Luck {
  constructor(seed, rolls = 0) {
    this.seed = seed;
    this.rolls = rolls;
  }

  roll() { return mix(~this.seed, ++this.rolls) / 0x40000000; }

  /** What a table of `{item, min, max, chance}` yields this time, as `[name, count]` pairs. */
  loot(table = []) {
    const won = [];
    for (const { item, min, max, chance } of table) {
      if (chance < 1 && this.roll() >= chance) continue;
      const count = min === max ? min : min + Math.floor(this.roll() * (max - min + 1));
      if (count > 0) won.push([item, count]);
    }
    return won;
  }
}

module.exports = { Luck, mix };
