"use strict";
// Whether walls that the pathfinder cannot break shut a place in. Only a small room is noticed.

const { Vec3 } = require("../api/vec3");
const { restingHeight } = require("./body");

const LARGEST_ROOM = 100;
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

function mayHaveWalls({ terrain, catalog, movements }, mayDig) {
  const isPlaced = (type) => terrain.editsOfType[type]?.size > 0 && type !== catalog.kind("chest").type;
  const unbreakable = movements?.blocksCantBreak ?? [catalog.kind("bedrock").type, catalog.kind("barrier").type];
  return !mayDig || [...unbreakable].some((type) => isPlaced(type) && catalog.tables.blocks[type].boundingBox === "block");
}

/** The cells that the bot can get to from `start`, or null if it is not shut in there. */
function roomAround(sim, start, mayDig) {
  if (!mayHaveWalls(sim, mayDig)) return null;
  const { terrain } = sim;
  const isOpen = (x, y, z) => !terrain.at(x, y, z).solid || (mayDig && sim.mayBreak(terrain.at(x, y, z)));
  const mayClimb = sim.scaffolding(1) !== undefined;
  const room = new Map([[String(start), start]]);
  const enter = (x, y, z) => {
    if (!isOpen(x, y, z) || !isOpen(x, y + 1, z)) return;
    const cell = new Vec3(x, mayClimb ? y : restingHeight(terrain, x, y, z), z);
    room.set(String(cell), cell);
  };
  for (const { x, y, z } of room.values()) {
    if (room.size > LARGEST_ROOM) return null;
    const mayJump = isOpen(x, y + 2, z);
    for (const [dx, dz] of SIDES) {
      enter(x + dx, y, z + dz);
      if (mayJump && terrain.at(x + dx, y, z + dz).solid) enter(x + dx, y + 1, z + dz);
    }
    enter(x, y - 1, z);
    if (mayClimb) enter(x, y + 1, z);
  }
  return [...room.values()];
}

module.exports = { roomAround };
