"use strict";
// Both hosts ship their own mineflayer-collectblock, which does more than npm's.

const { halt, takeNearest, withDeadline } = require("./moving");

const PICKUP_MS = 10000;

const isEntity = (target) => target?.constructor.name === "Entity";
const isSpared = (target) => target?.name === "chest" || target?.diggable === false;

/** `count` ends the collecting early, `ignoreNoPath` skips each target that fails, and an entity has a deadline. */
function extendCollecting(bot, deps) {
  const plugin = bot.collectBlock;
  const collect = plugin.collect.bind(plugin);

  async function collectOne(target, options) {
    const done = collect(target, options);
    await (isEntity(target) ? withDeadline(deps, done, PICKUP_MS, "Failed to pickup item", () => plugin.targets.clear()) : done);
    if (isSpared(target)) throw Object.assign(new Error("Block is not safe to break!"), { name: "Unsafe block" });
  }

  async function collectEach(targets, options) {
    const { count = Infinity, ignoreNoPath } = options;
    for (let done = 0; targets.length > 0 && !(done >= count);) {
      const target = takeNearest(bot, targets, ({ position }) => position);
      try {
        await collectOne(target, options);
        done += 1;
      } catch (error) {
        halt(bot);
        if (!ignoreNoPath || error.name === "NoChests") throw error;
        if (error.name === "NoItem") return bot.chat(`I have no tool to mine ${target.name} with.`);
      }
    }
  }

  plugin.collect = (targets, options = {}) => {
    const list = [...new Set([targets].flat())];
    const isPlain = !options?.ignoreNoPath && options?.count === undefined && !list.some(isEntity) && !list.some(isSpared);
    return isPlain ? collect(targets, options) : collectEach(list, options);
  };
}

module.exports = { extendCollecting };
