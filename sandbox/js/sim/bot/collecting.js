"use strict";
// mineflayer-collectblock: go to blocks, break them with the right tool and gather what drops.

const { namedError, positionOf, read } = require("../api/errors");
const { goals } = require("../api/goals");
const { Vec3 } = require("../api/vec3");
const { TICK_MS, restingHeight } = require("../world/body");
const { bestTool, timeWith } = require("../world/hands");
const { gather, harvest } = require("../world/matter");
const { footing, routeTo } = require("../world/routes");
const { CARRIED } = require("../world/store");
const { finishDigging, holdBestTool, stopDigging, swing } = require("./digging");

/** The plugin waits ten ticks for a block's drops. */
const GATHERING_MS = 500;
const ERRAND = 12;

/** The hidden state of the plugin. */
class Collector {
  targets = [];

  constructor(sim) {
    this.sim = sim;
    this.plugin = new sim.classes.CollectBlock(this);
  }
}

function takeNearest({ sim, targets }) {
  const here = sim.body.place;
  const distances = targets.map(({ position }) => here.distanceSquared(position));
  return targets.splice(Math.max(distances.indexOf(Math.min(...distances)), 0), 1)[0];
}

/** Where the bot is when it has the drops of a cell. What is too high to reach is taken from the foot of it. */
function workplace(sim, cell) {
  const { terrain, body } = sim;
  // For plain ground the bot goes down and comes back, or digs from above: a tunnel would take more of it.
  if (terrain.isGround(cell.x, cell.y, cell.z)) {
    return cell.distanceTo(body.cell) <= ERRAND ? body.cell : cell.offset(0, 1, 0);
  }
  const y = Math.min(cell.y, Math.max(body.cell.y, terrain.ground) + 1);
  const route = routeTo(sim, new goals.GoalNear(cell.x, y, cell.z, 1.5), { mayDig: true, mayBuild: false });
  return route.reached ? route.cell : new Vec3(cell.x + 1, footing(terrain, cell.x + 1, y, cell.z, true), cell.z);
}

/** The plugin walks until it can look at a block. No ray ends on a plant, so it finds no path to one. */
function seekShapeless(sim, cell) {
  return new Promise((resolve, reject) => {
    sim.travel.pursue(new goals.GoalLookAtBlock(cell, sim.bot.world), (error) => (error ? reject(error) : resolve()));
  });
}

async function mine(sim, block) {
  const { terrain, body, travel } = sim;
  const cell = positionOf(block, "block").floored();
  const kind = terrain.at(cell.x, cell.y, cell.z);
  if (!kind.solid) await seekShapeless(sim, cell);
  if (kind.type !== block.type || kind === terrain.air || kind.fluid || !sim.mayBreak(kind)) return;
  const spot = kind.solid ? workplace(sim, cell) : body.cell;
  const tool = bestTool(sim, kind.row, true);
  await swing(sim, block, travel.setOut(spot) + (tool === undefined ? 0 : timeWith(sim, kind.row, tool) + GATHERING_MS));
  travel.enter(spot);
  holdBestTool(sim, kind.row, true);
  if (!finishDigging(sim, cell)) return;
  const drops = harvest(sim, cell, kind, 0);
  // If it dug the block under its feet, it steps down into the hole.
  body.moveTo(new Vec3(spot.x + 0.5, restingHeight(terrain, spot.x, body.cell.y, spot.z), spot.z + 0.5));
  for (const being of drops) gather(sim, being);
}

async function fetch(sim, entity) {
  const being = sim.beings.behind(entity);
  if (!being) return;
  const { x, y, z } = being.position.floored();
  const spot = new Vec3(x, footing(sim.terrain, x, y, z, true), z);
  await swing(sim, null, Math.max(sim.travel.setOut(spot) + TICK_MS, (being.readyAt ?? 0) - sim.now));
  sim.travel.enter(spot);
  // The plugin waits until the entity is gone, which a mob never is.
  if (!being.gone && !being.stack) await new Promise(() => {});
}

async function collectAll(collector) {
  const { sim } = collector;
  while (collector.targets.length > 0) {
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

async function collect(collector, targets, options = {}) {
  const { sim } = collector;
  if (read(options, "chestLocations")?.length > 0) sim.unsupported("collectBlock with chestLocations");
  const list = [...new Set([targets].flat())];
  for (const target of list) positionOf(target, "target");
  sim.travel.pursue(null);
  // The plugin puts its own movements in place of the skill's, and leaves them there.
  sim.movements = Object.hasOwn(collector.plugin, "movements") ? collector.plugin.movements : null;
  sim.travel.heedStop();
  const sought = list[0]?.constructor.name === "Block" ? list[0].type : null;
  collector.targets = list;
  try {
    await collectAll(collector);
  } catch (error) {
    const wasCancelled = error.message === "Digging aborted" && collector.targets.length === 0;
    if (!wasCancelled && error.name !== "PathStopped") throw error;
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

/** The plugin tells blocks apart by identity, so it finds each again and again until it has `maxBlocks`. */
function findFromVein({ sim }, block, maxBlocks = 100, maxDistance = 16, floodRadius = 1) {
  const centre = positionOf(block, "block");
  const steps = Array.from({ length: 2 * floodRadius + 1 }, (_, index) => index - floodRadius);
  const offsets = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vec3(x, y, z))));
  const belongs = (cell) =>
    sim.terrain.at(cell.x, cell.y, cell.z).type === block.type && cell.manhattanDistanceTo(centre) <= maxDistance;
  const found = [];
  for (const open = [centre]; open.length > 0 && found.length < maxBlocks;) {
    const cell = open.pop();
    sim.services.spend(offsets.length);
    found.push(found.length === 0 ? block : sim.blockAt(cell));
    open.push(...offsets.map((offset) => cell.plus(offset)).filter(belongs));
  }
  return found;
}

const collecting = {
  lazy: { collectBlock: (sim) => new Collector(sim).plugin },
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
