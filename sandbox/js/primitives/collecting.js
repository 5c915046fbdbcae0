"use strict";
// Both hosts ship their own mineflayer-collectblock, which has two options that npm's lacks.

const { halt, takeNearest } = require("./moving");

async function collectEach(bot, collect, targets, options) {
  const { count = Infinity, ignoreNoPath } = options;
  for (let done = 0; targets.length > 0 && !(done >= count);) {
    const target = takeNearest(bot, targets, ({ position }) => position);
    try {
      await collect(target, options);
      done += 1;
    } catch (error) {
      halt(bot);
      if (!ignoreNoPath || error.name === "NoChests") throw error;
      if (error.name === "NoItem") return bot.chat(`I have no tool to mine ${target.name} with.`);
    }
  }
}

/** `count` ends the collecting early, and `ignoreNoPath` skips each target that fails. */
function extendCollecting(bot) {
  const plugin = bot.collectBlock;
  const collect = plugin.collect.bind(plugin);
  plugin.collect = (targets, options) =>
    options?.ignoreNoPath || options?.count !== undefined
      ? collectEach(bot, collect, [...new Set([targets].flat())], options)
      : collect(targets, options);
}

module.exports = { extendCollecting };
