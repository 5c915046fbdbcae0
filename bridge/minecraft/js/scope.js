"use strict";
// The globals and the modules that a host gives to skills, from the real packages.

const { requirePackage } = require("./packages");

function addAliases(table, aliases) {
  for (const [alias, name] of Object.entries(aliases)) table[alias] = table[name];
}

function createScope(bot, host) {
  const minecraftData = requirePackage("minecraft-data");
  const mcData = minecraftData(bot.version);
  addAliases(mcData.itemsByName, host.itemAliases);
  addAliases(mcData.blocksByName, host.blockAliases);

  const vec3 = requirePackage("vec3");
  // npm installs several copies of vec3, and a position from the bot is a Vec3 all the same.
  Object.defineProperty(vec3.Vec3, Symbol.hasInstance, {
    value: (object) => object?.constructor?.name === "Vec3",
    configurable: true,
  });

  const { goals, pathfinder, Movements: Base } = requirePackage("mineflayer-pathfinder");
  // A skill holds a traced stand-in for the bot, and the path search must not count as its work.
  class Movements extends Base {
    constructor() {
      super(bot);
    }
  }

  return {
    globals: { mcData, Vec3: vec3.Vec3, Movements, pathfinder, ...goals },
    modules: {
      "minecraft-data": minecraftData,
      "mineflayer-pathfinder": { goals, pathfinder, Movements },
      vec3,
    },
  };
}

module.exports = { createScope };
