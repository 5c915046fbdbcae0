"use strict";
// The bot's own slots: holding, wearing and throwing away.

const { assert } = require("../api/errors");
const { emit } = require("../api/events");
const { drop, give } = require("../world/matter");
const { CARRIED, HOTBAR, WORN } = require("../world/store");

const HOTBAR_SIZE = 9;
/** Out of the range of picking up, as a thrown stack lands ahead of the thrower. */
const THROW = 4;
/** What the server lets into each armour slot. */
const FITS = {
  [WORN.head]: /_helmet$|_head$|_skull$|^carved_pumpkin$/,
  [WORN.torso]: /_chestplate$|^elytra$/,
  [WORN.legs]: /_leggings$/,
  [WORN.feet]: /_boots$/,
};

const armourSlotFor = (name) => Object.values(WORN).find((slot) => FITS[slot]?.test(name));

/** Keep the windows that show the inventory up to date. */
function watchInventory(sim) {
  sim.pack.onChange = (slot, before, after) => {
    sim.openWindow?.showCarried(slot, after);
    if (sim.inventory) emit(sim.inventory, "updateSlot", slot, before, after);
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

function setQuickBarSlot(sim, slot) {
  assert(slot >= 0 && slot < HOTBAR_SIZE);
  if (slot === sim.hotbarSlot) return;
  sim.hotbarSlot = Math.floor(slot);
  sim.emit("heldItemChanged", sim.heldItem);
}

function moveStack({ pack }, from, to) {
  const isSlot = (slot) => Number.isInteger(slot) && slot >= 0 && slot < pack.slots.length;
  assert(isSlot(from) && isSlot(to), "invalid operation");
  const fits = (item, slot) => !item || (slot >= WORN.head && FITS[slot]?.test(item.name) !== false);
  if (fits(pack.slots[from], to) && fits(pack.slots[to], from)) pack.swap(from, to);
}

function emptyHotbarSlot({ pack }) {
  const slot = pack.slots.indexOf(null, HOTBAR) - HOTBAR;
  return slot >= 0 && slot < HOTBAR_SIZE ? slot : undefined;
}

/** Take the stack of a slot in hand. */
function hold(sim, slot) {
  if (slot >= HOTBAR && slot < HOTBAR + HOTBAR_SIZE) return setQuickBarSlot(sim, slot - HOTBAR);
  setQuickBarSlot(sim, emptyHotbarSlot(sim) ?? sim.hotbarSlot);
  return moveStack(sim, slot, HOTBAR + sim.hotbarSlot);
}

async function equip(sim, wanted, destination) {
  const item = typeof wanted === "number" ? sim.pack.slots[sim.pack.slotOf(wanted)] : wanted;
  if (item === null || typeof item !== "object") {
    throw new Error("Invalid item object in equip (item is null or typeof item is not object)");
  }
  const to = getEquipmentDestSlot(sim, destination || "hand");
  if (!destination || destination === "hand") hold(sim, item.slot);
  else if (item.slot !== to) moveStack(sim, item.slot, to);
  await sim.wait();
}

function throwAway(sim, slot, count) {
  const item = sim.pack.slots[slot];
  if (!item) return;
  const { yaw, cell } = sim.body;
  const spot = cell.offset(Math.round(-Math.sin(yaw) * THROW) || 0, 0, Math.round(-Math.cos(yaw) * THROW) || 0);
  sim.pack.shrink(slot, count);
  drop(sim, spot, item.type, Math.min(count, item.count), item.durabilityUsed ?? 0);
}

function emptyHand(sim) {
  const free = emptyHotbarSlot(sim);
  if (free !== undefined) return setQuickBarSlot(sim, free);
  const spare = CARRIED.find((slot) => !sim.pack.slots[slot]);
  return spare ? sim.pack.swap(sim.held.slot, spare) : throwAway(sim, sim.held.slot, sim.held.count);
}

async function unequip(sim, destination) {
  const item = sim.pack.slots[getEquipmentDestSlot(sim, destination)];
  if (destination === "hand") {
    emptyHand(sim);
  } else if (item) {
    sim.pack.shrink(item.slot, item.count);
    give(sim, sim.catalog.tables.items[item.type], item.count, item.durabilityUsed);
  }
  await sim.wait();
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
    if (moved === 0) throw new Error("destination full");
    left -= moved;
  }
}

async function toss(sim, type, _metadata, count) {
  await sim.wait();
  transfer(sim, { store: sim.pack, order: CARRIED, shownAs: [9, 45] }, type, count, (item, wanted) => {
    throwAway(sim, item.slot, wanted);
    return wanted;
  });
}

async function tossStack(sim, item) {
  assert(item);
  assert(Number.isInteger(item.slot), "invalid operation");
  await sim.wait();
  throwAway(sim, item.slot, Infinity);
}

async function moveSlotItem(sim, from, to) {
  if (sim.openWindow) sim.unsupported("bot.moveSlotItem with a window open");
  moveStack(sim, from, to);
  await sim.wait();
}

const inventory = {
  methods: {
    equip, getEquipmentDestSlot, moveSlotItem, setQuickBarSlot, toss, tossStack, unequip,
    updateHeldItem() {},
  },
  lazy: { inventory: inventoryWindow, QUICK_BAR_START: () => HOTBAR },
  live: { heldItem: (sim) => sim.heldItem, quickBarSlot: (sim) => sim.hotbarSlot },
};

module.exports = { armourSlotFor, hold, inventory, transfer, watchInventory };
