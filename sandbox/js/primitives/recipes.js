"use strict";
// What the inventory allows of a recipe.

/** How many times the bot can run `recipe`. */
function affordableRuns(bot, recipe) {
  let runs = Infinity;
  for (const { id, count } of recipe.delta) {
    if (count < 0) runs = Math.min(runs, Math.floor(bot.inventory.count(id, null) / -count));
  }
  return runs;
}

function shortfall(mcData, bot, recipe, runs) {
  return recipe.delta
    .map(({ id, count }) => ({
      name: mcData.items[id].name,
      need: -count * runs,
      have: bot.inventory.count(id, null),
    }))
    .filter(({ need, have }) => have < need);
}

/** What is missing, as [{name, need, have}], for the one of `recipes` that lacks the least. */
function smallestShortfall(mcData, bot, recipes, runsOf) {
  const size = (missing) => missing.reduce((total, { need, have }) => total + need - have, 0);
  return recipes
    .map((recipe) => shortfall(mcData, bot, recipe, runsOf(recipe)))
    .reduce((best, missing) => (size(missing) < size(best) ? missing : best));
}

function describeShortfall(missing) {
  return missing.map(({ name, need, have }) => `${need - have} more ${name}`).join(", ");
}

module.exports = { affordableRuns, describeShortfall, smallestShortfall };
