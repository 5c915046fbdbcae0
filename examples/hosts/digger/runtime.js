"use strict";
// The primitives, written against Mineflayer's API, for the simulated bot and the real one.

async function digOne(bot, name) {
  const block = bot.findBlock({ matching: (each) => each.name === name, maxDistance: 32 });
  if (block) await bot.collectBlock.collect(block);
  return Boolean(block);
}

module.exports = { install: () => ({ primitives: { digOne } }) };
