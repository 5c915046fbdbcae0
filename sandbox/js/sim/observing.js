"use strict";
// What the bot has and can see.

const { slotCount } = require("./world/containers");
const { mix } = require("./world/chance");
const { kindsAround, nearestBlocks } = require("./world/search");
const { WORN } = require("./world/store");

const SIGHT = 32;
const MOST_COUNTED = 64;

function equipmentOf({ held, pack }) {
  const equipment = held ? { hand: held.name } : {};
  for (const [destination, slot] of Object.entries(WORN)) {
    if (pack.slots[slot]) equipment[destination] = pack.slots[slot].name;
  }
  return equipment;
}

function inSight({ terrain, beings, body }) {
  const counts = {};
  const { cell } = body;
  for (const { type, name } of kindsAround(terrain, cell.y, SIGHT)) {
    if (type !== terrain.air.type) counts[name] = nearestBlocks(terrain, [type], cell, SIGHT, MOST_COUNTED).length;
  }
  for (const { row, position, stack } of beings.inSight) {
    if (!stack && position.distanceTo(cell) <= SIGHT) counts[row.name] = (counts[row.name] ?? 0) + 1;
  }
  const names = Object.keys(counts).filter((name) => counts[name] > 0).sort();
  return Object.fromEntries(names.map((name) => [name, counts[name]]));
}

/** A State, without what is in sight. */
function snapshot(sim) {
  return {
    inventory: sim.pack.tally(),
    equipment: equipmentOf(sim),
    vitals: { health: sim.vitals.health, food: sim.vitals.food },
    position: sim.body.place.toArray(),
  };
}

const observe = (sim) => ({ ...snapshot(sim), nearby: inSight(sim) });

/** The workstations and chests in sight, with the contents of those that the bot has opened. */
function fixtures(sim) {
  const { cell } = sim.body;
  const isFixture = ({ name }) => name === "crafting_table" || slotCount(name);
  const contents = (edit) => {
    const container = slotCount(edit.kind.name) && sim.containers.at(edit, edit.kind.name);
    return container?.opened ? container.store.tally() : {};
  };
  return sim.terrain.edits
    .filter((edit) => isFixture(edit.kind) && cell.distanceTo(edit) <= SIGHT)
    .map((edit) => ({ name: edit.kind.name, position: [edit.x, edit.y, edit.z], contents: contents(edit) }));
}

/**
 * A World that holds what the bot sees. Beyond its sight lies the terrain of an unrelated seed: a
 * guess at what exploring may find that gives nothing of this world away.
 */
function situation(sim) {
  const { inventory, equipment, position, nearby } = observe(sim);
  const { terrain } = sim;
  const blocks = fixtures(sim);
  const inPlace = new Set([...blocks, ...terrain.strata.map(({ kind }) => kind)].map(({ name }) => name));
  const { x, y, z } = sim.body.cell;
  return {
    seed: mix(terrain.seed, 1),
    inventory,
    equipment,
    vitals: { ...sim.vitals },
    position,
    // Rehearsal asks whether the code can work, so it has no bad luck.
    terrain: terrain.natural ? "calm" : "flat",
    nearby: Object.fromEntries(Object.entries(nearby).filter(([name]) => !inPlace.has(name))),
    distant: {},
    absent: [],
    blocks,
    faults: [],
    details: { timeOfDay: sim.timeOfDay, raining: sim.isRaining, ground: terrain.ground, surveyed: { x, y, z, radius: SIGHT } },
  };
}

module.exports = { equipmentOf, observe, situation, snapshot };
