"use strict";

const { requireBlock, requireItem, requireType, requireVec3 } = require("./arguments");
const { SEARCH_RADIUS, collect, collectDrops, isUnreachable, takeNearest, walk } = require("./moving");

// Looked for beyond `count`: Mineflayer's first finds need not be the nearest, nor within reach.
const SPARE_BLOCKS = 12;
const DROPPING_TICKS = 10;
const DROP_RADIUS = 3;
const NOT_MINED = /^(water|lava|(\w+_)?air)$/;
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

/** collectblock walks until a ray ends on the block, and none ends on a plant. So the bot walks up and digs. */
async function pick(context, bot, block) {
  const { x, y, z } = block.position;
  await walk(context, bot, new context.goals.GoalNear(x, y, z, 2), `the ${block.name}`);
  await bot.tool.equipForBlock(block);
  await bot.dig(block);
  await bot.waitForTicks(DROPPING_TICKS);
  await collectDrops(context, bot, block.position, DROP_RADIUS);
}

/** Mine up to `count` of the blocks at `positions`, always the nearest, and give how many were. */
async function mineEach(context, bot, kind, positions, count) {
  let mined = 0;
  while (positions.length > 0 && mined < count && !missingTool(context, bot, kind)) {
    const position = takeNearest(bot, positions, (each) => each);
    const block = bot.blockAt(position);
    try {
      // The way to an earlier block may have led through this one, which then counts as mined.
      if (block?.type === kind.id && block.shapes.length > 0) await collect(context, bot, block, kind.name);
      else if (block?.type === kind.id && !NOT_MINED.test(kind.name)) await pick(context, bot, block);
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

function mining(context, { throwsWithoutTool, returnsDropCount }) {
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
      const need = `I need at least a ${tool} to mine ${name}.`;
      if (throwsWithoutTool) throw new Error(need);
      bot.chat(need);
    } else if (count > 0 && (await mineEach(context, bot, kind, positions, count)) === 0) {
      bot.chat(`I cannot reach any ${name}.`);
    }
    return returnsDropCount ? Math.max(dropsHeld(bot, kind) - before, 0) : undefined;
  }

  async function givePlacedItemBack(bot, name, position) {
    const item = requireItem(context, name, "givePlacedItemBack");
    await takeBack(context, bot, item.name, requireVec3(context, position, "givePlacedItemBack"));
  }

  return { mineBlock, givePlacedItemBack };
}

module.exports = { mining, takeBack };
