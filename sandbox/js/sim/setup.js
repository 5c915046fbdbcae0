"use strict";
// Builds the start of a run from a World.

const { Vec3 } = require("./api/vec3");
const { fillIn } = require("./filling");
const { slotCount } = require("./world/containers");
const { FUEL, INPUT, OUTPUT } = require("./world/furnace");
const { BOTTOM, TOP, WORLD_EDGE } = require("./world/geography");
const { scatter } = require("./world/scatter");
const { HOTBAR, PICKUP_ORDER, WORN } = require("./world/store");
const { untidy } = require("./variety");
const { Travel } = require("./world/travel");

/** The first slot of the hotbar comes last, so that the hand stays empty while there is room. */
const PACKING_ORDER = [...PICKUP_ORDER.slice(1), HOTBAR];

const DETAILS = new Set([
  "timeOfDay", "daylightCycle", "raining", "ground", "surveyed", "seen", "callReturned", "callTwice", "reversed", "split",
  "wear", "states", "player", "dropped",
]);

function known(found, what, name) {
  if (found === undefined) throw new Error(`there is no ${what} named ${name}`);
  return found;
}

function requireInside([x, y, z], lowest) {
  if (Math.max(Math.abs(x), Math.abs(z)) < WORLD_EDGE && y >= lowest && y <= TOP) return;
  throw new Error(`(${x}, ${y}, ${z}) is outside the world: y is from ${lowest} to ${TOP}, x and z are within ${WORLD_EDGE}`);
}

function setVitals({ vitals }, levels = {}) {
  for (const [name, level] of Object.entries(levels)) {
    known(Object.hasOwn(vitals, name) || undefined, "vital", name);
    if (level < 0) throw new Error(`${name} cannot be ${level}`);
    vitals[name] = level;
  }
}

const itemNamed = (sim, name) => known(sim.catalog.item(name), "item", name);
const hasAny = (counts) => Object.values(counts).some((count) => count > 0);

function fillInventory(sim, inventory, equipment) {
  const { pack } = sim;
  const counts = { ...inventory };
  for (const [destination, name] of Object.entries(equipment)) {
    const { id, stackSize } = itemNamed(sim, name);
    if (destination === "hand") {
      const count = Math.min(Math.max(counts[name] ?? 0, 1), stackSize);
      pack.put(HOTBAR, id, count);
      counts[name] = (counts[name] ?? 0) - count;
    } else {
      pack.put(known(WORN[destination], "place for equipment", destination), id, 1);
    }
  }
  // One stack of everything comes before the rest, so that a heap of one item crowds out no other.
  const stacks = Object.keys(counts).sort().map((name) => [itemNamed(sim, name), counts[name]]);
  // Of these slots, only the last can be taken already.
  const free = PACKING_ORDER.length - (pack.slots[HOTBAR] ? 1 : 0);
  let used = 0;
  const stow = ({ id, stackSize }, count) => {
    for (let left = count; left > 0 && used < free; left -= stackSize) {
      pack.put(PACKING_ORDER[used++], id, Math.min(left, stackSize));
    }
  };
  for (const [row, count] of stacks) stow(row, Math.min(count, row.stackSize));
  for (const [row, count] of stacks) stow(row, count - row.stackSize);
}

function furnaceSlots({ catalog: { data } }, name) {
  if (data.smelting[name]) return [INPUT, ...(data.fuels[name] ? [FUEL] : [])];
  return data.fuels[name] ? [FUEL, OUTPUT] : [OUTPUT];
}

function placeBlock(sim, { name, position, contents = {} }) {
  requireInside(position, BOTTOM);
  const cell = new Vec3(...position).floored();
  if (!sim.catalog.kind(name) && sim.catalog.entity(name)) {
    sim.beings.add(name, cell.offset(0.5, 0, 0.5));
    return;
  }
  const kind = known(sim.catalog.kind(name), "block or mob", name);
  sim.terrain.set(cell.x, cell.y, cell.z, sim.catalog.ripe(kind));
  if (!hasAny(contents)) return;
  if (!slotCount(kind.name)) throw new Error(`${name} holds no items`);
  const { store, furnace } = sim.containers.at(cell, kind.name);
  for (const item of Object.keys(contents).sort()) {
    store.add(itemNamed(sim, item), contents[item], 0, furnace ? furnaceSlots(sim, item) : undefined);
  }
}

function standAtStart(sim) {
  const { body, terrain, travel } = sim;
  const { x, y, z } = body.cell;
  travel.makeRoom();
  for (const height of [y, y + 1]) {
    if (terrain.at(x, height, z).solid && !terrain.editAt(x, height, z)) terrain.set(x, height, z, terrain.air);
  }
  // A start in the air gets something to stand on.
  const below = terrain.at(x, y - 1, z);
  if (!below.solid && !below.fluid) terrain.set(x, y - 1, z, sim.catalog.kind("stone"));
}

function setUp(sim) {
  const { catalog, world } = sim;
  const { inventory = {}, equipment = {}, nearby = {}, distant = {}, blocks = [] } = world;
  for (const name of [...Object.keys(nearby), ...Object.keys(distant), ...sim.terrain.absent]) {
    known(catalog.kind(name) ?? catalog.entity(name), "block or mob", name);
  }
  for (const name of Object.keys(world.details ?? {})) known(DETAILS.has(name) || undefined, "detail", name);
  sim.travel = new Travel(sim, hasAny(distant) ? distant : null, 0);
  if (typeof sim.dayOffset !== "number") throw new Error("timeOfDay must be a number of ticks");
  if (world.position) requireInside(world.position, BOTTOM + 1);
  if (world.details?.dropped) itemNamed(sim, world.details.dropped);
  setVitals(sim, world.vitals);
  fillInventory(sim, inventory, equipment);
  for (const block of blocks) placeBlock(sim, block);
  if (world.details?.seen) fillIn(sim, world.details.seen, known);
  if (world.position) standAtStart(sim);
  if (hasAny(nearby)) scatter(sim, nearby);
  untidy(sim);
}

module.exports = { setUp };
