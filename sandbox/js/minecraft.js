"use strict";
// Minecraft for the engine: the simulated bot, under the host's primitives.

const { createPrimitives, extendBot, stopsTheClock } = require("./primitives/index");
const { overhear } = require("./runtime/snapshot");
const { witness } = require("./runtime/witness");
const simulation = require("./sim/index");

function createGame({ hostName, data, description }) {
  const game = simulation.createGame(data, description);

  function start(world, services) {
    const session = game.start(world, { ...services, daylightCycle: !stopsTheClock(hostName) });
    const { bot, globals, modules } = session;
    const { goals } = modules["mineflayer-pathfinder"];
    const deps = { ...services, mcData: globals.mcData, Vec3: globals.Vec3, goals, command: bot.chat };
    const { returnWorkstations } = extendBot(hostName, bot, deps);
    overhear(bot, services.said);
    return {
      ...session,
      primitives: createPrimitives(hostName, deps),
      witness: (deeds) => witness(bot, deeds, Infinity, session.isMistaken),
      async finish() {
        session.endStep();
        await returnWorkstations();
        session.settle();
      },
    };
  }

  return { start };
}

module.exports = { createGame };
