"use strict";
// The functions that a host puts in scope for skills. They use the Mineflayer API and nothing else,
// so the same code drives the simulated bot and the real one.

const { chests } = require("./chests");
const { combat } = require("./combat");
const { createContext } = require("./context");
const { crafting } = require("./crafting");
const { extendBot } = require("./extensions");
const { exploring } = require("./exploring");
const { mining } = require("./mining");
const { placing } = require("./placing");
const { psnHelpers } = require("./psn_helpers");
const { smelting } = require("./smelting");

const SHARED = [mining, crafting, smelting, placing, combat, exploring, chests];

/**
 * The primitives of one host. Make them anew for each run: they count that run's misses.
 * `deps` is { mcData, Vec3, goals, setTimeout, clearTimeout, setInterval, clearInterval, random }.
 */
function createPrimitives(hostName, deps) {
  const context = createContext(hostName, deps);
  const primitives = {};
  for (const group of SHARED) Object.assign(primitives, group(context));
  if (hostName === "psn") {
    delete primitives.givePlacedItemBack;
    Object.assign(primitives, psnHelpers(context, primitives));
  }
  return primitives;
}

module.exports = { createPrimitives, extendBot };
