"use strict";
// The primitives that hosts share. They use the Mineflayer API and nothing else, so the same code
// drives the simulated bot and the real one. A host picks from them in its own `js/index.js`.

const { chests } = require("./chests");
const { combat } = require("./combat");
const { createContext } = require("./context");
const { crafting } = require("./crafting");
const { addSharedMembers, watchWorkstations } = require("./extensions");
const { exploring } = require("./exploring");
const { mining } = require("./mining");
const { placing } = require("./placing");
const { smelting } = require("./smelting");

const GROUPS = [mining, crafting, smelting, placing, combat, exploring, chests];

/** `options` are those of `mining`, `combat` and `exploring`. */
function sharedPrimitives(context, options) {
  return Object.assign({}, ...GROUPS.map((group) => group(context, options)));
}

module.exports = { addSharedMembers, createContext, sharedPrimitives, watchWorkstations };
