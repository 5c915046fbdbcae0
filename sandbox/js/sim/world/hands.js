"use strict";
// Taking a stack in hand, and choosing the tool for a block.

const { canHarvest, digTime } = require("../api/block");
const { assert } = require("../api/errors");
const { CARRIED, HOTBAR, WORN } = require("./store");

const HOTBAR_SIZE = 9;
/** What the server lets into each armour slot. */
const FITS = {
  [WORN.head]: /_helmet$|_head$|_skull$|^carved_pumpkin$/,
  [WORN.torso]: /_chestplate$|^elytra$/,
  [WORN.legs]: /_leggings$/,
  [WORN.feet]: /_boots$/,
};

const armourSlotFor = (name) => Object.values(WORN).find((slot) => FITS[slot]?.test(name));

function setQuickBarSlot(sim, slot) {
  assert(slot >= 0 && slot < HOTBAR_SIZE);
  if (slot === sim.hotbarSlot) return;
  sim.hotbarSlot = Math.floor(slot);
  sim.emit("heldItemChanged", sim.heldItem);
}

/** Mineflayer clicks on the window that is open, whose slots have other numbers than the inventory's. */
function moveStack(sim, from, to) {
  const { pack, openWindow } = sim;
  const isSlot = (slot) => Number.isInteger(slot) && slot >= 0 && slot < (openWindow ?? pack).slots.length;
  assert(isSlot(from) && isSlot(to), "invalid operation");
  sim.server.catchUp();
  if (openWindow) return openWindow.swap(from, to);
  const fits = (item, slot) => !item || (slot >= WORN.head && FITS[slot]?.test(item.name) !== false);
  if (fits(pack.slots[from], to) && fits(pack.slots[to], from)) pack.swap(from, to);
  else if (pack.slots[from] && !pack.slots[to]) sim.cursor.lift(pack, from);
}

function emptyHotbarSlot({ pack }) {
  const slot = pack.shown.indexOf(null, HOTBAR) - HOTBAR;
  return slot >= 0 && slot < HOTBAR_SIZE ? slot : undefined;
}

/** Take the stack of a slot in hand. A full hotbar gives up its slots in turn. */
function hold(sim, slot) {
  if (slot >= HOTBAR && slot < HOTBAR + HOTBAR_SIZE) return setQuickBarSlot(sim, slot - HOTBAR);
  setQuickBarSlot(sim, emptyHotbarSlot(sim) ?? sim.evictions++ % HOTBAR_SIZE);
  return moveStack(sim, slot, HOTBAR + sim.hotbarSlot);
}

const timeWith = (sim, block, item) => digTime(sim.catalog.data.materials, block, item?.type);

/** The item that breaks a block soonest. Null is the bare hand, and undefined that nothing will do. */
function bestTool(sim, block, mustHarvest, keepsHeld = true) {
  const { slots } = sim.pack;
  const speeds = sim.catalog.data.materials[block.material] ?? {};
  const willDo = (item) => !mustHarvest || canHarvest(block, item?.type);
  let best = willDo(null) ? null : undefined;
  let least = best === null ? timeWith(sim, block, null) : Infinity;
  const consider = (item) => {
    if (!item || !(speeds[item.type] || block.harvestTools?.[item.type]) || !willDo(item)) return;
    const ms = timeWith(sim, block, item);
    if (ms < least) [best, least] = [item, ms];
  };
  if (keepsHeld) consider(sim.held);
  for (let index = 0; index < CARRIED.length; index++) if (slots[CARRIED[index]]) consider(slots[CARRIED[index]]);
  return best;
}

/** What the pathfinder digs with. Where no tool helps, that is the first item of the inventory. */
function pathTool(sim, block) {
  const { slots } = sim.pack;
  return bestTool(sim, block, false, false) ?? slots[CARRIED.find((slot) => slots[slot])] ?? null;
}

module.exports = { armourSlotFor, bestTool, emptyHotbarSlot, hold, moveStack, pathTool, setQuickBarSlot, timeWith };
