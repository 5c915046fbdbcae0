"use strict";
// A run's state as JSON: in full, to resume from, and only what changed, to compare runs by.

const { equipmentOf } = require("./observing");
const { Travel } = require("./world/travel");

/** Format 1 has no exhaustion, its clock always runs, and its natural terrain is calm. */
const FORMAT = 2;

const byPosition = (a, b) => a.x - b.x || a.z - b.z || a.y - b.y;

/** A World from which a session goes on exactly as this one would. Save between steps. */
function save(sim) {
  const { world, body, travel } = sim;
  const saved = {
    format: FORMAT,
    version: sim.catalog.data.version.minecraftVersion,
    now: sim.now,
    skyTicks: sim.skyTicks,
    exhaustion: sim.needs.exhaustion,
    rolls: sim.luck.rolls,
    travelled: travel.travelled,
    hotbarSlot: sim.hotbarSlot,
    look: { yaw: body.yaw, pitch: body.pitch },
    rules: { ...sim.rules },
    stacks: sim.pack.save(),
    edits: sim.terrain.edits.map(({ x, y, z, kind }) => [x, y, z, kind.name, kind.stateId]),
    containers: sim.containers.save(),
    beings: sim.beings.save(),
  };
  return {
    ...world,
    terrain: sim.terrain.style,
    inventory: sim.pack.tally(),
    equipment: equipmentOf(sim),
    vitals: { ...sim.vitals },
    position: body.place.toArray(),
    nearby: {},
    distant: travel.distant ?? {},
    blocks: [],
    details: { ...world.details, raining: sim.isRaining, saved },
  };
}

function restore(sim) {
  const { catalog, world } = sim;
  const { saved } = world.details;
  if (!(saved.format <= FORMAT) || saved.version !== catalog.data.version.minecraftVersion) {
    throw new Error(`it was saved in format ${saved.format} for Minecraft ${saved.version}`);
  }
  sim.epoch -= saved.now;
  sim.dayOffset += (saved.skyTicks ?? saved.dayOffset + sim.tick) - sim.skyTicks;
  sim.needs.exhaustion = saved.exhaustion ?? 0;
  sim.luck.rolls = saved.rolls;
  sim.hotbarSlot = saved.hotbarSlot;
  sim.travel = new Travel(sim, Object.keys(world.distant).length > 0 ? world.distant : null, saved.travelled);
  Object.assign(sim.body, saved.look);
  Object.assign(sim.rules, saved.rules);
  Object.assign(sim.vitals, world.vitals);
  sim.pack.restore(catalog, saved.stacks);
  for (const [x, y, z, name, stateId] of saved.edits) {
    sim.terrain.set(x, y, z, catalog.kindInState(catalog.kind(name).row, stateId));
  }
  sim.containers.restore(saved.containers);
  sim.beings.restore(saved.beings);
}

/** Equal for two runs from one world exactly when they leave it alike. Time is left out. */
function digest(sim) {
  const { added, changed } = sim.beings.save();
  const describe = ({ name, position, health, sheared, stack, gone }) => {
    const state = stack ? `${stack.count} ${sim.catalog.tables.items[stack.type].name}` : `health ${health}`;
    return `${position} ${name}: ${gone ? "gone" : state}${sheared ? ", sheared" : ""}`;
  };
  return {
    position: sim.body.place.toArray(),
    vitals: { ...sim.vitals },
    hand: sim.hotbarSlot,
    stacks: sim.pack.slots.filter(Boolean).map((stack) => `${stack.slot},${stack.name},${stack.count},${stack.durabilityUsed}`),
    blocks: sim.terrain.edits.filter((edit) => edit.kind !== edit.initial).sort(byPosition)
      .map(({ x, y, z, kind }) => `${x},${y},${z} ${kind.name}${kind.row.states.length ? `#${kind.stateId}` : ""}`),
    containers: sim.containers.list().flatMap(({ position: { x, y, z }, store }) =>
      store.save().map((stack) => `${x},${y},${z} ${stack}`)),
    entities: [...added, ...changed].map(describe).sort(),
  };
}

module.exports = { digest, restore, save };
