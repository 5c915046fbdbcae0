"use strict";
// Minecraft for the engine: the simulated bot, under the host's primitives.

const { loadHost } = require("./runtime/host");
const { overhear } = require("./runtime/snapshot");
const { witness } = require("./runtime/witness");
const simulation = require("./sim/index");

function createGame({ hostModule, data, description }) {
  const host = loadHost(hostModule);
  const game = simulation.createGame(data, description);

  function start(world, services) {
    const session = game.start(world, { ...services, daylightCycle: !host.stopsTheClock });
    const { bot, globals, modules } = session;
    const { goals } = modules["mineflayer-pathfinder"];
    const deps = { ...services, mcData: globals.mcData, Vec3: globals.Vec3, goals, command: bot.chat };
    const tidyUp = host.extendBot(bot, deps);
    overhear(bot, services.said);
    return {
      ...session,
      primitives: host.createPrimitives(deps),
      witness: (deeds) => witness(bot, deeds, Infinity, session.isMistaken),
      async finish() {
        session.endStep();
        await tidyUp();
        session.settle();
      },
    };
  }

  return { start };
}

module.exports = { createGame };
