"use strict";
// What happens to the world between a skill's actions: the `changes` of a World.

const { changeBlock } = require("./world/matter");
const { scatter } = require("./world/scatter");

function setCount({ pack, catalog }, name, count) {
  const row = catalog.item(name);
  const held = pack.count(row.id);
  if (count > held) pack.add(row, count - held);
  else pack.take(row.id, held - count);
}

function setVitals(sim, levels) {
  const isHurt = levels.health < sim.vitals.health;
  Object.assign(sim.vitals, levels);
  if (isHurt) sim.emit("entityHurt", sim.beings.entityOf(sim.body));
  sim.needs.announce();
}

/** Those that the world or the run put there go, and so many new ones come. */
function setNearby(sim, name, count) {
  const { beings, terrain } = sim;
  for (const edit of terrain.edits.filter(({ kind }) => kind.name === name)) changeBlock(sim, edit, terrain.air);
  for (const being of beings.added.filter(({ row }) => row.name === name)) beings.remove(being);
  const known = beings.added.length;
  scatter(sim, { [name]: count });
  for (const being of beings.added.slice(known)) sim.emit("entitySpawn", beings.entityOf(being));
}

const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

/** Each with a test of its value, and what it does. */
const DETAILS = {
  timeOfDay: [Number.isFinite, (sim, ticks) => void (sim.timeOfDay = ticks)],
  raining: [(value) => typeof value === "boolean", (sim, isRaining) => {
    if (sim.isRaining === isRaining) return;
    sim.isRaining = isRaining;
    sim.emit("rain");
  }],
  push: [isPair, ({ body, terrain }, [east, south]) => {
    const place = body.place.offset(east, 0, south);
    const { x, y, z } = place.floored();
    if (body.walk || terrain.at(x, y, z).solid || terrain.at(x, y + 1, z).solid) return;
    body.moveTo(place);
    body.fall();
  }],
  wander: [isPair, ({ beings }, [east, south]) => {
    for (const mob of beings.inSight.filter(({ stack }) => !stack)) mob.position = mob.position.offset(east, 0, south);
  }],
  chat: [(value) => typeof value === "string", (sim, message) => sim.emit("chat", sim.beings.visitor, message)],
  echo: [(value) => typeof value === "string", (sim, message) => sim.emit("chat", sim.body.username, message)],
};

function check({ catalog, vitals }, change) {
  const tables = [
    ["item", change.inventory, (name) => catalog.item(name)],
    ["vital", change.vitals, (name) => Object.hasOwn(vitals, name)],
    ["block or mob", change.nearby, (name) => catalog.kind(name) ?? catalog.entity(name)],
    ["detail of a change", change.details, (name) => Object.hasOwn(DETAILS, name)],
  ];
  for (const [what, table, exists] of tables) {
    for (const name of Object.keys(table)) if (!exists(name)) throw new Error(`there is no ${what} named ${name}`);
  }
  for (const [name, value] of Object.entries(change.details)) {
    if (!DETAILS[name][0](value)) throw new Error(`${name} cannot be ${JSON.stringify(value)}`);
  }
}

function apply(sim, { inventory, vitals, nearby, details }) {
  for (const [name, count] of Object.entries(inventory)) setCount(sim, name, count);
  for (const [name, count] of Object.entries(nearby)) setNearby(sim, name, count);
  for (const [name, value] of Object.entries(details)) DETAILS[name][1](sim, value);
  if (Object.keys(vitals).length > 0) setVitals(sim, vitals);
}

/** Gives the function to call when so many actions have ended, from 0 for the start. */
function scheduleChanges(sim) {
  const { changes = [] } = sim.world;
  for (const change of changes) check(sim, change);
  return (actions) => {
    for (const change of changes) {
      if (change.after !== actions) continue;
      if (change.delay > 0) sim.services.setTimeout(() => apply(sim, change), change.delay);
      else apply(sim, change);
    }
  };
}

module.exports = { scheduleChanges };
