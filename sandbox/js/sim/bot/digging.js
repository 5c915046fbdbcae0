"use strict";
// Breaking blocks, and choosing the tool for it (mineflayer-tool).

const { canHarvest, digTime } = require("../api/block");
const { namedError, positionOf } = require("../api/errors");
const { TICK_MS } = require("../world/body");
const { breakBlock, pickUp } = require("../world/matter");
const { hold } = require("./inventory");
const { isInReach } = require("./windows");

const DIGGING_REACH = 5.1;

const timeWith = (sim, block, item) => digTime(sim.catalog.data.materials, block, item?.type);

function stopDigging(sim) {
  const { digging } = sim;
  if (!digging) return;
  sim.digging = null;
  sim.services.clearTimeout(digging.timer);
  sim.emit("diggingAborted", digging.block);
  digging.reject(new Error("Digging aborted"));
}

/** Spend the time that breaking a block takes, unless something stops it. */
function swing(sim, block, ms) {
  stopDigging(sim);
  return new Promise((resolve, reject) => {
    const timer = sim.services.setTimeout(() => {
      sim.digging = null;
      resolve();
    }, Math.max(ms, TICK_MS));
    sim.digging = { block, timer, reject };
  });
}

/** Break whatever is in a cell by now, and give what drops. */
function finishDigging(sim, cell) {
  const kind = sim.terrain.at(cell.x, cell.y, cell.z);
  const drops = kind.row.diggable && !kind.fluid ? breakBlock(sim, cell) : [];
  sim.body.fall();
  if (sim.hears("diggingCompleted")) sim.emit("diggingCompleted", sim.blockAt(cell));
  return drops;
}

async function dig(sim, block) {
  if (block === null || block === undefined) throw new Error("dig was called with an undefined or null block");
  if (typeof block.digTime !== "function") throw new TypeError("block.digTime is not a function");
  const ms = timeWith(sim, block, sim.held);
  if (ms === Infinity) throw new Error(`dig time for ${block.name} is Infinity`);
  const cell = positionOf(block, "block").floored();
  sim.body.lookAt(cell.offset(0.5, 0.5, 0.5));
  await swing(sim, block, ms);
  // The server ignores a block that is out of reach, and Mineflayer does not notice.
  if (isInReach(sim, cell)) finishDigging(sim, cell);
  pickUp(sim);
}

function canDigBlock(sim, block) {
  return block && block.diggable && block.position.offset(0.5, 0.5, 0.5).distanceTo(sim.body.eyes) <= DIGGING_REACH;
}

/** The item that breaks a block soonest. Null is the bare hand, and undefined that nothing will do. */
function bestTool(sim, block, mustHarvest) {
  const { slots, order } = sim.pack;
  const speeds = sim.catalog.data.materials[block.material] ?? {};
  const willDo = (item) => !mustHarvest || canHarvest(block, item?.type);
  let best = willDo(null) ? null : undefined;
  let least = best === null ? timeWith(sim, block, null) : Infinity;
  const consider = (item) => {
    if (!item || !(speeds[item.type] || block.harvestTools?.[item.type]) || !willDo(item)) return;
    const ms = timeWith(sim, block, item);
    if (ms < least) [best, least] = [item, ms];
  };
  consider(sim.held);
  for (let index = 0; index < order.length; index++) if (slots[order[index]]) consider(slots[order[index]]);
  return best;
}

function holdBestTool(sim, block, mustHarvest) {
  const tool = bestTool(sim, block, mustHarvest);
  if (tool === undefined) throw namedError("NoItem", "Bot does not have a harvestable tool!");
  if (tool) hold(sim, tool.slot);
}

async function equipForBlock(sim, block, options = {}) {
  if (typeof block.digTime !== "function") throw new TypeError("block.digTime is not a function");
  holdBestTool(sim, block, Boolean(options.requireHarvest));
  await sim.wait();
}

const digging = {
  methods: { canDigBlock, dig, stopDigging, digTime: (sim, block) => timeWith(sim, block, sim.held) },
  lazy: { tool: (sim) => new sim.classes.Tool(sim) },
  live: { targetDigBlock: (sim) => sim.digging?.block ?? null },
};

const tool = {
  methods: { equipForBlock, getDigTime: timeWith, itemInHand: (sim) => sim.heldItem },
  lazy: { bot: (sim) => sim.bot, chestLocations: () => [] },
};

module.exports = { bestTool, digging, finishDigging, holdBestTool, stopDigging, swing, timeWith, tool };
