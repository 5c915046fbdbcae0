"use strict";
// Breaking blocks, and choosing the tool for it (mineflayer-tool).

const { namedError, positionOf, read, requireMethod } = require("../api/errors");
const { TICK_MS } = require("../world/body");
const { bestTool, hold, timeWith } = require("../world/hands");
const { changeBlock, harvest } = require("../world/matter");
const { CLICK_MS } = require("./inventory");
const { isInReach } = require("./windows");

const DIGGING_REACH = 5.1;

const timeFor = (sim, block, item = sim.heldItem) => timeWith(sim, requireMethod(block, "block", "digTime"), item);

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
    }, ms);
    sim.digging = { block, timer, reject };
  });
}

/** The bot takes the block for gone as soon as its own clock says so. Gives its kind, if it broke. */
function finishDigging(sim, cell) {
  const kind = sim.terrain.at(cell.x, cell.y, cell.z);
  const breaks = kind.row.diggable && !kind.fluid && kind !== sim.terrain.air;
  if (breaks) changeBlock(sim, cell, sim.terrain.air);
  if (sim.hears("diggingCompleted")) sim.emit("diggingCompleted", sim.blockAt(cell));
  return breaks ? kind : null;
}

async function dig(sim, block) {
  if (block === null || block === undefined) throw new Error("dig was called with an undefined or null block");
  const ms = timeFor(sim, block);
  if (ms === Infinity) throw new Error(`dig time for ${block.name} is Infinity`);
  const cell = positionOf(block, "block").floored();
  sim.body.lookAt(cell.offset(0.5, 0.5, 0.5));
  await swing(sim, block, ms + TICK_MS);
  // The server ignores a block that is out of reach, so nothing drops, but Mineflayer sees it gone.
  const isIgnored = (sim.isMistaken = !isInReach(sim, cell));
  const kind = finishDigging(sim, cell);
  sim.isMistaken = false;
  if (!kind || isIgnored) return;
  sim.server.send(() => harvest(sim, cell, kind));
  sim.body.fall();
}

function canDigBlock(sim, block) {
  const isNear = () => positionOf(block, "block").offset(0.5, 0.5, 0.5).distanceTo(sim.body.eyes) <= DIGGING_REACH;
  return block && block.diggable && isNear();
}

function holdBestTool(sim, block, mustHarvest) {
  const tool = bestTool(sim, block, mustHarvest);
  if (tool === undefined) throw namedError("NoItem", "Bot does not have a harvestable tool!");
  if (tool) hold(sim, tool.slot);
}

async function equipForBlock(sim, block, options = {}) {
  holdBestTool(sim, requireMethod(block, "block", "digTime"), Boolean(read(options, "requireHarvest")));
  await sim.wait(CLICK_MS);
}

const digging = {
  methods: { canDigBlock, dig, stopDigging, digTime: (sim, block) => timeFor(sim, block) },
  lazy: { tool: (sim) => new sim.classes.Tool(sim) },
  live: { targetDigBlock: (sim) => sim.digging?.block ?? null },
};

const tool = {
  methods: { equipForBlock, getDigTime: (sim, block, item = null) => timeFor(sim, block, item), itemInHand: (sim) => sim.heldItem },
  lazy: { bot: (sim) => sim.bot, chestLocations: () => [] },
};

module.exports = { canDigBlock, digging, finishDigging, holdBestTool, stopDigging, swing, tool };
