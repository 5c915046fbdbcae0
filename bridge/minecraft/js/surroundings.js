"use strict";
// What is around the bot, as far as the primitives search.

const { SEARCH_RADIUS } = require("../../../sandbox/js/primitives/moving");
const { snapshot } = require("../../../sandbox/js/runtime/snapshot");

const MOST_OF_A_KIND = 64;
const NOT_MOBS = ["player", "object", "orb", "other", "projectile", "global"];

/** Counts by block state. It reads the chunks directly, as a Block for each cell takes seconds. */
function countStates(bot) {
  const counts = new Map();
  const center = bot.entity.position.floored();
  const { minY, height } = bot.game;
  for (let dx = -SEARCH_RADIUS; dx <= SEARCH_RADIUS; dx++) {
    for (let dz = -SEARCH_RADIUS; dz <= SEARCH_RADIUS; dz++) {
      const [x, z] = [center.x + dx, center.z + dz];
      const column = bot.world.getColumn(x >> 4, z >> 4);
      const reach = Math.floor(Math.sqrt(SEARCH_RADIUS ** 2 - dx ** 2 - dz ** 2));
      const top = Math.min(center.y + reach, minY + height - 1);
      for (let y = Math.max(center.y - reach, minY); column && y <= top; y++) {
        const state = column.getBlockStateId({ x: x & 15, y, z: z & 15 });
        counts.set(state, (counts.get(state) ?? 0) + 1);
      }
    }
  }
  return counts;
}

function countNearby(bot) {
  const nearby = {};
  const add = (name, count) => {
    nearby[name] = Math.min((nearby[name] ?? 0) + count, MOST_OF_A_KIND);
  };
  for (const [state, count] of countStates(bot)) {
    const { name } = bot.registry.blocksByStateId[state];
    if (!name.endsWith("air")) add(name, count);
  }
  for (const { name, type, position } of Object.values(bot.entities)) {
    const isMob = name && !NOT_MOBS.includes(type);
    if (isMob && position.distanceTo(bot.entity.position) <= SEARCH_RADIUS) add(name, 1);
  }
  return nearby;
}

function observe(bot) {
  return { ...snapshot(bot), nearby: countNearby(bot) };
}

/** A World: flat ground, with what the bot has and what is in sight put on it. */
function situation(bot) {
  const { inventory, equipment, vitals, nearby } = observe(bot);
  return { terrain: "flat", inventory, equipment, vitals, nearby };
}

module.exports = { observe, situation };
