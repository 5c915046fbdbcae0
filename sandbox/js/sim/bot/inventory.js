"use strict";
// The bot's own slots: holding, wearing and throwing away.

const { assert, read } = require("../api/errors");
const { emit } = require("../api/events");
const { emptyHotbarSlot, hold, moveStack, setQuickBarSlot } = require("../world/hands");
const { drop, give } = require("../world/matter");
const { CARRIED, HOTBAR, WORN } = require("../world/store");

/** A thrown stack lands this far ahead, and can be picked up after two seconds. */
const THROW = 4;
const THROWN_DELAY_MS = 2000;
/** Mineflayer waits for no answer to a click in the inventory. */
const CLICK_MS = 1;

function showSlot(window, slot, before, after) {
  emit(window, "updateSlot", slot, before, after);
  emit(window, `updateSlot:${slot}`, before, after);
}

/** Tell the bot of each change that `bot.inventory` shows. */
function watchInventory(sim) {
  sim.pack.onChange = (slot, before, after) => {
    if (sim.inventory) showSlot(sim.inventory, slot, before, after);
    if (slot === HOTBAR + sim.hotbarSlot) sim.emit("heldItemChanged", after);
  };
}

function inventoryWindow(sim) {
  sim.inventory = new sim.classes.Window(0, "minecraft:inventory", "Inventory", sim.pack.shown, CARRIED[0]);
  return sim.inventory;
}

function getEquipmentDestSlot(sim, destination) {
  if (destination === "hand") return HOTBAR + sim.hotbarSlot;
  assert(Object.hasOwn(WORN, destination), `invalid destination: ${destination}`);
  return WORN[destination];
}

async function equip(sim, wanted, destination) {
  const item = typeof wanted === "number" ? sim.bot.inventory.findInventoryItem(wanted) : wanted;
  if (item === null || typeof item !== "object") {
    throw new Error("Invalid item object in equip (item is null or typeof item is not object)");
  }
  const to = getEquipmentDestSlot(sim, destination || "hand");
  if (!destination || destination === "hand") hold(sim, item.slot);
  else if (item.slot !== to) moveStack(sim, item.slot, to);
  await sim.wait(CLICK_MS);
}

function throwAway(sim, slot, count, store = sim.pack) {
  sim.server.catchUp();
  const item = store.slots[slot];
  if (!item) return;
  const { yaw, cell } = sim.body;
  const spot = cell.offset(Math.round(-Math.sin(yaw) * THROW) || 0, 0, Math.round(-Math.cos(yaw) * THROW) || 0);
  store.shrink(slot, count);
  const stack = { type: item.type, count: Math.min(count, item.count), wear: item.durabilityUsed };
  sim.server.send(() => drop(sim, spot, stack, THROWN_DELAY_MS));
}

function emptyHand(sim) {
  const free = emptyHotbarSlot(sim);
  if (free !== undefined) return setQuickBarSlot(sim, free);
  const spare = CARRIED.find((slot) => !sim.pack.slots[slot]);
  const slot = HOTBAR + sim.hotbarSlot;
  return spare ? moveStack(sim, slot, spare) : throwAway(sim, slot, Infinity);
}

/** Put a stack, `{type, count, durabilityUsed}`, into the first of these slots with room. The rest falls. */
function stow(sim, { type, count, durabilityUsed }, order) {
  const row = sim.catalog.tables.items[type];
  const left = sim.pack.add(row, count, durabilityUsed, order);
  if (left > 0) give(sim, row, left, durabilityUsed);
}

async function unequip(sim, destination) {
  if (destination === "hand") {
    emptyHand(sim);
    return sim.wait(CLICK_MS);
  }
  assert(!sim.openWindow, "Expected values to be strictly equal");
  const slot = getEquipmentDestSlot(sim, destination);
  const item = sim.pack.slots[slot];
  if (!item) return sim.waitInVain(`updateSlot:${slot}`);
  sim.pack.shrink(slot, item.count);
  stow(sim, item, CARRIED);
  return sim.wait(CLICK_MS);
}

/**
 * Hand `count` items of a type, stack by stack, to `receive`, which says how many it took. Like
 * Mineflayer, this keeps what it has moved when it fails halfway.
 */
function transfer(sim, { store, order, shownAs }, type, count, receive) {
  for (let left = count ?? 1; left !== 0;) {
    const row = typeof type === "number" && sim.catalog.tables.items[type];
    assert(row, "Invalid itemType");
    const slot = store.slotOf(type, order);
    if (slot === undefined) {
      throw new Error(`Can't find ${row.name} in slots [${shownAs[0]} - ${shownAs[1]}], (item id: ${type})`);
    }
    const item = store.slots[slot];
    const moved = receive(item, left > 0 ? Math.min(Math.ceil(left), item.count) : item.count, row);
    if (moved === 0) {
      sim.cursor.lift(store, slot);
      throw new Error("destination full");
    }
    left -= moved;
    if (left === 0 && store.slots[slot]) store.restack(slot, order);
  }
}

async function toss(sim, type, _metadata, count) {
  await sim.wait(CLICK_MS);
  const first = sim.openWindow?.size ?? CARRIED[0];
  transfer(sim, { store: sim.pack, order: CARRIED, shownAs: [first, first + CARRIED.length] }, type, count, (item, wanted) => {
    throwAway(sim, item.slot, wanted);
    return wanted;
  });
}

async function tossStack(sim, item) {
  assert(item);
  assert(Number.isInteger(item.slot), "invalid operation");
  const { openWindow } = sim;
  assert(item.slot < (openWindow ?? sim.pack).slots.length, "invalid operation");
  // The slot counts in the open window, where it may hold another stack.
  const [store, slot] = openWindow?.locate(item.slot) ?? [sim.pack, item.slot];
  throwAway(sim, slot, Infinity, store);
  closeWindow(sim, openWindow?.window ?? sim.bot.inventory);
  await sim.wait(CLICK_MS);
}

/** The server closes whichever window is open. */
function closeWindow(sim, window) {
  read(window, "id");
  if (sim.openWindow) return sim.openWindow.close();
  sim.cursor.release();
  return sim.emit("windowClose", window);
}

async function moveSlotItem(sim, from, to) {
  moveStack(sim, from, to);
  await sim.wait(CLICK_MS);
}

const inventory = {
  methods: {
    closeWindow: (sim, window) => {
      closeWindow(sim, window);
      return Promise.resolve();
    },
    equip, getEquipmentDestSlot, moveSlotItem, setQuickBarSlot, toss, tossStack, unequip,
    updateHeldItem: (sim) => sim.emit("heldItemChanged", sim.heldItem),
  },
  lazy: { inventory: inventoryWindow, QUICK_BAR_START: () => HOTBAR },
  live: { heldItem: (sim) => sim.heldItem, quickBarSlot: (sim) => sim.hotbarSlot },
};

module.exports = { CLICK_MS, inventory, showSlot, stow, transfer, watchInventory };
