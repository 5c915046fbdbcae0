"use strict";
// The functions that a host puts in scope for skills. They use the Mineflayer API and nothing else,
// so the same code drives the simulated bot and the real one.

const { chests } = require("./chests");
const { combat } = require("./combat");
const { createContext } = require("./context");
const { crafting } = require("./crafting");
const { extendBot, stopsTheClock } = require("./extensions");
const { exploring } = require("./exploring");
const { mining } = require("./mining");
const { placing } = require("./placing");
const { psnHelpers } = require("./psn_helpers");
const { smelting } = require("./smelting");
const { voyagerPrimitives } = require("./voyager/primitives");

const SHARED = [mining, crafting, smelting, placing, combat, exploring, chests];

/**
 * The primitives of one host. Make them anew for each run: they count that run's misses.
 * `deps` is { mcData, Vec3, goals, setTimeout, clearTimeout, setInterval, clearInterval, random },
 * and in the sandbox `command`, which gives a chat command as the host.
 */
function createPrimitives(hostName, deps) {
  const context = createContext(hostName, deps);
  const primitives = {};
  for (const group of SHARED) Object.assign(primitives, group(context));
  if (hostName === "voyager") Object.assign(primitives, voyagerPrimitives(context));
  if (hostName === "psn") {
    delete primitives.givePlacedItemBack;
    Object.assign(primitives, psnHelpers(context, primitives));
  }
  return primitives;
}

module.exports = { createPrimitives, extendBot, stopsTheClock };
