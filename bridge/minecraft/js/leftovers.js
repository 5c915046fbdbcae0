"use strict";
// What a skill can leave behind, and how each kind is cleared away.

const { isSkillFunction } = require("./realm");

/** Timers for one run. They go by number, so a skill holds none of Node's objects. */
function createTimers(onError) {
  const running = new Map();
  let lastId = 0;

  function clear(id) {
    clearInterval(running.get(id));
    running.delete(id);
  }

  function starter(repeats) {
    return (callback, ms, ...args) => {
      if (typeof callback !== "function") throw new TypeError("A timer needs a function to call");
      const id = ++lastId;
      const fire = () => {
        if (!repeats) clear(id);
        try {
          callback(...args);
        } catch (thrown) {
          onError(thrown);
        }
      };
      running.set(id, setInterval(fire, ms));
      return id;
    };
  }

  return {
    timers: {
      setTimeout: starter(false),
      setInterval: starter(true),
      clearTimeout: clear,
      clearInterval: clear,
    },
    clearTimers: () => [...running.keys()].forEach(clear),
  };
}

function removeSkillListeners(emitter) {
  for (const event of emitter.eventNames()) {
    for (const listener of emitter.listeners(event).filter(isSkillFunction)) {
      emitter.removeListener(event, listener);
    }
  }
}

/** Gives a function that puts the methods of `object` back as they are now. */
function rememberMethods(object) {
  const methodsNow = () =>
    Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
      ([, { value }]) => typeof value === "function",
    );
  const before = Object.fromEntries(methodsNow());
  return () => {
    for (const [name, { value }] of methodsNow()) if (isSkillFunction(value)) delete object[name];
    Object.defineProperties(object, before);
  };
}

/** Gives a function that takes off the bot the listeners and methods that skills put on it. */
function rememberBot(bot) {
  const restorers = [bot, bot.inventory, bot.pathfinder].map(rememberMethods);
  return () => {
    for (const restore of restorers) restore();
    [bot, bot._client, bot.inventory, bot.world].forEach(removeSkillListeners);
  };
}

async function standStill(bot, movements) {
  bot.collectBlock.targets.clear();
  bot.pvp.forceStop();
  bot.hawkEye.stop();
  bot.pathfinder.setGoal(null);
  bot.pathfinder.setMovements(movements);
  bot.stopDigging();
  bot.clearControlStates();
  if (bot.currentWindow) await bot.closeWindow(bot.currentWindow);
}

module.exports = { createTimers, rememberBot, standStill };
