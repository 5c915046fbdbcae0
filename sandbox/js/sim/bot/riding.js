"use strict";
// Boats, minecarts and mounts. Mineflayer has no physics for a vehicle, so steering moves nothing.

const { assert, positionOf } = require("../api/errors");
const { emit } = require("../api/events");
const { isInReach } = require("./windows");

const RIDEABLE = /(boat|raft)$|^(minecart|horse|donkey|mule|llama|camel)$/;
const NO_ANSWER_MS = 5000;

/** The server answers a tick later, and not at all if the bot cannot get on. */
function mount(sim, entity) {
  const being = sim.beings.behind(entity);
  if (!being || !RIDEABLE.test(being.row.name) || !isInReach(sim, being.position.floored())) return;
  sim.server.send(() => {
    sim.travel.pursue(null);
    sim.body.moveTo(being.position.clone());
    sim.vehicle = sim.beings.entityOf(being);
    sim.emit("mount");
  });
}

function dismount(sim) {
  const { vehicle } = sim;
  if (!vehicle) return void emit(sim.bot, "error", new Error("dismount: not mounted"));
  return sim.server.send(() => {
    if (!sim.vehicle) return;
    sim.vehicle = null;
    sim.emit("dismount", vehicle);
  });
}

/** The mob or vehicle of an item. Boats are named by their wood from 1.21.2 on. */
function entityNameOf({ catalog }, item) {
  return [item, item.replace(/^.+?_(chest_)?(boat|raft)$/, "$1boat"), item.replace(/_spawn_egg$/, "")].find((name) => catalog.entity(name));
}

/** Turn the held item into its entity in a cell, if there is room. Gives the entity. */
function launch(sim, cell) {
  const name = sim.held && entityNameOf(sim, sim.held.name);
  if (!name || !cell || !isInReach(sim, cell) || sim.terrain.at(cell.x, cell.y, cell.z).solid) return null;
  const entity = sim.beings.entityOf(sim.beings.add(name, cell.offset(0.5, 0, 0.5)));
  sim.pack.shrink(sim.held.slot, 1);
  sim.emit("entitySpawn", entity);
  return entity;
}

async function placeEntity(sim, reference, face) {
  if (!sim.held) throw new Error("must be holding an item to place an entity");
  const item = sim.held.name;
  assert(/_(boat|spawn_egg)$|^(armor_stand|end_crystal)$/.test(item), "Unimplemented");
  const cell = positionOf(reference, "referenceBlock", "plus").plus(face).floored();
  await sim.wait();
  const entity = launch(sim, cell);
  // Mineflayer waits for a boat to appear under the name "boat", whatever the game calls it.
  if (!entity || (item.endsWith("_boat") && entity.name !== "boat")) {
    await sim.wait(NO_ANSWER_MS);
    throw new Error("Failed to place entity");
  }
  sim.emit("entityPlaced", entity);
  return entity;
}

const riding = {
  methods: { dismount, mount, placeEntity, moveVehicle() {} },
  live: { vehicle: (sim) => sim.vehicle },
};

module.exports = { launch, mount, riding };
