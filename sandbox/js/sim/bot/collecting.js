"use strict";
// mineflayer-collectblock: go to blocks, break them with the right tool and gather what drops.

const { namedError } = require("../api/errors");
const { goals } = require("../api/goals");
const { Vec3 } = require("../api/vec3");
const { TICK_MS, restingHeight } = require("../world/body");
const { gather } = require("../world/matter");
const { footing, routeTo } = require("../world/routes");
const { CARRIED } = require("../world/store");
const { finishDigging, holdBestTool, stopDigging, swing, timeWith } = require("./digging");

/** The plugin waits ten ticks for a block's drops. */
const GATHERING_MS = 500;
const ERRAND = 12;

/** The hidden state of the plugin. */
class Collector {
  targets = [];

  constructor(sim) {
    this.sim = sim;
  }
}

function takeNearest({ sim, targets }) {
  const here = sim.body.place;
  const distances = targets.map(({ position }) => here.distanceSquared(position));
  return targets.splice(Math.max(distances.indexOf(Math.min(...distances)), 0), 1)[0];
}

/** Where to work on a cell from. What is too high to reach is taken from the foot of it. */
function workplace(sim, cell) {
  const { terrain, body } = sim;
  const goal = new goals.GoalLookAtBlock(cell);
  if (goal.isEnd(body.cell)) return body.cell;
  // For plain ground it goes down and comes back, or digs from above: a tunnel would take more of it.
  if (terrain.isGround(cell.x, cell.y, cell.z)) {
    return cell.distanceTo(body.cell) <= ERRAND ? body.cell : cell.offset(0, 1, 0);
  }
  const route = routeTo(sim, goal, { mayDig: true, mayBuild: false });
  return route.reached ? route.cell : new Vec3(cell.x + 1, footing(terrain, cell.x + 1, cell.y, cell.z, true), cell.z);
}

async function mine(sim, block) {
  const { terrain, body, travel } = sim;
  const cell = block.position.floored();
  const kind = terrain.at(cell.x, cell.y, cell.z);
  if (kind.type !== block.type || kind.fluid || !kind.row.diggable || kind.name === "chest") return;
  holdBestTool(sim, kind.row, true);
  const spot = workplace(sim, cell);
  await swing(sim, block, body.walkTo(spot) + timeWith(sim, kind.row, sim.held) + GATHERING_MS);
  const drops = finishDigging(sim, cell);
  // If it dug the block under its feet, it drops into the hole.
  travel.enter(new Vec3(spot.x, restingHeight(terrain, spot.x, spot.y, spot.z), spot.z), kind.type);
  for (const being of drops) gather(sim, being);
}

async function fetch(sim, entity) {
  const being = sim.beings.behind(entity);
  if (!being) return;
  const { x, y, z } = being.position.floored();
  const spot = new Vec3(x, footing(sim.terrain, x, y, z, true), z);
  await swing(sim, null, sim.body.walkTo(spot) + TICK_MS);
  sim.travel.enter(spot);
  if (being.stack) gather(sim, being);
}

async function collectAll(collector, most) {
  const { sim } = collector;
  for (let done = 0; done < most && collector.targets.length > 0; done++) {
    if (CARRIED.every((slot) => sim.pack.slots[slot])) {
      throw namedError("NoChests", "There are no defined chest locations!");
    }
    const target = takeNearest(collector);
    const className = target.constructor.name;
    if (className === "Block") await mine(sim, target);
    else if (className === "Entity") await fetch(sim, target);
    else throw namedError("UnknownType", `Target ${className} is not a Block or Entity!`);
  }
}

/** `options.count` is from the plugin as Voyager ships it. */
async function collect(collector, targets, options = {}) {
  const { sim } = collector;
  if (options.chestLocations?.length > 0) sim.unsupported("collectBlock with chestLocations");
  const list = [...new Set([targets].flat())];
  if (list.some((target) => !target?.position)) {
    throw new TypeError("Cannot read properties of undefined (reading 'position'): the target is no Block or Entity");
  }
  sim.travel.pursue(null);
  const sought = list[0]?.constructor.name === "Block" ? list[0].type : null;
  collector.targets = list;
  try {
    await collectAll(collector, options.count ?? Infinity);
  } catch (error) {
    if (error.message !== "Digging aborted" || collector.targets.length > 0) throw error;
  } finally {
    sim.travel.halt();
    sim.travel.makeRoom(sought);
    sim.emit("collectBlock_finished");
  }
}

async function cancelTask(collector) {
  collector.targets = [];
  stopDigging(collector.sim);
}

function findFromVein({ sim }, block, maxBlocks = 100, maxDistance = 16, floodRadius = 1) {
  const vein = new Map([[String(block.position), block]]);
  const steps = Array.from({ length: 2 * floodRadius + 1 }, (_, index) => index - floodRadius);
  const offsets = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vec3(x, y, z))));
  for (const { position } of vein.values()) {
    if (vein.size >= maxBlocks) break;
    for (const cell of offsets.map((offset) => position.plus(offset))) {
      const belongs = sim.terrain.at(cell.x, cell.y, cell.z).type === block.type;
      if (belongs && cell.manhattanDistanceTo(block.position) <= maxDistance && !vein.has(String(cell))) {
        vein.set(String(cell), sim.blockAt(cell));
      }
    }
  }
  return [...vein.values()].slice(0, maxBlocks);
}

const collecting = {
  lazy: { collectBlock: (sim) => new sim.classes.CollectBlock(new Collector(sim)) },
};

const collectBlock = {
  methods: { cancelTask, collect, findFromVein },
  lazy: {
    bot: ({ sim }) => sim.bot,
    chestLocations: () => [],
    movements: ({ sim }) => new sim.classes.Movements(sim.bot),
    targets: (collector) => ({
      clear() { collector.targets = []; },
      get empty() { return collector.targets.length === 0; },
    }),
  },
};

module.exports = { collectBlock, collecting };
