"use strict";
// Slots that hold stacks: the bot's inventory, a chest, a furnace.

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

const HOTBAR = 36;
const WORN = Object.freeze({ head: 5, torso: 6, legs: 7, feet: 8, "off-hand": 45 });
/** The slots that `bot.inventory.items()` lists, and the order in which pickups fill them. */
const CARRIED = range(9, 45);
const PICKUP_ORDER = [...range(HOTBAR, 45), ...range(9, HOTBAR)];

class Store {
  /** Called with the slot, and the old and the new stack as skills see them. */
  onChange = null;
  /** Called with the slot and its true stack, while an open window shows the slots in place of `shown`. */
  #divert = null;
  #shown = null;

  /** `order` lists the slots that items are added to and taken from. */
  constructor({ catalog, classes }, size, order = range(0, size)) {
    this.rows = catalog.tables.items;
    this.Item = classes.Item;
    this.slots = new Array(size).fill(null);
    this.order = order;
  }

  /** The slots as skills see them: copies, so that writing to one makes no item, as with a server. */
  get shown() {
    if (this.#shown !== null) return this.#shown;
    const shown = this.slots.slice();
    for (let slot = 0; slot < shown.length; slot++) if (shown[slot]) shown[slot] = this.#itemOf(shown[slot]);
    return (this.#shown = shown);
  }

  #itemOf(stack) {
    return stack && new this.Item(stack.type, stack.count, stack.durabilityUsed, stack.slot);
  }

  /** A change makes a new Item, so one that a skill kept goes stale. One that only `moved` stays the same. */
  put(slot, type, count, wear, moved) {
    const shown = this.onChange ? this.shown : this.#shown;
    if (count > 0) {
      const { name, stackSize, maxDurability } = this.rows[type];
      this.slots[slot] = { type, name, count, slot, stackSize, maxDurability, durabilityUsed: wear ?? 0 };
    } else {
      this.slots[slot] = null;
    }
    if (this.#divert) this.#divert(slot, this.slots[slot]);
    else if (shown) this.#show(slot, moved);
  }

  #show(slot, moved) {
    const old = this.#shown[slot];
    if (moved) Reflect.set(moved, "slot", slot);
    this.#shown[slot] = moved ?? this.#itemOf(this.slots[slot]);
    this.onChange?.(slot, old, this.#shown[slot]);
  }

  /** Leave `shown` as it is, and report changes to `listener` instead. With null, bring it up to date. */
  divert(listener) {
    const { shown, slots } = this;
    this.#divert = listener;
    for (let slot = 0; !listener && slot < slots.length; slot++) {
      const isStale = (key) => shown[slot]?.[key] !== slots[slot]?.[key];
      if (isStale("type") || isStale("count") || (slots[slot]?.maxDurability && isStale("durabilityUsed"))) this.#show(slot);
    }
  }

  shrink(slot, by) {
    const item = this.slots[slot];
    this.put(slot, item.type, item.count - by, item.durabilityUsed);
  }

  /** Exchange two stacks. The second may be in an `other` store. */
  swap(first, second, other = this) {
    const one = this.slots[first], two = other.slots[second];
    const shown = other !== this ? null : this.onChange ? this.shown : this.#shown;
    const shownOne = shown?.[first], shownTwo = shown?.[second];
    this.put(first, two?.type, two?.count, two?.durabilityUsed, shownTwo);
    other.put(second, one?.type, one?.count, one?.durabilityUsed, shownOne);
  }

  /** Top up stacks, then fill empty slots. Gives how many did not fit. */
  add({ id, stackSize }, count, wear = 0, order = this.order) {
    const { slots } = this;
    let left = count;
    for (let index = 0; index < order.length && left > 0; index++) {
      const item = slots[order[index]];
      if (!item || item.type !== id || item.count >= stackSize) continue;
      const moved = Math.min(left, stackSize - item.count);
      this.put(order[index], id, item.count + moved);
      left -= moved;
    }
    for (let index = 0; index < order.length && left > 0; index++) {
      if (slots[order[index]]) continue;
      this.put(order[index], id, Math.min(left, stackSize), wear);
      left -= Math.min(left, stackSize);
    }
    return left;
  }

  /** Mineflayer puts what it has left of a stack into the first slot with room, not back where it was. */
  restack(slot, order) {
    const { type, count, durabilityUsed } = this.slots[slot];
    this.shrink(slot, count);
    this.add(this.rows[type], count, durabilityUsed, order);
  }

  /** The lowest slot with this type of item, or undefined. */
  slotOf(type, order = this.order) {
    const { slots } = this;
    let lowest;
    for (let index = 0; index < order.length; index++) {
      const slot = order[index];
      if (slots[slot]?.type === type && !(lowest < slot)) lowest = slot;
    }
    return lowest;
  }

  /** Take away up to `count`. Gives how many there were to take. */
  take(type, count) {
    let taken = 0;
    while (taken < count) {
      const slot = this.slotOf(type);
      if (slot === undefined) break;
      const moved = Math.min(count - taken, this.slots[slot].count);
      this.shrink(slot, moved);
      taken += moved;
    }
    return taken;
  }

  count(type) {
    const { slots, order } = this;
    let total = 0;
    for (let index = 0; index < order.length; index++) {
      const stack = slots[order[index]];
      if (stack?.type === type) total += stack.count;
    }
    return total;
  }

  /** Counts by name, in the order of the names. */
  tally() {
    const counts = {};
    for (const slot of this.order) {
      const item = this.slots[slot];
      if (item) counts[item.name] = (counts[item.name] ?? 0) + item.count;
    }
    return Object.fromEntries(Object.keys(counts).sort().map((name) => [name, counts[name]]));
  }

  /** `[slot, name, count, wear]` of each stack. */
  save() {
    const stacks = [];
    for (let slot = 0, { slots } = this; slot < slots.length; slot++) {
      const item = slots[slot];
      if (item) stacks.push([slot, item.name, item.count, item.durabilityUsed]);
    }
    return stacks;
  }

  restore(catalog, stacks) {
    for (const [slot, name, count, wear] of stacks) this.put(slot, catalog.item(name).id, count, wear);
  }
}

module.exports = { CARRIED, HOTBAR, PICKUP_ORDER, Store, WORN };
