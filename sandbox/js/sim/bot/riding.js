"use strict";
// Boats, minecarts and mounts. Mineflayer has no physics for a vehicle, so steering moves nothing.

const { assert, positionOf } = require("../api/errors");
const { emit } = require("../api/events");
const { TICK_MS } = require("../world/body");
const { isInReach } = require("./windows");

const RIDEABLE = /^((chest_)?boat|minecart|horse|donkey|mule|llama|camel)$/;
const NO_ANSWER_MS = 5000;

/** The server answers a tick later, and not at all if the bot cannot get on. */
function mount(sim, entity) {
  const being = sim.beings.behind(entity);
  if (!being || !RIDEABLE.test(being.row.name) || !isInReach(sim, being.position.floored())) return;
  sim.services.setTimeout(() => {
    sim.travel.pursue(null);
    sim.body.moveTo(being.position.clone());
    sim.vehicle = sim.beings.entityOf(being);
    sim.emit("mount");
  }, TICK_MS);
}

function dismount(sim) {
  const { vehicle } = sim;
  if (!vehicle) return void emit(sim.bot, "error", new Error("dismount: not mounted"));
  return void sim.services.setTimeout(() => {
    sim.vehicle = null;
    sim.emit("dismount", vehicle);
  }, TICK_MS);
}

async function placeEntity(sim, reference, face) {
  if (!sim.held) throw new Error("must be holding an item to place an entity");
  const name = sim.held.name.replace(/.+_boat$/, "boat").replace(/_spawn_egg$/, "");
  assert(name !== sim.held.name || name === "armor_stand" || name === "end_crystal", "Unimplemented");
  const cell = positionOf(reference, "referenceBlock", "plus").plus(face).floored();
  const fits = isInReach(sim, cell) && !sim.terrain.at(cell.x, cell.y, cell.z).solid;
  await sim.wait(fits ? TICK_MS : NO_ANSWER_MS);
  if (!fits || !sim.held) throw new Error("Failed to place entity");
  sim.pack.shrink(sim.held.slot, 1);
  const entity = sim.beings.entityOf(sim.beings.add(name, cell.offset(0.5, 0, 0.5)));
  sim.emit("entitySpawn", entity);
  sim.emit("entityPlaced", entity);
  return entity;
}

const riding = {
  methods: { dismount, mount, placeEntity, moveVehicle() {} },
  live: { vehicle: (sim) => sim.vehicle },
};

module.exports = { mount, riding };
