"use strict";

const { requireItem, requirePoint } = require("./arguments");
const { walk } = require("./moving");

// From a support to the block placed on it, the floor first.
const FACES = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
];
// A click on one of these opens it, unless the bot sneaks.
const OPENS = /(_table|furnace|chest|barrel|smoker|anvil|hopper|shulker_box|_bed|door)$/;

function isSolid(block) {
  return block?.boundingBox === "block";
}

function isOpen(block) {
  return block?.boundingBox === "empty";
}

/** A neighbour of `position` to place against, as {referenceBlock, faceVector}, or null. */
function findSupport({ Vec3 }, bot, position) {
  let lastResort = null;
  for (const [x, y, z] of FACES) {
    const referenceBlock = bot.blockAt(position.offset(-x, -y, -z));
    if (!isSolid(referenceBlock)) continue;
    const support = { referenceBlock, faceVector: new Vec3(x, y, z) };
    if (!OPENS.test(referenceBlock.name)) return support;
    lastResort ??= support;
  }
  return lastResort;
}

async function placeAgainst(bot, { referenceBlock, faceVector }) {
  const sneak = OPENS.test(referenceBlock.name);
  if (sneak) bot.setControlState("sneak", true);
  try {
    await bot.placeBlock(referenceBlock, faceVector);
  } finally {
    if (sneak) bot.setControlState("sneak", false);
  }
}

function placing(context) {
  async function placeItem(bot, name, position) {
    const item = requireItem(context, name, "placeItem");
    const target = requirePoint(context, position, "placeItem").floored();
    const refusal = (why) => new Error(`I cannot place ${name} at ${target}: ${why}`);
    if (bot.inventory.count(item.id, null) === 0) throw refusal("I have none.");
    const occupant = bot.blockAt(target);
    if (isSolid(occupant)) throw refusal(`${occupant.name} is in the way.`);
    const support = findSupport(context, bot, target);
    if (!support) throw refusal("there is no block beside it to place it on.");
    try {
      await walk(context, bot, new context.goals.GoalPlaceBlock(target, bot.world, {}), "the spot");
      await bot.equip(item.id, "hand");
      await placeAgainst(bot, support);
    } catch (error) {
      throw refusal(error.message);
    }
  }

  return { placeItem };
}

module.exports = { findSupport, isOpen, isSolid, placeAgainst, placing };
