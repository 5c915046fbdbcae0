"use strict";
// What the primitives of one run share: the host's libraries, its clock and its count of misses.

const MISSES_ALLOWED = 10;

/**
 * Make a context anew for each run, since it counts that run's misses.
 * `deps` is { mcData, Vec3, goals, setTimeout, clearTimeout, setInterval, clearInterval, random },
 * and in the sandbox `command`, which gives a chat command as the host.
 */
function createContext(deps) {
  const misses = new Map();

  /** Say why a primitive did nothing. Too many misses throw, which ends a skill's retry loop. */
  function miss(bot, primitive, reason) {
    bot.chat(reason);
    const count = (misses.get(primitive) ?? 0) + 1;
    misses.set(primitive, count);
    if (count > MISSES_ALLOWED) throw new Error(`${primitive} missed ${count} times: ${reason}`);
  }

  return { ...deps, miss };
}

module.exports = { createContext };
