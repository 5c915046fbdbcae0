"use strict";
// Puts a world's `nearby` and `distant` blocks and mobs in rings around the bot.

const { Vec3 } = require("../api/vec3");
const { columnsOutwards } = require("./search");

const MOST_OF_A_KIND = 1024;
/** The cells within 3 blocks stay free for the skill to build in. */
const CLEAR_SQUARED = 9;

/** Free cells at a height, nearest first, and then those of the levels above. */
function* freeCells(terrain, centre, level) {
  for (let y = centre.y + level; ; y++) {
    for (const column of columnsOutwards()) {
      if (column.squared < CLEAR_SQUARED) continue;
      const x = centre.x + column.x, z = centre.z + column.z;
      const isFree = !terrain.editAt(x, y, z) && terrain.at(x, y, z) === terrain.stratumAt(y);
      if (isFree) yield new Vec3(x, y, z);
    }
  }
}

/** `counts` is by name. The rarer a thing is, the nearer it lies. */
function scatter(sim, counts) {
  const { catalog, terrain, beings, body } = sim;
  const standing = freeCells(terrain, body.cell, 0);
  const sunken = freeCells(terrain, body.cell, -1);
  const names = Object.keys(counts).sort((a, b) => counts[a] - counts[b] || (a < b ? -1 : 1));
  for (const name of names) {
    const kind = catalog.kind(name) && catalog.ripe(catalog.kind(name));
    for (let made = 0; made < Math.min(counts[name], MOST_OF_A_KIND); made++) {
      const cell = (kind?.fluid ? sunken : standing).next().value;
      if (kind) terrain.set(cell.x, cell.y, cell.z, kind);
      else beings.add(name, cell.offset(0.5, 0, 0.5));
    }
  }
}

module.exports = { scatter };
