"use strict";
// Lines of sight, through blocks that are whole cubes or not there at all.

const { Vec3 } = require("../api/vec3");

const AXES = ["x", "y", "z"];
const LONGEST_RAY = 256;

/** The first cell along a ray that `stops` accepts, as `{cell, before}`, or null. */
function castRay(terrain, origin, direction, range, stops) {
  const cell = new Vec3(origin.x, origin.y, origin.z).floored();
  const distanceToEdge = (axis) => {
    if (direction[axis] === 0) return Infinity;
    return (cell[axis] + (direction[axis] > 0 ? 1 : 0) - origin[axis]) / direction[axis];
  };
  let before = cell.clone();
  while (!stops(terrain.at(cell.x, cell.y, cell.z), cell)) {
    const axis = AXES.reduce((best, each) => (distanceToEdge(each) < distanceToEdge(best) ? each : best));
    if (!(distanceToEdge(axis) <= Math.min(range, LONGEST_RAY))) return null;
    before = cell.clone();
    cell[axis] += Math.sign(direction[axis]);
  }
  return { cell, before };
}

module.exports = { castRay };
