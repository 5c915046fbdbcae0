"use strict";
// Time and chance for one run: a clock that jumps from timer to timer, and seeded randomness.

const { discard } = require("../runtime/rejections");

function createClock() {
  // Sorted with the next one last. Timers due together fire in the order in which they were set.
  let timers = [];
  let now = 0;
  let lastId = 0;

  function schedule(timer) {
    timer.due = now + timer.delay;
    let place = timers.length;
    for (; place > 0 && timers[place - 1].due <= timer.due; place--) timers[place] = timers[place - 1];
    timers[place] = timer;
  }

  function set(repeats, callback, delay, args) {
    if (typeof callback !== "function") throw new TypeError("a timer's callback must be a function");
    schedule({ id: ++lastId, callback, args, repeats, delay: delay >= 1 ? Number(delay) : 1 });
    return lastId;
  }

  function clear(id) {
    timers = timers.filter((timer) => timer.id !== id);
  }

  /** Gives false if there is no timer. */
  function fireNext() {
    const timer = timers.pop();
    if (!timer) return false;
    now = timer.due;
    if (timer.repeats) schedule(timer);
    discard(Reflect.apply(timer.callback, undefined, timer.args));
    return true;
  }

  return {
    now: () => now,
    fireNext,
    timers: {
      setTimeout: (callback, delay, ...args) => set(false, callback, delay, args),
      setInterval: (callback, delay, ...args) => set(true, callback, delay, args),
      setImmediate: (callback, ...args) => set(false, callback, 0, args),
      clearTimeout: clear,
      clearInterval: clear,
      clearImmediate: clear,
    },
  };
}

/** A counter, scrambled by multiplying and folding. */
function createRandom(seed) {
  let counter = Math.imul(seed | 0, 0x9e3779b1);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

module.exports = { createClock, createRandom };
