"use strict";
// What the primitives of one run share: the host's libraries, its clock and its way to fail.

const MISSES_ALLOWED = 10;

function createContext(hostName, deps) {
  const misses = new Map();

  /** Say why a primitive did nothing. Too many misses throw, which ends a skill's retry loop. */
  function miss(bot, primitive, reason) {
    bot.chat(reason);
    const count = (misses.get(primitive) ?? 0) + 1;
    misses.set(primitive, count);
    if (count > MISSES_ALLOWED) throw new Error(`${primitive} missed ${count} times: ${reason}`);
  }

  /** A miss on the voyager host, and an error on the psn host. */
  function fail(bot, primitive, reason) {
    if (hostName === "psn") throw new Error(reason);
    miss(bot, primitive, reason);
  }

  return { ...deps, hostName, miss, fail };
}

module.exports = { createContext };
