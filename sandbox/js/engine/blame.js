"use strict";
// Tells a fault of the simulation from one of the skill, even where the skill catches it.

/** The loader moves the simulation's own code to these lines, as stack traces name no file. */
const FIRST_LINE = 10000;
const LAST_LINE = 20000;
const CRASHES = new Set(["TypeError", "ReferenceError", "RangeError"]);

/**
 * `onFault` hears of each crash in the simulation's own code. Where Mineflayer itself would crash
 * on what a skill passes, the simulation throws from its `api` folder, which does not count.
 */
function watchForFaults(onFault) {
  Error.prepareStackTrace = (error, sites) => {
    const lines = sites.filter((site) => !site.isNative()).map((site) => site.getLineNumber());
    const isOurs = lines[0] >= FIRST_LINE && lines[0] < LAST_LINE;
    try {
      if (isOurs && CRASHES.has(error.name) && !error.message.includes("call stack")) onFault(error.message);
    } catch {
      // `onFault` has stopped the run, and the crash itself will unwind the code.
    }
    return lines.map((line) => `    at <input>:${line}:1\n`).join("");
  };
}

module.exports = { watchForFaults };
