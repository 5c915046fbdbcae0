"use strict";
// Puts a world's `nearby` and `distant` blocks and mobs in rings around the bot.

const { Vec3 } = require("../api/vec3");
const { columnsOutwards, stageOf } = require("./search");

const MOST_OF_A_KIND = 1024;
/** The cells within 3 blocks stay free for the skill to build in. */
const CLEAR_SQUARED = 9;

let ring = null;

/** Steps through the free cells at a height, nearest first, and then those of the levels above. */
class FreeCells {
  #next = 0;

  constructor(terrain, centre, level) {
    ring ??= columnsOutwards().filter(({ squared }) => squared >= CLEAR_SQUARED);
    this.terrain = terrain;
    this.centre = centre;
    this.y = centre.y + level;
  }

  step() {
    const { terrain, centre } = this;
    const { natural } = terrain;
    for (;;) {
      if (this.#next === ring.length) {
        this.#next = 0;
        this.y++;
      }
      const column = ring[this.#next++];
      const x = (this.x = centre.x + column.x), y = this.y, z = (this.z = centre.z + column.z);
      // The shortest of Mineflayer's searches looks only in the sections beside the bot's own.
      if (terrain.editAt(x, y, z) || (y <= centre.y && stageOf(centre, x, y, z) > 1)) continue;
      if (!natural || terrain.at(x, y, z) === terrain.stratumAt(y)) return this;
    }
  }
}

/** `counts` is by name. The rarer a thing is, the nearer it lies. */
function scatter(sim, counts) {
  const { catalog, terrain, beings, body } = sim;
  const { cell } = body;
  const standing = new FreeCells(terrain, cell, 0);
  const sunken = new FreeCells(terrain, cell, -1);
  const names = Object.keys(counts).sort((a, b) => counts[a] - counts[b] || (a < b ? -1 : 1));
  for (const name of names) {
    const kind = catalog.kind(name) && catalog.ripe(catalog.kind(name));
    const cells = kind?.fluid ? sunken : standing;
    for (let left = Math.min(counts[name], MOST_OF_A_KIND); left > 0; left--) {
      const { x, y, z } = cells.step();
      if (kind) terrain.set(x, y, z, kind);
      else beings.add(name, new Vec3(x + 0.5, y, z + 0.5));
    }
  }
}

module.exports = { scatter };
