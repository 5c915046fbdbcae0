"use strict";

const { requireBlock, requireItem, requireType, requireVec3 } = require("./arguments");
const { SEARCH_RADIUS, collect, isUnreachable } = require("./moving");

// Looked for beyond `count`, to stand in for blocks that turn out to be out of reach.
const SPARE_BLOCKS = 4;
const MOST_BLOCKS = 1024;

/** The name of the weakest tool that `kind` needs, if the bot has none that will do. */
function missingTool({ mcData }, bot, kind) {
  const tools = kind.harvestTools;
  if (!tools || bot.inventory.items().some((item) => tools[item.type])) return null;
  return mcData.items[Object.keys(tools)[0]].name;
}

function dropsHeld(bot, kind) {
  return kind.drops.reduce((total, id) => total + bot.inventory.count(id, null), 0);
}

/** Mine up to `count` of the blocks at `positions`, and give how many were. */
async function mineEach(context, bot, kind, positions, count) {
  let mined = 0;
  for (const position of positions) {
    if (mined >= count || missingTool(context, bot, kind)) break;
    const block = bot.blockAt(position);
    try {
      // The way to an earlier block may have led through this one.
      if (block?.type === kind.id) await collect(context, bot, block, kind.name);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
    }
    if (bot.blockAt(position)?.type !== kind.id) mined += 1;
  }
  return mined;
}

/** Mine back the block at `position` if it is `name`, unless that would destroy it. */
async function takeBack(context, bot, name, position) {
  const block = bot.blockAt(position);
  if (block?.name !== name || missingTool(context, bot, context.mcData.blocksByName[name])) return;
  await collect(context, bot, block, name);
}

function mining(context) {
  async function mineBlock(bot, name, count = 1) {
    const kind = requireBlock(context, name, "mineBlock");
    requireType("number", count, "mineBlock", "count");
    const before = dropsHeld(bot, kind);
    const positions = bot.findBlocks({
      matching: kind.id,
      maxDistance: SEARCH_RADIUS,
      count: Math.min((count > 0 ? Math.ceil(count) : 0) + SPARE_BLOCKS, MOST_BLOCKS),
    });
    const tool = missingTool(context, bot, kind);
    if (positions.length === 0) {
      context.miss(bot, "mineBlock", `There is no ${name} nearby. Explore first.`);
    } else if (tool) {
      context.fail(bot, "mineBlock", `I need at least a ${tool} to mine ${name}.`);
    } else if (count > 0 && (await mineEach(context, bot, kind, positions, count)) === 0) {
      context.miss(bot, "mineBlock", `I cannot reach any ${name}.`);
    }
    return context.hostName === "psn" ? Math.max(dropsHeld(bot, kind) - before, 0) : undefined;
  }

  async function givePlacedItemBack(bot, name, position) {
    const item = requireItem(context, name, "givePlacedItemBack");
    await takeBack(context, bot, item.name, requireVec3(context, position, "givePlacedItemBack"));
  }

  return { mineBlock, givePlacedItemBack };
}

module.exports = { mining, takeBack };
