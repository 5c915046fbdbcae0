"use strict";
// Stacks of items in the form of prismarine-item.

function itemClass(catalog) {
  const { items } = catalog.tables;

  return class Item {
    #wear;

    constructor(type, count, wear = 0, slot = null) {
      const row = items[type];
      this.#wear = wear;
      this.type = type;
      this.count = count;
      this.metadata = 0;
      this.nbt = null;
      this.name = row.name;
      this.displayName = row.displayName;
      this.stackSize = row.stackSize;
      this.slot = slot;
    }

    get maxDurability() { return items[this.type].maxDurability; }
    get durabilityUsed() { return this.maxDurability ? this.#wear : null; }
    get enchants() { return []; }
    get customName() { return null; }
    get customLore() { return null; }
    get repairCost() { return 0; }
    get stackId() { return null; }
  };
}

module.exports = { itemClass };
