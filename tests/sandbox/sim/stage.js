"use strict";
// A simulated bot with the voyager host's primitives and a virtual clock, for Node and QuickJS alike.

const { createPrimitives, extendBot } = require("../../../sandbox/js/primitives/index");

function createClock() {
  const timers = new Map();
  const unsupported = [];
  let now = 0;
  let lastId = 0;
  const schedule = (repeats) => (callback, ms = 0) => {
    timers.set(++lastId, { callback, at: now + ms, every: repeats ? ms : null });
    return lastId;
  };
  const cancel = (id) => void timers.delete(id);
  const services = {
    setTimeout: schedule(false), setInterval: schedule(true), clearTimeout: cancel, clearInterval: cancel,
    now: () => now,
    random: () => 0.5,
    unsupported(name) {
      unsupported.push(name);
      throw new Error(`unsupported: ${name}`);
    },
  };
  /** Fire the next timer. Gives false if there is none. */
  function advance() {
    let next = null;
    for (const entry of timers) if (next === null || entry[1].at < next[1].at) next = entry;
    if (next === null) return false;
    const [id, timer] = next;
    now = timer.at;
    if (timer.every === null) timers.delete(id);
    else timer.at += timer.every;
    timer.callback();
    return true;
  }
  return { services, advance, unsupported };
}

/** All that a skill has in scope, with the session and its clock. */
function stage(game, world) {
  const clock = createClock();
  const session = game.start(world, clock.services);
  const { bot, globals, modules } = session;
  const deps = { ...globals, ...clock.services, goals: modules["mineflayer-pathfinder"].goals };
  extendBot("voyager", bot, deps);
  return { ...globals, ...createPrimitives("voyager", deps), bot, session, clock };
}

module.exports = { stage };
