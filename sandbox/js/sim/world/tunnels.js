"use strict";
// What a walk through the ground costs in time and tools. Only the end of a tunnel is carved out.

const { hold, pathTool, timeWith } = require("./hands");
const { wearByDigging, yieldOf } = require("./matter");

const MOST_STEPS = 128;
const { abs, max, min, round } = Math;

/** How many blocks of each kind lie on the line between two cells, to the height of a body. */
function kindsOnLine(terrain, from, to) {
  const counts = new Map();
  const steps = max(abs(to.x - from.x), abs(to.y - from.y), abs(to.z - from.z));
  const isShaft = from.x === to.x && from.z === to.z;
  const stride = Math.ceil(steps / MOST_STEPS);
  for (let step = 1; step <= steps; step += stride) {
    const along = (axis) => round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    const x = along("x"), y = along("y"), z = along("z");
    // The cells at the end are cleared when the bot enters them.
    const last = isShaft ? y : y + 1;
    for (let height = y; height <= last && step < steps - Number(isShaft); height++) {
      const kind = terrain.at(x, height, z);
      if (kind.solid && kind.row.diggable) counts.set(kind, (counts.get(kind) ?? 0) + stride);
    }
  }
  return counts;
}

/** `{counts, ms}` for a walk, or null if it needs no digging. From or to the surface it is a shaft. */
function planTunnel(sim, from, to) {
  const { terrain } = sim;
  const open = terrain.ground - 1;
  if (min(from.y, to.y) >= open) return null;
  const deep = from.y < to.y ? from : to;
  const shaft = (cell) => ({ x: deep.x, y: cell.y, z: deep.z });
  const counts = max(from.y, to.y) >= open ? kindsOnLine(terrain, shaft(from), shaft(to)) : kindsOnLine(terrain, from, to);
  let ms = 0;
  for (const [{ row }, count] of counts) ms += count * timeWith(sim, row, pathTool(sim, row));
  return counts.size > 0 ? { counts, ms } : null;
}

/** The bot leaves some of the rubble behind: it takes none that would begin a second stack. */
function takeRubble(sim, kind, count) {
  for (const [name, each] of yieldOf(sim, kind)) {
    const row = sim.catalog.item(name);
    const room = row.stackSize - sim.pack.count(row.id);
    if (room > 0) sim.pack.add(row, min(each * count, room));
  }
}

/** Dig `count` blocks of a kind as the pathfinder does, with one tool after another as they break. */
function digThrough(sim, kind, count) {
  for (let left = count; left > 0;) {
    const tool = sim.openWindow ? null : pathTool(sim, kind.row);
    if (tool) hold(sim, tool.slot);
    const dug = tool?.maxDurability ? max(min(left, tool.maxDurability - tool.durabilityUsed), 1) : left;
    takeRubble(sim, kind, dug);
    wearByDigging(sim, kind, dug);
    left -= dug;
  }
}

module.exports = { digThrough, planTunnel };
