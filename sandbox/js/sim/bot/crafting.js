"use strict";
// Recipes and crafting.

const { assert } = require("../api/errors");
const { CARRIED } = require("../world/store");
const { stow } = require("./inventory");
const { clickedPosition, requireOpenable, show } = require("./windows");

const CRAFTING_MS = 200;
/** The containers that come back empty from a recipe. */
const REMAINDERS = { milk_bucket: "bucket", honey_bottle: "glass_bottle" };

function recipesAll(sim, type, _metadata, table) {
  return sim.catalog.recipesOf(type).filter((recipe) => table || !recipe.requiresTable);
}

function countsByType(pack, slots) {
  const counts = {};
  for (const slot of pack.order) {
    const item = slots[slot];
    if (item) counts[item.type] = (counts[item.type] ?? 0) + item.count;
  }
  return counts;
}

function recipesFor(sim, type, metadata, least, table) {
  const held = countsByType(sim.pack, sim.pack.shown);
  return recipesAll(sim, type, metadata, table).filter(({ delta, result }) => {
    const runs = Math.ceil((least ?? 1) / result.count);
    return !delta.some(({ id, count }) => (held[id] ?? 0) + count * runs < 0);
  });
}

/** Mineflayer lifts a stack, lays one item in the grid, and swaps the stack when it needs another kind. */
function layOut({ pack, cursor }, parts) {
  let lifted = { type: null, count: 0 };
  for (const [place, { id }] of parts.entries()) {
    if (lifted.type !== id || lifted.count === 0) {
      const slot = pack.slotOf(id);
      if (slot === undefined) {
        for (const laid of parts.slice(0, place)) cursor.add(laid.id, 1);
        cursor.add(lifted.type, lifted.count);
        throw new Error("Error: missing ingredient");
      }
      const { count } = pack.slots[slot];
      pack.put(slot, lifted.type, lifted.count);
      lifted = { type: id, count };
    }
    lifted.count--;
  }
  return lifted;
}

function craftOnce(sim, recipe) {
  const { items, itemsByName } = sim.catalog.tables;
  const parts = (recipe.inShape?.flat() ?? recipe.ingredients).filter(({ id }) => id >= 0);
  stow(sim, layOut(sim, parts), CARRIED);
  stow(sim, { type: recipe.result.id, count: recipe.result.count }, CARRIED);
  for (const { id } of parts) {
    const remainder = REMAINDERS[items[id].name];
    if (remainder) stow(sim, { type: itemsByName[remainder].id, count: 1 }, CARRIED);
  }
}

/** The table's window takes the place of an open one. It is put together only for those who listen. */
async function openTable(sim, table) {
  const position = clickedPosition(table);
  const { name } = await requireOpenable(sim, position, "Error: ");
  if (name !== "crafting_table") {
    show(sim, position, name).close();
    throw new Error(`Error: crafting: non craftingTable used as craftingTable: minecraft:${name}`);
  }
  if (sim.hears("windowOpen") || sim.hears("windowClose") || sim.openWindow) show(sim, position, name);
}

async function craft(sim, recipe, count, table) {
  assert(recipe);
  const runs = parseInt(count ?? 1, 10);
  if (recipe.requiresTable && !table) {
    throw new Error(`Recipe requires craftingTable, but one was not supplied: ${JSON.stringify(recipe)}`);
  }
  if (!(runs > 0)) return;
  if (table) await openTable(sim, table);
  else if (sim.openWindow) sim.unsupported("bot.craft without a table while a window is open");
  if (!table) sim.cursor.release();
  try {
    if (!Array.isArray(recipe.inShape ?? recipe.ingredients)) {
      throw new Error("TypeError: Cannot read properties of undefined (reading '0')");
    }
    await sim.wait(CRAFTING_MS);
    for (let run = 0; run < runs; run++) craftOnce(sim, recipe);
  } finally {
    if (table) sim.openWindow?.close();
    if (table) sim.cursor.release();
  }
}

module.exports = { crafting: { methods: { craft, recipesAll, recipesFor } } };
