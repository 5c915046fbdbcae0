"use strict";
// Recipes and crafting.

const { assert, positionOf } = require("../api/errors");
const { give } = require("../world/matter");
const { requireOpenable, show } = require("./windows");

const CRAFTING_MS = 200;
/** The containers that come back empty from a recipe. */
const REMAINDERS = { milk_bucket: "bucket", honey_bottle: "glass_bottle" };

function recipesAll(sim, type, _metadata, table) {
  return sim.catalog.recipesOf(type).filter((recipe) => table || !recipe.requiresTable);
}

function countsByType(pack, slots = pack.slots) {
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

function craftOnce(sim, recipe) {
  const { catalog, pack } = sim;
  const held = countsByType(pack);
  const parts = (recipe.inShape?.flat() ?? recipe.ingredients).filter(({ id }) => id >= 0);
  const needed = new Map();
  for (const { id } of parts) needed.set(id, (needed.get(id) ?? 0) + 1);
  for (const [id, count] of needed) {
    if (!(held[id] >= count)) throw new Error("Error: missing ingredient");
  }
  for (const [id, count] of needed) {
    pack.take(id, count);
    const remainder = REMAINDERS[catalog.tables.items[id].name];
    if (remainder) give(sim, catalog.item(remainder), count);
  }
  give(sim, catalog.tables.items[recipe.result.id], recipe.result.count);
}

/** The table's window takes the place of an open one. It is put together only for those who listen. */
async function openTable(sim, table) {
  const position = positionOf(table, "block");
  const { name } = await requireOpenable(sim, position, "Error: ");
  if (name !== "crafting_table") {
    throw new Error(`Error: crafting: non craftingTable used as craftingTable: minecraft:${name}`);
  }
  if (sim.hears("windowOpen") || sim.hears("windowClose")) show(sim, position, name);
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
  try {
    if (!Array.isArray(recipe.inShape ?? recipe.ingredients)) {
      throw new Error("TypeError: Cannot read properties of undefined (reading '0')");
    }
    await sim.wait(CRAFTING_MS);
    for (let run = 0; run < runs; run++) craftOnce(sim, recipe);
  } finally {
    if (table) sim.openWindow?.close();
  }
}

module.exports = { crafting: { methods: { craft, recipesAll, recipesFor } } };
