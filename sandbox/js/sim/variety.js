"use strict";
// The details of a World that make a start less tidy: how things are packed, worn and grown.

const { CARRIED } = require("./world/store");

function entriesOf(sim, detail, find) {
  return Object.entries(sim.world.details?.[detail] ?? {}).map(([name, value]) => {
    if (!find(name)) throw new Error(`${detail} names ${name}, which does not exist`);
    if (!Number.isInteger(value) || value < 0) throw new Error(`${detail} of ${name} must be a whole number from 0`);
    return [find(name), value];
  });
}

function splitStack({ pack }, { id }, first) {
  const slot = pack.slotOf(id);
  const free = CARRIED.find((each) => !pack.slots[each]);
  const count = pack.slots[slot]?.count;
  if (free === undefined || !(first > 0 && first < count)) return;
  pack.put(Math.min(slot, free), id, first);
  pack.put(Math.max(slot, free), id, count - first);
}

/** The hand keeps what it holds. */
function reverseStacks({ pack, held }) {
  const slots = CARRIED.filter((slot) => pack.slots[slot] && slot !== held?.slot);
  while (slots.length > 1) pack.swap(slots.shift(), slots.pop());
}

function wearFirst({ pack }, { id, maxDurability = 0 }, wear) {
  const stack = pack.slots.find((each) => each?.type === id);
  if (stack && maxDurability > 0) pack.put(stack.slot, id, stack.count, Math.min(wear, maxDurability - 1));
}

/** Every second block of a kind, from the first, so that both states can be met. */
function setStates({ catalog, terrain }, { row }, metadata) {
  const kind = catalog.kindInState(row, Math.min(row.minStateId + metadata, row.maxStateId));
  const edits = terrain.edits.filter((edit) => edit.kind.row === row);
  for (const { x, y, z } of edits.filter((_, place) => place % 2 === 0)) terrain.set(x, y, z, kind);
}

function untidy(sim) {
  const item = (name) => sim.catalog.item(name);
  if (sim.world.details?.reversed) reverseStacks(sim);
  for (const [row, first] of entriesOf(sim, "split", item)) splitStack(sim, row, first);
  for (const [row, wear] of entriesOf(sim, "wear", item)) wearFirst(sim, row, wear);
  for (const [kind, state] of entriesOf(sim, "states", (name) => sim.catalog.kind(name))) setStates(sim, kind, state);
}

module.exports = { untidy };
