"use strict";
// The primitives of the PSN authors' host, and its changes to the bot.

const shared = require("../../../../sandbox/js/primitives/index");
const { psnHelpers } = require("./helpers");
const { checkRecipe } = require("./recipes");

function createPrimitives(deps) {
  const context = shared.createContext(deps);
  const primitives = shared.sharedPrimitives(context, { throwsWithoutTool: true, returnsDropCount: true });
  delete primitives.givePlacedItemBack;
  return { ...primitives, ...psnHelpers(context, primitives) };
}

function extendBot(bot, deps) {
  shared.addSharedMembers(bot, deps);
  bot.checkRecipe = (name, count = 1, table = null) => checkRecipe(deps.mcData, bot, name, count, table);
  Object.defineProperty(bot, "position", { get: () => bot.entity.position, configurable: true });
  return shared.watchWorkstations(bot, deps);
}

module.exports = { createPrimitives, extendBot };
