"use strict";
// What happens between the end of a skill and the state that is reported.

const { Vec3 } = require("./api/vec3");
const { endFight } = require("./bot/combat");
const { stopDigging } = require("./bot/digging");
const { clearControlStates } = require("./bot/moving");
const { pickUp } = require("./world/matter");
const { freshVitals } = require("./world/needs");
const { footing } = require("./world/routes");

/** Stop whatever a skill left going. */
function endStep(sim) {
  endFight(sim);
  stopDigging(sim);
  clearControlStates(sim);
  sim.travel.pursue(null);
  sim.travel.halt();
  sim.openWindow?.close();
  Object.assign(sim.body, { jump: null, gaze: null });
}

/** The hosts pause after a step, in which the server answers and what lies near is picked up. */
function catchUp(sim) {
  sim.cursor.release();
  sim.server.catchUp();
  pickUp(sim, null, Infinity);
}

function settle(sim) {
  sim.end();
  catchUp(sim);
}

/** The hosts play with `keepInventory`, so a bot that died is back at the origin with all that it had. */
function respawn(sim) {
  if (sim.vitals.health > 0) return;
  Object.assign(sim.vitals, freshVitals());
  sim.threats.disperse();
  sim.body.moveTo(new Vec3(0.5, footing(sim.terrain, 0, sim.terrain.ground, 0, false), 0.5));
}

module.exports = { catchUp, endStep, respawn, settle };
