"use strict";
// Chests and furnaces, opened. A window shows a container's slots, followed by the bot's.
// While one is open, `bot.inventory` goes on showing what the bot had when it was opened.

const { discard } = require("../../runtime/rejections");
const { assert, positionOf, read } = require("../api/errors");
const { emit } = require("../api/events");
const { Vec3 } = require("../api/vec3");
const { TICK_MS } = require("../world/body");
const { slotCount } = require("../world/containers");
const { FUEL, INPUT, OUTPUT, isFurnace } = require("../world/furnace");
const { CARRIED, Store } = require("../world/store");
const { CLICK_MS, showSlot, stow, transfer } = require("./inventory");

/** How far from the eyes a server lets a player touch the middle of a block. */
const REACH = 6;
const TABLE_SLOTS = 10;
const NOWHERE = new Vec3(0, -1000, 0);
const WINDOW_TYPES = { 5: "hopper", 9: "generic_3x3", [TABLE_SLOTS]: "crafting", 27: "generic_9x3" };

const isInReach = (sim, { x, y, z }) => sim.body.eyes.distanceTo({ x: x + 0.5, y: y + 0.5, z: z + 0.5 }) <= REACH;
const hasWindow = (name) => name === "crafting_table" || slotCount(name) !== undefined;

/** The kind of block at a position. If a click on it opens nothing, Mineflayer waits in vain. */
async function requireOpenable(sim, position, prefix = "") {
  const cell = position.floored();
  const kind = sim.terrain.at(cell.x, cell.y, cell.z);
  const opens = hasWindow(kind.name) && isInReach(sim, cell) && !(sim.controls.sneak && sim.held);
  sim.body.lookAt(cell.offset(0.5, 0.5, 0.5));
  return opens ? kind : sim.waitInVain("windowOpen", prefix);
}

/** The hidden state of an open window. */
class OpenWindow {
  #timer = null;

  constructor(sim, container) {
    const { store, furnace, name } = container;
    const size = store.slots.length;
    this.sim = sim;
    this.store = store;
    this.furnace = furnace;
    this.size = size;
    this.slots = [...store.shown, ...CARRIED.map(() => null)];
    const type = WINDOW_TYPES[size] ?? name;
    const Class = furnace ? sim.classes.Furnace : sim.classes.Chest;
    this.window = new Class(this, 1, `minecraft:${type}`, name, this.slots, size);
    for (const slot of CARRIED) this.#showCarried(slot, sim.pack.slots[slot]);
    sim.pack.divert((slot, item) => this.#showCarried(slot, item));
    store.onChange = (slot, _, item) => this.#show(slot, item);
    container.opened = true;
  }

  #show(slot, item) {
    const before = this.slots[slot];
    this.slots[slot] = item;
    if (item !== before && !this.sim.isOver) showSlot(this.window, slot, before, item);
  }

  #showCarried(slot, item) {
    if (slot < CARRIED[0] || slot > CARRIED.at(-1)) return;
    const shownIn = slot - CARRIED[0] + this.size;
    this.#show(shownIn, item && new this.sim.classes.Item(item.type, item.count, item.durabilityUsed, shownIn));
  }

  /** The store and the slot in it that a slot of the window shows. */
  locate(slot) {
    return slot < this.size ? [this.store, slot] : [this.sim.pack, slot - this.size + CARRIED[0]];
  }

  /** Exchange the stacks in two of the window's slots. */
  swap(first, second) {
    const [[store, from], [other, to]] = [this.locate(first), this.locate(second)];
    if (store === this.store || other === this.store) this.#requireStorage();
    store.swap(from, to, other);
    // Mineflayer looks for the displaced stack on the inventory's cursor, and so never puts it down.
    if (first !== second && store.slots[from]) this.sim.cursor.lift(store, from);
    if (this.furnace) this.stoke();
  }

  #requireStorage() {
    if (this.size === TABLE_SLOTS) this.sim.unsupported("the window of a crafting table");
  }

  /** The furnace as it is now. While it smelts, a timer keeps the window's slots up to date. */
  stoke() {
    const { sim, furnace } = this;
    furnace.advance(sim.tick);
    if (this.#timer === null && furnace.isSmelting && sim.openWindow === this) {
      this.#timer = sim.services.setTimeout(() => {
        this.#timer = null;
        this.stoke();
        emit(this.window, "update");
      }, furnace.ticksToChange() * TICK_MS);
    }
    return furnace;
  }

  /** On a closed window nothing comes of a click. */
  async click() {
    this.#requireStorage();
    await this.sim.wait(CLICK_MS);
    if (this.sim.openWindow !== this) throw new Error("Server didn't respond to transaction: the window is closed");
    if (this.furnace) this.stoke();
  }

  /** When it is the server that closes it, to open another, `bot.inventory` stays as it was. */
  close(byServer = false) {
    const { sim } = this;
    if (sim.openWindow !== this) return;
    sim.openWindow = null;
    this.store.onChange = null;
    if (this.#timer !== null) sim.services.clearTimeout(this.#timer);
    if (!byServer) sim.pack.divert(null);
    sim.cursor.release();
    sim.emit("windowClose", this.window);
    if (!byServer) emit(this.window, "close");
  }
}

