"use strict";
// The simulated Minecraft. docs/simulation.md says what it models.

const { goals } = require("./api/goals");
const { Vec3, vec3 } = require("./api/vec3");
const { watchInventory } = require("./bot/inventory");
const { Catalog } = require("./catalog");
const { scheduleChanges } = require("./changes");
const { makeClasses } = require("./classes");
const { catchUp, endStep, respawn, settle } = require("./ending");
const { observe, situation, snapshot } = require("./observing");
const { digest, restore, save } = require("./saving");
const { setUp } = require("./setup");
const { Simulation } = require("./simulation");
const { Atlas } = require("./world/landscape");

/** The plugin is loaded already, so loading it does nothing. */
const pathfinder = Object.freeze(() => {});

/** How the pathfinder's movements differ from new ones. */
function changedMovements({ bot, classes, movements }) {
  if (!movements) return [];
  const usual = new classes.Movements(bot);
  const shown = (value) => (typeof value === "object" && value ? `[${Array.from(value)}]` : String(value));
  const changed = Object.keys(movements).filter((key) => shown(movements[key]) !== shown(usual[key]));
  return changed.map((key) => `movements.${key} = ${shown(movements[key])}`);
}

function sessionOf(sim) {
  const { bot, mcData, classes: { Movements } } = sim;
  const afterwards = (report) => () => {
    settle(sim);
    respawn(sim);
    return report(sim);
  };
  return {
    bot,
    globals: { mcData, Vec3, Movements, pathfinder, ...goals },
    modules: {
      "vec3": vec3,
      "minecraft-data": (version) => (typeof version === "string" || typeof version === "number" ? mcData : null),
      "mineflayer-pathfinder": { pathfinder, Movements, goals },
    },
    snapshot: () => snapshot(sim),
    observe: afterwards(observe),
    situation: afterwards(situation),
    isMistaken: () => sim.isMistaken,
    outsideEvent: () => sim.outsideEvent,
    digest() {
      settle(sim);
      return digest(sim);
    },
    save: afterwards(save),
    settings: () => changedMovements(sim),
    afterActions: scheduleChanges(sim),
    catchUp: () => catchUp(sim),
    endStep: () => endStep(sim),
    settle: () => settle(sim),
  };
}

/**
 * `gameData` is the game's extract, as text or parsed, and `host` what `sandbox.sim_host.describe`
 * gives. `start` takes a World as JSON, and the clock and `unsupported` of the run.
 */
function createGame(gameData, host = {}) {
  const catalog = new Catalog(typeof gameData === "string" ? JSON.parse(gameData) : gameData, host);
  // Classes are shared, so it is the latest run that hears of an unsupported member.
  let latest = null;
  const classes = makeClasses(catalog, host.members ?? {}, (...member) => latest.standIn(...member));
  const game = { catalog, classes, atlases: { calm: new Atlas(catalog, false), rough: new Atlas(catalog, true) } };

  function start(world, services) {
    latest = services;
    const sim = new Simulation(game, world, services);
    if (world.details?.saved) restore(sim);
    else setUp(sim);
    sim.terrain.markStart();
    watchInventory(sim);
    sim.needs.keepUp();
    sim.threats.notice(false);
    return sessionOf(sim);
  }

  return { start };
}

module.exports = { createGame };
