"use strict";
// A furnace, smoker or blast furnace. It burns only when somebody looks: `advance` catches up.

const INPUT = 0;
const FUEL = 1;
const OUTPUT = 2;
const TICKS_PER_ITEM = 200;

/** The furnaces that work twice as fast, and what they take. */
const SPECIALISTS = {
  smoker: (catalog, product) => Boolean(catalog.food(product)),
  blast_furnace: (_, product, input) => /_ore$|^raw_|_debris$/.test(input) || /_nugget$/.test(product),
};

const isFurnace = (name) => name === "furnace" || Object.hasOwn(SPECIALISTS, name);

class Furnace {
  /** Ticks of fire left, of the fuel that is burning in all, and spent on the present item. */
  fire = 0;
  fullFire = 0;
  progress = 0;

  constructor(catalog, name, store, tick) {
    this.catalog = catalog;
    this.name = name;
    this.store = store;
    this.tick = tick;
    this.pace = name === "furnace" ? 1 : 2;
    this.ticksPerItem = TICKS_PER_ITEM / this.pace;
  }

  burnTicks(name) { return Math.floor((this.catalog.data.fuels[name] ?? 0) / this.pace); }

  /** The row of what the input is turning into, or undefined if nothing can come of it. */
  #product() {
    const { catalog, store: { slots } } = this;
    const name = slots[INPUT] && catalog.data.smelting[slots[INPUT].name];
    if (!name || SPECIALISTS[this.name]?.(catalog, name, slots[INPUT].name) === false) return undefined;
    const output = slots[OUTPUT];
    const hasRoom = !output || (output.name === name && output.count < output.stackSize);
    return hasRoom ? catalog.item(name) : undefined;
  }

  #kindle() {
    const fuel = this.store.slots[FUEL];
    this.fire = this.fullFire = fuel ? this.burnTicks(fuel.name) : 0;
    if (this.fire === 0) return;
    if (fuel.name === "lava_bucket") this.store.put(FUEL, this.catalog.item("bucket").id, 1);
    else this.store.shrink(FUEL, 1);
  }

  advance(tick) {
    let ticks = tick - this.tick;
    this.tick = tick;
    for (let product = this.#product(); product; product = this.#product()) {
      if (this.fire === 0) this.#kindle();
      if (this.fire === 0) break;
      if (ticks === 0) return;
      const spent = Math.min(ticks, this.ticksToChange());
      ticks -= spent;
      this.fire -= spent;
      this.progress += spent;
      if (this.progress === this.ticksPerItem) this.#finish(product);
    }
    this.progress = 0;
    this.fire = Math.max(this.fire - ticks, 0);
  }

  #finish(product) {
    this.progress = 0;
    this.store.shrink(INPUT, 1);
    this.store.put(OUTPUT, product.id, (this.store.slots[OUTPUT]?.count ?? 0) + 1);
  }

  get isSmelting() { return this.fire > 0 && this.#product() !== undefined; }

  ticksToChange() { return Math.min(this.fire, this.ticksPerItem - this.progress); }
}

module.exports = { FUEL, Furnace, INPUT, OUTPUT, isFurnace };
