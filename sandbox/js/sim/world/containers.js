"use strict";
// What the chests and furnaces of a run hold, by position.

const { Furnace, isFurnace } = require("./furnace");
const { Store } = require("./store");

const SIZES = { chest: 27, trapped_chest: 27, ender_chest: 27, barrel: 27, dispenser: 9, dropper: 9, hopper: 5 };

/** How many slots a block has, or undefined. */
function slotCount(name) {
  if (isFurnace(name)) return 3;
  return name.endsWith("shulker_box") ? 27 : SIZES[name];
}

const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

class Containers {
  #byPosition = new Map();

  constructor(sim) {
    this.sim = sim;
  }

  /** `{name, position, store, furnace, opened}` for a block that has slots, up to date. */
  at({ x, y, z }, name) {
    const { sim } = this;
    let container = this.#byPosition.get(keyOf({ x, y, z }));
    if (!container) {
      const store = new Store(sim, slotCount(name));
      const furnace = isFurnace(name) ? new Furnace(sim.catalog, name, store, sim.tick) : null;
      container = { name, position: { x, y, z }, store, furnace, opened: false };
      this.#byPosition.set(keyOf(container.position), container);
    }
    container.furnace?.advance(sim.tick);
    return container;
  }

  /** Forget the container of a block that is gone, and give the stacks that it held. */
  remove(position) {
    const container = this.#byPosition.get(keyOf(position));
    if (!container) return [];
    container.furnace?.advance(this.sim.tick);
    this.#byPosition.delete(keyOf(position));
    return container.store.slots.filter(Boolean);
  }

  /** All of them, in a fixed order. */
  list() {
    return [...this.#byPosition.keys()].sort().map((key) => {
      const { position, name } = this.#byPosition.get(key);
      return this.at(position, name);
    });
  }

  save() {
    return this.list().map(({ name, position, store, furnace, opened }) => ({
      name, position, opened, stacks: store.save(),
      heat: furnace && { fire: furnace.fire, fullFire: furnace.fullFire, progress: furnace.progress },
    }));
  }

  restore(saved) {
    for (const { name, position, opened, stacks, heat } of saved) {
      const container = Object.assign(this.at(position, name), { opened });
      container.store.restore(this.sim.catalog, stacks);
      if (heat) Object.assign(container.furnace, heat);
    }
  }
}

module.exports = { Containers, slotCount };