function move(sim, source, type, count, store, order) {
  transfer(sim, source, type, count, (item, wanted, row) => {
    const moved = wanted - store.add(row, wanted, item.durabilityUsed, order);
    if (moved > 0) source.store.shrink(item.slot, moved);
    return moved;
  });
}

const carried = ({ sim, size }) => ({ store: sim.pack, order: CARRIED, shownAs: [size, size + CARRIED.length] });

async function deposit(open, type, _metadata, count) {
  await open.click();
  move(open.sim, carried(open), type, count, open.store);
}

async function withdraw(open, type, _metadata, count) {
  const { sim, store, size } = open;
  if (CARRIED.every((slot) => sim.pack.shown[slot])) throw new Error("Unable to withdraw, Bot inventory is full.");
  await open.click();
  move(sim, { store, order: store.order, shownAs: [0, size] }, type, count, sim.pack, CARRIED);
}

const putInto = (slot) => async (open, type, _metadata, count) => {
  await open.click();
  const row = open.sim.catalog.tables.items[type];
  // The server takes nothing that does not burn. Mineflayer thinks that it did, and leaves a whole stack on the cursor.
  const refuse = (item, wanted) => {
    if (wanted === item.count) open.sim.cursor.lift(open.sim.pack, item.slot);
    return wanted;
  };
  const bounces = slot === FUEL && row && !open.furnace.burnTicks(row.name);
  try {
    if (bounces) transfer(open.sim, carried(open), type, count, refuse);
    else move(open.sim, carried(open), type, count, open.store, [slot]);
  } finally {
    open.stoke();
  }
};

const stackIn = (slot) => (open) => open.stoke().store.shown[slot];

const takeFrom = (slot) => async (open) => {
  assert(stackIn(slot)(open));
  await open.click();
  const item = open.store.slots[slot];
  const taken = open.store.shown[slot];
  if (!item) return null;
  open.store.shrink(slot, item.count);
  // The Item that Mineflayer gives is the one that it moved: into a stack that was there, or a new slot.
  const empty = CARRIED.find((each) => !open.sim.pack.slots[each]);
  stow(open.sim, item, CARRIED);
  if (open.sim.pack.slots[empty]) Reflect.set(taken, "slot", empty - CARRIED[0] + open.size);
  else if (slot !== OUTPUT) Reflect.set(taken, "count", 0);
  open.stoke();
  return taken;
};

const seconds = (ticks) => (ticks * TICK_MS) / 1000;

const chestWindow = { methods: { deposit, withdraw, close: async (open) => open.close() } };

const furnaceWindow = {
  methods: {
    putInput: putInto(INPUT), putFuel: putInto(FUEL),
    takeInput: takeFrom(INPUT), takeFuel: takeFrom(FUEL), takeOutput: takeFrom(OUTPUT),
    inputItem: stackIn(INPUT), fuelItem: stackIn(FUEL), outputItem: stackIn(OUTPUT),
  },
  live: {
    fuel: (open) => open.stoke().fire / (open.furnace.fullFire || 1),
    fuelSeconds: (open) => seconds(open.stoke().fire),
    totalFuel: (open) => open.stoke().fullFire,
    totalFuelSeconds: (open) => seconds(open.stoke().fullFire),
    progress: (open) => open.stoke().progress / open.furnace.ticksPerItem,
    progressSeconds: (open) => seconds(open.furnace.ticksPerItem - open.stoke().progress),
    totalProgress: (open) => open.furnace.ticksPerItem,
    totalProgressSeconds: (open) => seconds(open.furnace.ticksPerItem),
  },
};

function show(sim, cell, name) {
  sim.openWindow?.close(true);
  const container = slotCount(name) ? sim.containers.at(cell, name) : { name, store: new Store(sim, TABLE_SLOTS) };
  const open = (sim.openWindow = new OpenWindow(sim, container));
  if (open.furnace) open.stoke();
  sim.emit("windowOpen", open.window);
  return open.window;
}

/** Mineflayer does not await its own click, so a bad block is a rejection that no skill can catch. */
function clickedPosition(block) {
  if (typeof block?.position?.offset === "function") return block.position;
  discard((async () => positionOf(block, "block"))());
  return NOWHERE;
}

async function openBlock(sim, block) {
  const position = clickedPosition(block);
  const { name } = await requireOpenable(sim, position);
  await sim.wait();
  return show(sim, position.floored(), name);
}

async function openContainer(sim, target) {
  const className = read(target, "constructor").name;
  if (className === "Entity") sim.unsupported("the window of an entity");
  if (className !== "Block" || !slotCount(target.name) || isFurnace(target.name)) {
    throw new Error("containerToOpen is neither a block nor an entity");
  }
  return openBlock(sim, target);
}

async function openFurnace(sim, block) {
  const window = await openBlock(sim, block);
  if (!(window instanceof sim.classes.Furnace)) throw new Error("This is not a furnace-like window");
  return window;
}

const windows = {
  methods: {
    openBlock, openContainer, openFurnace, openChest: openContainer, openDispenser: openContainer,
  },
  live: { currentWindow: (sim) => sim.openWindow?.window ?? null },
};

module.exports = { chestWindow, clickedPosition, furnaceWindow, hasWindow, isInReach, requireOpenable, show, windows };
