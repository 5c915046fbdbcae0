"use strict";
// Whether walls that the pathfinder cannot break shut a place in. Only a small room is noticed.

const { Vec3 } = require("../api/vec3");
const { restingHeight } = require("./body");

const LARGEST_ROOM = 100;
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

function mayHaveWalls({ terrain, catalog, movements }, mayDig) {
  if (!mayDig) return true;
  for (const key in terrain.editsOfType) {
    const { id, name, boundingBox } = catalog.tables.blocks[key];
    const isUnbreakable = movements ? movements.blocksCantBreak.has(id) : name === "bedrock" || name === "barrier";
    if (isUnbreakable && name !== "chest" && boundingBox === "block" && terrain.editsOfType[key].size > 0) return true;
  }
  return false;
}

/** Whether a straight walk passes more cells than a room has, which is far quicker to tell than a flood. */
function leadsOut({ x, y, z }, [dx, dz], isOpen, heightIn) {
  for (let steps = 0; steps < LARGEST_ROOM; steps++) {
    x += dx;
    z += dz;
    if (!isOpen(x, y, z) || !isOpen(x, y + 1, z)) return false;
    y = heightIn(x, y, z);
  }
  return true;
}

/** The cells that the bot can get to from `start`, or null if it is not shut in there. */
function roomAround(sim, start, mayDig) {
  if (!mayHaveWalls(sim, mayDig)) return null;
  const { terrain } = sim;
  const isOpen = (x, y, z) => {
    const kind = terrain.at(x, y, z);
    return !kind.solid || (mayDig && sim.mayBreak(kind));
  };
  const mayClimb = sim.scaffolding(1) !== undefined;
  const heightIn = (x, y, z) => (mayClimb ? y : restingHeight(terrain, x, y, z));
  if (SIDES.some((side) => leadsOut(start, side, isOpen, heightIn))) return null;
  const room = new Map([[String(start), start]]);
  const enter = (x, y, z) => {
    if (!isOpen(x, y, z) || !isOpen(x, y + 1, z)) return;
    const cell = new Vec3(x, heightIn(x, y, z), z);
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
