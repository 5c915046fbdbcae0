"use strict";
// The reading half of prismarine-windows, for the inventory, chests and furnaces.

const { assert } = require("./errors");
const { EventEmitter } = require("./events");

const INVENTORY_SLOTS = 36;
const HOTBAR_SLOTS = 9;

const hasMetadata = (item, wanted) =>
  wanted === null || wanted === undefined || wanted === item.metadata;

function find(slots, start, end, key, wanted, metadata, notFull) {
  for (let slot = start; slot < end; slot++) {
    const item = slots[slot];
    if (!item || item[key] !== wanted || !hasMetadata(item, metadata)) continue;
    if (!notFull || item.count < item.stackSize) return item;
  }
  return null;
}

function findEither(slots, start, end, wanted, metadata, notFull) {
  const type = typeof wanted;
  assert(type === "number" || type === "string" || type === "undefined", "No valid type given");
  return find(slots, start, end, type === "number" ? "type" : "name", wanted, metadata, notFull);
}

function windowClass() {
  return class Window extends EventEmitter {
    constructor(id, type, title, slots, inventoryStart) {
      super();
      this.id = id;
      this.type = type;
      this.title = title;
      this.slots = slots;
      this.inventoryStart = inventoryStart;
      this.inventoryEnd = inventoryStart + INVENTORY_SLOTS;
      this.hotbarStart = this.inventoryEnd - HOTBAR_SLOTS;
      this.craftingResultSlot = id === 0 ? 0 : -1;
      this.requiresConfirmation = true;
      this.selectedItem = null;
    }

    findItemRange(start, end, type, metadata, notFull) {
      return find(this.slots, start, end, "type", type, metadata, notFull);
    }
    findItemRangeName(start, end, name, metadata, notFull) {
      return find(this.slots, start, end, "name", name, metadata, notFull);
    }
    findItemsRange(start, end, type, metadata, notFull) {
      return this.itemsRange(start, end).filter((item) =>
        find([item], 0, 1, "type", type, metadata, notFull));
    }
    findInventoryItem(item, metadata, notFull) {
      const { slots, inventoryStart, inventoryEnd } = this;
      return findEither(slots, inventoryStart, inventoryEnd, item, metadata, notFull);
    }
    findContainerItem(item, metadata, notFull) {
      return findEither(this.slots, 0, this.inventoryStart, item, metadata, notFull);
    }

    itemsRange(start, end) { return this.slots.slice(start, end).filter(Boolean); }
    items() { return this.slots.slice(this.inventoryStart, this.inventoryEnd).filter(Boolean); }
    containerItems() { return this.itemsRange(0, this.inventoryStart); }

    countRange(start, end, type, metadata) {
      const { slots } = this;
      let total = 0;
      for (let slot = start; slot < end; slot++) {
        const item = slots[slot];
        if (item && item.type === type && hasMetadata(item, metadata)) total += item.count;
      }
      return total;
    }
    count(type, metadata) {
      return this.countRange(this.inventoryStart, this.inventoryEnd, parseInt(type, 10), metadata);
    }
    containerCount(type, metadata) {
      return this.countRange(0, this.inventoryStart, parseInt(type, 10), metadata);
    }
    sumRange(start, end) {
      return this.itemsRange(start, end).reduce((total, item) => total + item.count, 0);
    }

    firstEmptySlotRange(start, end) {
      const slot = this.slots.indexOf(null, start);
      return slot >= 0 && slot < end ? slot : null;
    }
    lastEmptySlotRange(start, end) {
      const slot = this.slots.lastIndexOf(null, end);
      return slot >= start ? slot : null;
    }
    firstEmptyHotbarSlot() { return this.firstEmptySlotRange(this.hotbarStart, this.inventoryEnd); }
    firstEmptyContainerSlot() { return this.firstEmptySlotRange(0, this.inventoryStart); }
    firstEmptyInventorySlot(hotbarFirst = true) {
      const inHotbar = hotbarFirst ? this.firstEmptyHotbarSlot() : null;
      return inHotbar ?? this.firstEmptySlotRange(this.inventoryStart, this.inventoryEnd);
    }
    emptySlotCount() { return INVENTORY_SLOTS - this.items().length; }
  };
}

module.exports = { windowClass };
