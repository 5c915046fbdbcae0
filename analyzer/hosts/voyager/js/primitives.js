"use strict";
// The primitives that Voyager has in a blunter form than psn. Their blind spots are kept, since
// skills meet them in the game.

const { requireItem, requireType, requireVec3 } = require("../../../../sandbox/js/primitives/arguments");
const { explainShortfall } = require("../../../../sandbox/js/primitives/crafting");
const { approach, nearestBlock, walk } = require("../../../../sandbox/js/primitives/moving");
const { SETTLE_TICKS, openNearestFurnace, waitForOutput } = require("../../../../sandbox/js/primitives/smelting");

const LEAST_SECONDS_OF_FIRE = 15;
/** From a support to the block placed on it, in the order in which they are tried. */
const FACES = [[0, 1, 0], [0, -1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];

/** `held` reads bot.inventory, which stands still while the furnace is open. */
async function smeltOne(bot, furnace, input, fuel) {
  const held = ({ id }) => bot.inventory.findInventoryItem(id, null);
  const isFuelled = () => furnace.fuelItem()?.name === fuel.name;
  if (!held(input)) return `I have no ${input.name} to smelt.`;
  if (furnace.fuelSeconds < LEAST_SECONDS_OF_FIRE && !isFuelled()) {
    if (!held(fuel)) return `I have no ${fuel.name} to burn.`;
    await furnace.putFuel(fuel.id, null, 1);
    await bot.waitForTicks(SETTLE_TICKS);
    if (!furnace.fuel && !isFuelled()) throw new Error(`${fuel.name} is not a fuel`);
  }
  await furnace.putInput(input.id, null, 1);
  await waitForOutput(bot, furnace);
  if (!furnace.outputItem()) throw new Error(`${input.name} cannot be smelted, or one ${fuel.name} burns too briefly`);
  await furnace.takeOutput();
  return null;
}

function voyagerPrimitives(context) {
  /** Goes to a table whenever there is one, and uses only the first recipe that it can afford once. */
  async function craftItem(bot, name, count = 1) {
    const item = requireItem(context, name, "craftItem");
    requireType("number", count, "craftItem", "count");
    const table = nearestBlock(context, bot, "crafting_table");
    if (table) await approach(context, bot, table);
    const [recipe] = bot.recipesFor(item.id, null, 1, table);
    if (!recipe) return context.miss(bot, "craftItem", explainShortfall(context, bot, item, table));
    try {
      await bot.craft(recipe, count, table);
    } catch (error) {
      bot.chat(`I could not do all ${count} runs of ${name}: ${error.message}`);
    }
  }

  /** An error leaves the furnace open. */
  async function smeltItem(bot, itemName, fuelName, count = 1) {
    const { furnace, input, fuel } = await openNearestFurnace(context, bot, itemName, fuelName, count);
    let smelted = 0;
    let lack = null;
    while (smelted < count && !(lack = await smeltOne(bot, furnace, input, fuel))) smelted += 1;
    await furnace.close();
    if (smelted === 0) context.miss(bot, "smeltItem", lack ?? `I smelted no ${itemName}: count is ${count}.`);
    else if (lack) bot.chat(`I smelted ${smelted} of ${count}. ${lack}`);
  }

  /** Clicks on the first neighbour that is not air, and does not sneak. */
  async function placeItem(bot, name, position) {
    const { id } = requireItem(context, name, "placeItem");
    requireVec3(context, position, "placeItem");
    const refusal = (why) => `I cannot place ${name} at ${position.floored()}: ${why}`;
    const stack = bot.inventory.findInventoryItem(id);
    if (!stack) return bot.chat(refusal("I have none."));
    const { count } = stack;
    const face = FACES.map((step) => new context.Vec3(...step))
      .find((step) => bot.blockAt(position.minus(step))?.name !== "air");
    if (!face) return context.miss(bot, "placeItem", refusal("there is no block beside it to place it on."));
    const support = bot.blockAt(position.minus(face));
    if (!support) throw new TypeError("Cannot read properties of null (reading 'name')");
    try {
      await walk(context, bot, new context.goals.GoalPlaceBlock(position, bot.world, {}), "the spot");
      await bot.equip(stack, "hand");
      await bot.placeBlock(support, face);
    } catch (error) {
      if (bot.inventory.findInventoryItem(id)?.count === count) context.miss(bot, "placeItem", refusal(error.message));
    }
  }

  return { craftItem, smeltItem, placeItem };
}

module.exports = { voyagerPrimitives };
