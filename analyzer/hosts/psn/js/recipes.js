"use strict";
// `bot.checkRecipe`, which says whether an item can be crafted now, and what is missing if not.

const { rowNamed } = require("../../../../sandbox/js/primitives/arguments");
const { describeShortfall, smallestShortfall } = require("../../../../sandbox/js/primitives/recipes");

function checkRecipe(mcData, bot, name, count, table) {
  const refusal = (exists, reason, message, missing = []) => {
    return { exists, available: false, reason, message, missing };
  };
  const item = rowNamed(mcData.itemsByName, name);
  if (!item) return refusal(false, "unknown_item", `There is no item named ${name}`);
  const [recipe] = bot.recipesFor(item.id, null, count, table);
  if (recipe) return { exists: true, available: true, message: `I can craft ${name}`, recipe };
  const recipes = bot.recipesAll(item.id, null, table);
  if (recipes.length === 0) {
    return refusal(false, "no_recipe", `No recipe makes ${name}${table ? "" : " without a table"}`);
  }
  const runsOf = ({ result }) => Math.ceil(count / result.count);
  const missing = smallestShortfall(mcData, bot, recipes, runsOf);
  return refusal(true, "insufficient_materials", `I need ${describeShortfall(missing)}`, missing);
}

module.exports = { checkRecipe };
