"use strict";
// One player's inventory and open window. The client predicts each click, so as in vanilla only
// what it cannot predict is sent back: an echo would undo its later clicks.

const { refusesItem } = require("./furnace");

const RESULT = 0;
const [FIRST_CARRIED, FIRST_HOTBAR, OFF_HAND] = [9, 36, 45];
const DRAG = 5;
const ARMOUR = { 5: "_helmet", 6: "_chestplate", 7: "_leggings", 8: "_boots" };

class PlayerWindows {
  constructor(player, registry, rules) {
    this.Item = require("prismarine-item")(registry);
    this.layouts = require("prismarine-windows")(registry);
    Object.assign(this, { player, rules, id: 0, opened: 0, state: 0, container: null, cursor: null });
    for (const packet of ["window_click", "close_window"]) player._client.removeAllListeners(packet);
    player._client.on("window_click", (click) => this.click(click));
    player._client.on("close_window", () => this.close());
    player.inventory.removeAllListeners("updateSlot");
    player.inventory.on("updateSlot", (slot) => {
      this.sendSlot(this.container ? slot - FIRST_CARRIED + this.container.slots.length : slot);
    });
  }

  get slots() {
    const own = this.player.inventory.slots;
    return this.container ? [...this.container.slots, ...own.slice(FIRST_CARRIED, OFF_HAND)] : [...own];
  }

  setSlot(slot, item) {
    const size = this.container?.slots.length;
    if (slot < size) return void (this.container.slots[slot] = item);
    const own = this.container ? slot - size + FIRST_CARRIED : slot;
    this.player.inventory.slots[own] = item && Object.assign(item, { slot: own });
  }

  /** The number of slots in the crafting grid, which follow the result. */
  get gridSize() {
    if (!this.container) return 4;
    return this.container.kind === "crafting_table" ? 9 : 0;
  }

  send(name, packet) {
    this.player._client.write(name, { windowId: this.id, stateId: this.state, ...packet });
  }

  sendSlot(slot) {
    this.send("set_slot", { slot, item: this.Item.toNotch(this.slots[slot]) });
  }

  sendGauge(property, value) {
    this.send("craft_progress_bar", { property, value });
  }

  sendAll() {
    const items = this.slots.map((item) => this.Item.toNotch(item));
    this.send("window_items", { items, carriedItem: this.Item.toNotch(this.cursor) });
  }

  open(container) {
    if (this.container) {
      this.send("close_window", {});
      this.close();
    }
    Object.assign(this, { container, id: (this.opened++ % 100) + 1 });
    const inventoryType = this.layouts.windows[container.type].type;
    this.send("open_window", { inventoryType, windowTitle: JSON.stringify(container.kind) });
    this.sendAll();
  }

  close() {
    const loose = [this.cursor, ...this.slots.slice(1, 1 + this.gridSize)].filter(Boolean);
    if (this.gridSize) for (let slot = 0; slot <= this.gridSize; slot++) this.setSlot(slot, null);
    Object.assign(this, { container: null, id: 0, cursor: null });
    for (const { name, count } of loose) this.player.give(name, count);
  }

  /** Gives whether all of it fitted. */
  give({ id, stackSize }, count) {
    const { inventory } = this.player;
    for (let left = count; left > 0; ) {
      const partial =
        inventory.findItemRange(FIRST_HOTBAR, OFF_HAND, id, null, true) ??
        inventory.findItemRange(FIRST_CARRIED, FIRST_HOTBAR, id, null, true);
      const slot = partial?.slot ?? inventory.firstEmptyInventorySlot();
      if (slot === null) return false;
      const added = Math.min(left, stackSize - (partial?.count ?? 0));
      inventory.updateSlot(slot, new this.Item(id, (partial?.count ?? 0) + added));
      left -= added;
    }
    return true;
  }

  refuses(slot, item) {
    if (!this.container) return slot in ARMOUR && !item.name.endsWith(ARMOUR[slot]);
    return this.container.kind === "furnace" && refusesItem(this.rules.game, slot, item);
  }

  click(click) {
    if (this.cursor && this.refuses(click.slot, this.cursor)) this.state += 1;
    else if (click.mode !== DRAG) this.accept(click);
    if (click.stateId !== this.state) this.sendAll();
  }

  accept(click) {
    const window = this.layouts.createWindow(this.id, this.container?.type ?? "minecraft:inventory");
    this.slots.forEach((item, slot) => window.updateSlot(slot, item));
    window.selectedItem = this.cursor;
    const hadResult = window.slots[RESULT];
    window.acceptClick({ ...click, item: window.slots[click.slot] ?? null });
    window.slots.forEach((item, slot) => this.setSlot(slot, item));
    this.cursor = window.selectedItem;
    if (this.gridSize && click.slot >= RESULT && click.slot <= this.gridSize) {
      if (click.slot === RESULT && hadResult) this.useUpIngredients();
      this.showResult();
    }
  }

  useUpIngredients() {
    for (let slot = 1; slot <= this.gridSize; slot++) {
      const item = this.slots[slot];
      if (!item) continue;
      if (--item.count === 0) this.setSlot(slot, null);
      this.sendSlot(slot);
    }
  }

  showResult() {
    const made = this.rules.craft(this.slots.slice(1, 1 + this.gridSize));
    this.setSlot(RESULT, made ? new this.Item(made.id, made.count) : null);
    this.sendSlot(RESULT);
  }
}

module.exports = { PlayerWindows };
