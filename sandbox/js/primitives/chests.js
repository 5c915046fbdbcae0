"use strict";

const { requireVec3, rowNamed } = require("./arguments");
const { SEARCH_RADIUS, approach, walk } = require("./moving");

const TELEPORT_TICKS = 20;

function contentsOf(chest) {
  const contents = {};
  for (const { name, count } of chest.containerItems()) {
    contents[name] = (contents[name] ?? 0) + count;
  }
  return contents;
}

/** Skills learn what a chest holds by listening for this event. */
function announce(bot, chest, block) {
  bot.emit("closeChest", contentsOf(chest), block.position);
}

function itemByName(items, name) {
  return Array.from(items).find((item) => item?.name === name) ?? null;
}

const WITHDRAWAL = {
  primitive: "getItemFromChest",
  verb: "take",
  available: (chest, id) => chest.containerCount(id, null),
  move: (chest, id, count) => chest.withdraw(id, null, count),
};
const DEPOSIT = {
  primitive: "depositItemIntoChest",
  verb: "deposit",
  available: (chest, id) => chest.count(id, null),
  move: (chest, id, count) => chest.deposit(id, null, count),
};

/** Move as many of one item as there are, up to `wanted`. Gives what went wrong, or null. */
async function moveItem({ mcData }, chest, way, name, wanted) {
  const item = rowNamed(mcData.itemsByName, name);
  if (!item) return "there is no such item";
  if (!(wanted > 0)) return "that is not a positive number";
  const available = way.available(chest, item.id);
  try {
    if (available > 0) await way.move(chest, item.id, Math.min(Math.ceil(wanted), available));
  } catch (error) {
    return error.message;
  }
  return available < wanted ? `I found ${available}` : null;
}

function chests(context) {
  /** The hosts teleport the bot to a far chest. Where commands are not allowed, it walks. */
  async function travelTo(bot, { x, y, z }) {
    if (!context.command) return walk(context, bot, new context.goals.GoalNearXZ(x, z, SEARCH_RADIUS / 2), "the chest");
    context.command(`/tp ${x} ${y + 1} ${z}`);
    return bot.waitForTicks(TELEPORT_TICKS);
  }

  async function reach(bot, position, primitive) {
    requireVec3(context, position, primitive);
    if (position.distanceTo(bot.entity.position) > SEARCH_RADIUS) await travelTo(bot, position);
    const block = bot.blockAt(position);
    if (block?.name !== "chest") {
      throw new Error(`There is no chest at ${position}, but ${block?.name ?? "unexplored land"}`);
    }
    await approach(context, bot, block);
    return block;
  }

  async function transfer(bot, position, items, way) {
    const block = await reach(bot, position, way.primitive);
    const chest = await bot.openContainer(block);
    try {
      for (const [name, wanted] of Object.entries(items ?? {})) {
        const problem = await moveItem(context, chest, way, name, wanted);
        if (problem) bot.chat(`I could not ${way.verb} ${wanted} ${name}: ${problem}.`);
      }
      announce(bot, chest, block);
    } finally {
      await chest.close();
    }
  }

  async function listItemsInChest(bot, block) {
    const chest = await bot.openContainer(block);
    announce(bot, chest, block);
    return chest;
  }

  async function closeChest(bot, block) {
    await (await listItemsInChest(bot, block)).close();
  }

  async function checkItemInsideChest(bot, position) {
    const chest = await listItemsInChest(bot, await reach(bot, position, "checkItemInsideChest"));
    const listed = Object.entries(contentsOf(chest)).map(([name, count]) => `${count} ${name}`);
    await chest.close();
    bot.chat(`The chest holds ${listed.join(", ") || "nothing"}.`);
  }

  async function getItemFromChest(bot, position, items) {
    if (position instanceof context.Vec3) await transfer(bot, position, items, WITHDRAWAL);
    else bot.chat("getItemFromChest: the position must be a Vec3");
  }

  return {
    getItemFromChest,
    depositItemIntoChest: (bot, position, items) => transfer(bot, position, items, DEPOSIT),
    moveToChest: (bot, position) => reach(bot, position, "moveToChest"),
    checkItemInsideChest,
    listItemsInChest,
    closeChest,
    itemByName,
  };
}

module.exports = { chests };
