"use strict";

const { requireItem, requireType } = require("./arguments");
const { approach, nearestBlock } = require("./moving");
const { affordableRuns, describeShortfall, smallestShortfall } = require("./recipes");

/** Why `item` cannot be crafted. Throws if more ingredients would not help. */
function explainShortfall({ mcData }, bot, item, table) {
  const recipes = bot.recipesAll(item.id, null, table);
  if (recipes.length > 0) {
    const missing = smallestShortfall(mcData, bot, recipes, () => 1);
    return `I cannot craft ${item.name}: I need ${describeShortfall(missing)}.`;
  }
  if (bot.recipesAll(item.id, null, true).length > 0) {
    throw new Error(`${item.name} needs a crafting table, and there is none nearby`);
  }
  throw new Error(`There is no crafting recipe for ${item.name}`);
}

function bestRecipe(bot, item, table) {
  let best = { recipe: null, runs: 0 };
  for (const recipe of bot.recipesFor(item.id, null, 1, table)) {
    const runs = affordableRuns(bot, recipe);
    if (runs > best.runs) best = { recipe, runs };
  }
  return best;
}

function crafting(context) {
  /** `count` is runs of the recipe, not items. */
  async function craftItem(bot, name, count = 1) {
    const item = requireItem(context, name, "craftItem");
    requireType("number", count, "craftItem", "count");
    const table = nearestBlock(context, bot, "crafting_table");
    const { recipe, runs: affordable } = bestRecipe(bot, item, table);
    if (!recipe) throw new Error(explainShortfall(context, bot, item, table));
    // bot.craft past the ingredients would strand the last of them in the grid.
    const runs = Math.min(Math.floor(count), affordable);
    if (!(runs > 0)) throw new Error(`I crafted no ${name}: count is ${count}.`);
    if (recipe.requiresTable) await approach(context, bot, table);
    try {
      await bot.craft(recipe, runs, recipe.requiresTable ? table : null);
    } catch (error) {
      throw new Error(`I could not craft ${name}: ${error.message}`, { cause: error });
    }
    if (runs < Math.floor(count)) {
      bot.chat(`My ingredients were enough for ${runs} of ${count} runs of ${name}.`);
    }
  }

  function failedCraftFeedback(bot, name, item, table) {
    bot.chat(explainShortfall(context, bot, { id: item.id, name }, table));
  }

  return { craftItem, failedCraftFeedback };
}

module.exports = { crafting, explainShortfall };
