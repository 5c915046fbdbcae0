"use strict";
// The stacks that a failed action leaves on the cursor or in the crafting grid. They are in no slot
// of the inventory until a window is closed.

const { give } = require("./matter");

class Cursor {
  #stacks = [];

  constructor(sim) {
    this.sim = sim;
  }

  add(type, count, wear = 0) {
    if (count > 0) this.#stacks.push({ type, count, wear });
  }

  /** Lift the whole stack of a slot. */
  lift(store, slot) {
    const { type, count, durabilityUsed } = store.slots[slot];
    this.add(type, count, durabilityUsed);
    store.shrink(slot, count);
  }

  /** The server puts them back, a tick after it is told of the closing. */
  release() {
    const { sim } = this;
    for (const { type, count, wear } of this.#stacks.splice(0)) {
      sim.server.send(() => give(sim, sim.catalog.tables.items[type], count, wear));
    }
  }
}

module.exports = { Cursor };
