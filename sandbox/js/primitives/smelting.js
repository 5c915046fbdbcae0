"use strict";

const { requireItem, requireType } = require("./arguments");
const { approach, nearestBlock } = require("./moving");

const TICKS_PER_ITEM = 240;
const SECONDS_OF_FIRE_PER_ITEM = 11;
// Mineflayer predicts a click. This is how long the server gets to take it back.
const SETTLE_TICKS = 20;

function needsFuel(furnace) {
  return !furnace.fuelItem() && !(furnace.fuelSeconds >= SECONDS_OF_FIRE_PER_ITEM);
}

async function addFuel(bot, furnace, fuel) {
  await furnace.putFuel(fuel.id, null, 1);
  await bot.waitForTicks(SETTLE_TICKS);
  if (needsFuel(furnace)) throw new Error(`${fuel.name} is not a fuel`);
}

async function waitForOutput(bot, furnace) {
  await bot.waitForTicks(TICKS_PER_ITEM);
  // A server that lags takes more of the bot's ticks.
  while (!furnace.outputItem() && furnace.progress > 0 && furnace.fuel > 0) {
    await bot.waitForTicks(SETTLE_TICKS);
  }
}

async function smeltOne(bot, furnace, input, fuel) {
  await furnace.putInput(input.id, null, 1);
  await waitForOutput(bot, furnace);
  if (furnace.outputItem()) return furnace.takeOutput();
  if (furnace.inputItem()) await furnace.takeInput();
  if (furnace.fuelItem()) await furnace.takeFuel();
  throw new Error(`${input.name} cannot be smelted, or one ${fuel.name} burns too briefly`);
}

/** Smelt up to `count` items. Gives how many were, and what ran out if they were fewer. */
async function smeltAll(bot, furnace, input, fuel, count) {
  // While a window is open, its slots are up to date and those of bot.inventory are not.
  const held = (item) => furnace.count(item.id, null);
  let smelted = 0;
  for (; smelted < count; smelted += 1) {
    if (held(input) === 0) return { smelted, lack: `I have no ${input.name} to smelt.` };
    if (needsFuel(furnace)) {
      if (held(fuel) < (fuel.id === input.id ? 2 : 1)) {
        return { smelted, lack: `I have no ${fuel.name} to burn.` };
      }
      await addFuel(bot, furnace, fuel);
    }
    await smeltOne(bot, furnace, input, fuel);
  }
  return { smelted, lack: null };
}

async function openNearestFurnace(context, bot, itemName, fuelName, count) {
  const input = requireItem(context, itemName, "smeltItem");
  const fuel = requireItem(context, fuelName, "smeltItem");
  requireType("number", count, "smeltItem", "count");
  const block = nearestBlock(context, bot, "furnace");
  if (!block) throw new Error("There is no furnace nearby");
  await approach(context, bot, block);
  return { furnace: await bot.openFurnace(block), input, fuel };
}

function smelting(context) {
  async function smeltItem(bot, itemName, fuelName, count = 1) {
    const { furnace, input, fuel } = await openNearestFurnace(context, bot, itemName, fuelName, count);
    try {
      if (furnace.outputItem()) await furnace.takeOutput();
      const { smelted, lack } = await smeltAll(bot, furnace, input, fuel, count);
      if (smelted === 0) throw new Error(lack ?? `I smelted no ${itemName}: count is ${count}.`);
      if (lack) bot.chat(`I smelted ${smelted} of ${count}. ${lack}`);
    } finally {
      await furnace.close();
    }
  }

  return { smeltItem };
}

module.exports = { SETTLE_TICKS, openNearestFurnace, smelting, waitForOutput };
